"""`fivefold playtest`: the bot plays a level on many seeds."""

import json
import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from game.cli.arguments import OptionFlags, PlayersFlag, chosen, for_players
from game.cli.builds import built
from game.engine import Game
from game.level import Level, load_level
from game.playtest.builds import build_line, build_names, comparison_data, item_lines, with_build
from game.playtest.chart import FORMATS, save_chart
from game.playtest.runs import RunResult, play_seeds
from game.playtest.summary import Summary
from game.registry import mode_named
from game.terminal import fail, plain
from game.unattended import TEN_MINUTES, attach_bot
from game.wording import counted

_MOST_RUNS = 100_000


def command(
    level: Annotated[str, typer.Argument(metavar="LEVEL", help="A level file, or a built-in id.")],
    runs: Annotated[int, typer.Option(metavar="N", min=1, max=_MOST_RUNS, help="How many seeds.")] = 20,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The first seed. By default the level's own, or 1.")
    ] = None,
    ticks: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            help="Stop each run after this many ticks. By default 10 minutes; 30 with a shop.",
        ),
    ] = None,
    workers: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="How many processes. By default, one for each core."),
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Save a chart, such as chart.png.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    option: OptionFlags = None,
    lazy: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Let a lazy bot play, such as corner-blind, or each in turn: all."),
    ] = None,
    build: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Shop by one of the level's builds, at random, or by each: all."),
    ] = None,
    players: PlayersFlag = None,
) -> None:
    """Let the bot play many seeds, and report wins, scores, lengths and what ended the lost games.

    Ctrl-C stops it, and reports the runs so far.
    """
    if plot:
        _check_chart_name(plot)
    loaded = for_players(load_level(level, options=chosen(option)), players)
    first = next(choice for choice in (seed, loaded.seed, 1) if choice is not None)
    ticks = ticks or TEN_MINUTES * (3 if build_names(loaded) else 1)
    if build == "all" and build_names(loaded):
        if plot or lazy == "all":
            raise typer.BadParameter("name one build, with --plot or --lazy all.", param_hint="--build")
        _check_bot(loaded, level, first, lazy)
        _compare_builds(loaded, range(first, first + runs), ticks, workers, lazy, as_json)
        return
    loaded = built(loaded, build)
    if lazy == "all" and (names := list(mode_named(loaded.mode).lazy_bots(loaded))):
        if plot:
            raise typer.BadParameter("it charts one bot. Name one with --lazy.", param_hint="--plot")
        _compare_lazy_bots(loaded, names, range(first, first + runs), ticks, workers, as_json)
        return
    _check_bot(loaded, level, first, lazy)
    done: list[RunResult] = []
    try:
        with closing(play_seeds(loaded, range(first, first + runs), ticks, workers, lazy)) as results:
            done.extend(results)
    except KeyboardInterrupt:
        print(f"Stopped after {len(done):,} of {counted(runs, 'run')}.", file=sys.stderr)
        if done:
            _report(Summary(loaded.title or level, done), plot, as_json)
        raise
    _report(Summary(loaded.title or level, done), plot, as_json)


def _compare_lazy_bots(
    level: Level, names: list[str], seeds: range, ticks: int, workers: int | None, as_json: bool
) -> None:
    reports = {}
    for name in names:
        with closing(play_seeds(level, seeds, ticks, workers, name)) as results:
            summary = Summary(name, list(results))
        reports[name] = summary.to_data()
        if not as_json:
            print(plain(f"{name:<{max(map(len, names))}}  {summary.brief()}"), flush=True)
    if as_json:
        print(json.dumps(reports))


def _compare_builds(
    level: Level, seeds: range, ticks: int, workers: int | None, lazy: str | None, as_json: bool
) -> None:
    summaries, names = {}, build_names(level)
    for name in names:
        with closing(play_seeds(with_build(level, name), seeds, ticks, workers, lazy)) as results:
            summaries[name] = Summary(name, list(results))
        if not as_json:
            print(plain(build_line(name.ljust(max(map(len, names))), summaries[name])), flush=True)
    runs = (run for summary in summaries.values() for run in summary.runs)
    print(json.dumps(comparison_data(summaries)) if as_json else "\n".join(map(plain, item_lines(runs))))


def _check_chart_name(plot: Path) -> None:
    if plot.suffix.lower() not in FORMATS:
        raise typer.BadParameter(f"its name must end in one of {', '.join(FORMATS)}.", param_hint="--plot")


def _check_bot(level: Level, name: str, seed: int, lazy: str | None) -> None:
    with Game(level, seed) as game:
        try:
            attach_bot(game, lazy)
        except ValueError as error:
            fail(f"{name}: {error}")


def _report(summary: Summary, plot: Path | None, as_json: bool) -> None:
    lines = (*summary.lines(), *item_lines(summary.runs))
    print(json.dumps(summary.to_data()) if as_json else "\n".join(map(plain, lines)), flush=True)
    if plot:
        save_chart(summary, plot)
