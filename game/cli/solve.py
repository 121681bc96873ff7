"""`fivefold solve`: asks the mode's solver about a puzzle."""

import json
import math
from typing import Annotated

import typer

from game.cli.arguments import OptionFlags, chosen
from game.engine import Game
from game.level import load_level
from game.mode import Verdict
from game.terminal import fail, plain
from game.wording import counted

_NO_SOLUTION, _NO_PUZZLE, _NOT_KNOWN = 1, 2, 3


def command(
    level: Annotated[str, typer.Argument(metavar="LEVEL", help="A level file, or a built-in id.")],
    count: Annotated[bool, typer.Option("--count", help="Count every solution.")] = False,
    seconds: Annotated[float, typer.Option(metavar="N", min=0, help="Give up after this long.")] = 60,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Overrides the level's seed.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the answer as JSON.")] = False,
    option: OptionFlags = None,
) -> None:
    """Solve a puzzle. Exits with 1 if it has no solution, and with 3 if the answer is not known in time."""
    if not math.isfinite(seconds):
        raise typer.BadParameter("it must be a finite number.", param_hint="--seconds")
    with Game(load_level(level, options=chosen(option)), seed) as game:
        if game.mode.solve is None:
            fail(
                f"{level}: {game.mode.title} has no puzzles to solve. To see its bot play, use playtest.",
                _NO_PUZZLE,
            )
        try:
            verdict = game.mode.solve(game, count, seconds)
        except ValueError as error:
            fail(f"{level}: {error}", _NO_PUZZLE)
    unfinished = verdict.solvable is None or (verdict.solvable and count and verdict.count is None)
    if as_json:
        solvable = None if unfinished else verdict.solvable
        answer = {"solvable": solvable, "count": verdict.count, "solution": verdict.solution}
        print(json.dumps(answer | {"seed": game.seed}))
    else:
        print(_headline(verdict, count, seconds), *map(plain, verdict.lines), sep="\n")
    if verdict.solvable is False:
        raise typer.Exit(_NO_SOLUTION)
    if unfinished:
        raise typer.Exit(_NOT_KNOWN)


def _headline(verdict: Verdict, count: bool, seconds: float) -> str:
    advice = verdict.doubt or f"time ran out after {seconds:g} s. Allow more with --seconds."
    if verdict.solvable is None:
        return f"Not known: {advice}"
    if not verdict.solvable:
        return "There is no solution."
    if not count:
        return "Solvable."
    if verdict.count is None:
        return f"Solvable, but not counted: {advice}"
    return f"Solvable, in {counted(verdict.count, 'way')}."
