"""Compares the builds that a level's bot can follow: how often each wins, and what the winners held."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from game.level import Level, load_resolved
from game.playtest.runs import RunResult
from game.playtest.summary import Summary, figure
from game.registry import mode_named
from game.wording import counted

_ITEMS_TOLD = 20


def build_names(level: Level) -> list[str]:
    builds = mode_named(level.mode).builds
    return list(builds.names(level)) if builds else []


def with_build(level: Level, name: str) -> Level:
    """The level, with its bot set to follow this build. Raises `ValueError` if there is none such."""
    builds, names = mode_named(level.mode).builds, build_names(level)
    if builds is None or not names:
        raise ValueError("This level has no shop, so it has no builds.")
    if name not in names:
        raise ValueError(f"There is no build {name!r}. This level has: {', '.join(names)}.")
    return load_resolved(builds.following(level, name))


def held_by_winners(runs: Iterable[RunResult]) -> dict[str, int]:
    """How many of the won games ended with each item, commonest first."""
    held = Counter(item for run in runs if run.status == "won" for item in set(run.held))
    return dict(sorted(held.items(), key=lambda pair: (-pair[1], pair[0])))


def comparison_data(summaries: Mapping[str, Summary]) -> dict[str, Any]:
    runs = [run for summary in summaries.values() for run in summary.runs]
    return {
        "builds": {name: summary.to_data() for name, summary in summaries.items()},
        "winners": sum(run.status == "won" for run in runs),
        "held_by_winners": held_by_winners(runs),
    }


def build_line(name: str, summary: Summary) -> str:
    won, runs, (low, high) = summary.count("won"), len(summary.runs), summary.win_interval()
    share, seconds = f"{won / runs:.0%} ({low:.0%} to {high:.0%})", summary.spreads()["seconds"].median
    unfinished = f", {left:,} unfinished" if (left := summary.count("playing")) else ""
    return f"{name}  won {won:,} of {runs:,}: {share}{unfinished}; median {figure(seconds)} s"


def item_lines(runs: Iterable[RunResult]) -> Iterator[str]:
    winners = [run for run in runs if run.status == "won"]
    if held := held_by_winners(winners):
        yield ""
        yield f"What {counted(len(winners), 'winner')} held most"
        yield from (f"{count:>6,}  {item}" for item, count in list(held.items())[:_ITEMS_TOLD])
        always = [item for item, count in held.items() if count == len(winners)]
        yield f"Every winner held: {', '.join(always)}." if always else "No item was held by every winner."
