"""`fivefold check`: says what is wrong with level files."""

import json
import sys
from glob import glob
from typing import Annotated, Any

import typer

from game.cli.arguments import OptionFlags, chosen
from game.level.checking import Outcome, check_all
from game.level.wording import counted
from game.terminal import plain


def command(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Files, folders, packs or built-in ids.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")] = False,
    option: OptionFlags = None,
) -> None:
    """Check level files, and show each fault with its line."""

    outcomes = check_all((name for path in paths for name in _expanded(path)), chosen(option))
    # A fault in an inherited file is met once for each level that extends it.
    for fault in dict.fromkeys(each for outcome in outcomes for each in (*outcome.faults, *outcome.warnings)):
        print(fault, file=sys.stderr)
    print(json.dumps(_as_data(outcomes)) if as_json else "\n".join(_as_lines(outcomes)))
    if any(outcome.faults for outcome in outcomes):
        raise typer.Exit(1)


def _expanded(path: str) -> list[str]:
    """Windows leaves wildcards to the program."""
    if sys.platform == "win32" and "*" in path:
        return sorted(glob(path)) or [path]  # noqa: PTH207 - the pattern may be absolute
    return [path]


def _as_lines(outcomes: list[Outcome]) -> list[str]:

    lines = []
    for outcome in outcomes:
        verdict = counted(len(outcome.faults), "fault") if outcome.faults else "ok"
        kind = "" if outcome.kind == "level" else f" ({outcome.kind})"
        lines.append(plain(f"{outcome.name}: {'skipped' if outcome.skipped else verdict}{kind}"))
    if len(outcomes) > 1:
        checked = counted(sum(not outcome.skipped for outcome in outcomes), "file")
        lines.append(
            f"{checked} checked, {sum(bool(each.faults) for each in outcomes) or 'none'} with faults."
        )
    return lines


def _as_data(outcomes: list[Outcome]) -> dict[str, Any]:
    def listed(faults: Any) -> list[dict[str, Any]]:
        fields = ("file", "line", "column", "message")
        return [{name: getattr(fault, name) for name in fields} for fault in dict.fromkeys(faults)]

    return {
        "ok": not any(outcome.faults for outcome in outcomes),
        "checked": [outcome.name for outcome in outcomes if not outcome.skipped],
        "faults": listed(fault for outcome in outcomes for fault in outcome.faults),
        "warnings": listed(fault for outcome in outcomes for fault in outcome.warnings),
    }
