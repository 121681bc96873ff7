"""Statistics over a set of runs: wins, quartiles, and the causes of losses."""

import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from components.core.progress import Status
from game.playtest.intervals import wilson_interval
from game.playtest.runs import RunResult
from game.wording import counted

OUTCOMES: dict[Status, str] = {"won": "won", "lost": "lost", "draw": "drawn", "playing": "unfinished"}
_DEATH_SPOTS_TOLD = 5


@dataclass(frozen=True, slots=True)
class Quartiles:
    """The minimum, quartiles, maximum and mean."""

    min: float
    q1: float
    median: float
    q3: float
    max: float
    mean: float

    @staticmethod
    def of(values: Sequence[float]) -> "Quartiles":
        quartiles = statistics.quantiles(values, method="inclusive") if len(values) > 1 else [values[0]] * 3
        figures = (min(values), *quartiles, max(values), statistics.fmean(values))
        return Quartiles(*(round(figure, 2) for figure in figures))


@dataclass(frozen=True, slots=True)
class Summary:
    """Statistics over one run or more."""

    title: str
    runs: Sequence[RunResult]

    def count(self, status: Status) -> int:
        return sum(run.status == status for run in self.runs)

    def win_interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the share of all seeds that the bot would win."""
        return wilson_interval(self.count("won"), len(self.runs))

    def causes(self) -> dict[str, int]:
        """What ended the lost games, commonest first."""
        return dict(
            Counter(run.cause or "unknown" for run in self.runs if run.status == "lost").most_common()
        )

    def spreads(self) -> dict[str, Quartiles]:
        return {
            "score": Quartiles.of([run.score for run in self.runs]),
            "seconds": Quartiles.of([run.ticks / 60 for run in self.runs]),
            "ticks": Quartiles.of([run.ticks for run in self.runs]),
        }

    def counts(self) -> dict[str, Quartiles]:
        keys = sorted({key for run in self.runs for key in run.counts})
        return {key: Quartiles.of([run.counts.get(key, 0) for run in self.runs]) for key in keys}

    def to_data(self) -> dict[str, Any]:
        return {
            "runs": len(self.runs),
            **{word: self.count(status) for status, word in OUTCOMES.items()},
            "win_rate": round(self.count("won") / len(self.runs), 4),
            "win_rate_interval": [round(end, 4) for end in self.win_interval()],
            **{name: asdict(spread) for name, spread in self.spreads().items()},
            "counts": {name: asdict(spread) for name, spread in self.counts().items()},
            "causes": self.causes(),
            "stuck": sum(run.stuck is not None for run in self.runs),
            "results": [asdict(run) for run in self.runs],
        }

    def headline(self) -> str:
        won, runs, (low, high) = self.count("won"), len(self.runs), self.win_interval()
        share = f"{won / runs:.0%} (95% interval {low:.0%} to {high:.0%})"
        return f"The bot won {won:,} of {counted(runs, 'run')}: {share}."

    def brief(self) -> str:
        """One line, to compare bots by."""
        ends = ", ".join(
            f"{self.count(status):,} {word}"
            for status, word in OUTCOMES.items()
            if self.count(status) or status == "won"
        )
        return f"{ends}; median {figure(self.spreads()['seconds'].median)} s"

    def lines(self) -> Iterator[str]:
        """The report for the terminal."""
        yield f"{self.title}, seeds {self.runs[0].seed} to {self.runs[-1].seed}"
        yield self.headline()
        others = [
            f"{n:,} {word}"
            for status, word in OUTCOMES.items()
            if (n := self.count(status)) and status != "won"
        ]
        if others:
            advice = " A larger --ticks lets runs go on longer." if self._cut_short() else ""
            yield f"The rest: {', '.join(others)}.{advice}"
        yield ""
        yield from _table(self.spreads() | self.counts())
        lost = [(run.cause or "unknown", run.seed) for run in self.runs if run.status == "lost"]
        yield from _tally("What ended the lost games", lost)
        yield from _tally("Where the bot got stuck", [(str(r.stuck), r.seed) for r in self.runs if r.stuck])
        deaths = [(str(death), run.seed) for run in self.runs for death in run.deaths]
        yield from _tally("Where the bot died most", deaths, _DEATH_SPOTS_TOLD)

    def _cut_short(self) -> bool:
        return any(run.status == "playing" and not run.stuck for run in self.runs)


def _tally(heading: str, found: list[tuple[str, int]], most: int | None = None) -> Iterator[str]:
    """Each thing that was found, commonest first, with some of the seeds on which it was."""
    if found:
        yield ""
        yield heading
    for words, count in Counter(words for words, _ in found).most_common(most):
        seeds = list(dict.fromkeys(str(seed) for each, seed in found if each == words))
        examples = ", ".join(seeds[:5] + ["..."] * (len(seeds) > 5))
        yield f"{count:>6,}  {words} (seed{'s' * (len(seeds) > 1)} {examples})"


def figure(number: float) -> str:
    return f"{number:,.0f}" if abs(number) >= 100 or number == int(number) else f"{number:.1f}"


def _table(spreads: dict[str, Quartiles]) -> Iterator[str]:
    rows = [["", "least", "25%", "median", "75%", "most", "mean"]]
    rows += [[name, *map(figure, asdict(spread).values())] for name, spread in spreads.items()]
    names, cells = max(len(row[0]) for row in rows), max(len(cell) for row in rows for cell in row[1:]) + 2
    for name, *figures in rows:
        yield name.ljust(names) + "".join(each.rjust(cells) for each in figures)
