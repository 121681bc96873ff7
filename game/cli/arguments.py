"""The arguments that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

from game.level import Level
from game.seating import seated

OptionFlags = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="NAME=CHOICE", help="Choose one of the level's options. Repeatable."),
]
PlayersFlag = Annotated[
    int | None, typer.Option("--players", metavar="N", help="How many play, if not the level's own number.")
]


def for_players(level: Level, players: int | None) -> Level:
    try:
        return seated(level, players)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--players") from None


def named_values(pairs: list[str] | None, flag: str, form: str) -> dict[str, str]:
    """The values of a flag that is given as `NAME=VALUE`, once for each name."""
    values: dict[str, str] = {}
    for pair in pairs or ():
        name, _, value = pair.partition("=")
        if not name or not value:
            raise typer.BadParameter(f"write {form}, not {pair!r}.", param_hint=flag)
        if name in values:
            raise typer.BadParameter(f"{name!r} is given twice.", param_hint=flag)
        values[name] = value
    return values


def chosen(pairs: list[str] | None) -> dict[str, str]:
    return named_values(pairs, "--option", "NAME=CHOICE")


def strategy_files(pairs: list[str]) -> dict[str, Path]:
    """Each name's file, from the values of `--strategy`."""
    return {name: Path(file) for name, file in named_values(pairs, "--strategy", "NAME=FILE").items()}
