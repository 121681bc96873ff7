"""`fivefold play`: plays one level in the window."""

from typing import Annotated

import typer

from game.cli.arguments import OptionFlags, PlayersFlag, chosen, strategy_files
from game.ui.start import play_level


def command(
    level: Annotated[str, typer.Argument(metavar="LEVEL", help="A level file, a pack, or a built-in id.")],
    seed: Annotated[int | None, typer.Option(metavar="N", help="Overrides the level's seed.")] = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="Reload whenever one of its files is saved.")
    ] = False,
    strategy: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=FILE", help="Let a Python file lead an army. It runs with your rights."),
    ] = None,
    option: OptionFlags = None,
    players: PlayersFlag = None,
) -> None:
    """Play a level or a pack in the window."""
    scripts = strategy_files(strategy or [])
    play_level(level, seed, watch=watch, scripts=scripts, options=chosen(option), players=players)
