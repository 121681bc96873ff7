"""`fivefold play`: plays one level in the window."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.run import strategy_files
from game.level import catalogue, load_level
from game.terminal import fail
from game.ui import launch

if TYPE_CHECKING:
    from game.ui.app import App
    from game.ui.screen import Screen


@launch.starting()
def command(
    level: Annotated[str, typer.Argument(metavar="LEVEL", help="A level file, or a built-in id.")],
    seed: Annotated[int | None, typer.Option(metavar="N", help="Overrides the level's seed.")] = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="Reload whenever one of its files is saved.")
    ] = False,
    strategy: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=FILE", help="Let a Python file lead an army. It runs with your rights."),
    ] = None,
) -> None:
    """Play one level in the window."""
    from game.replay import Recorder
    from game.ui.play.run import Run, record_key

    scripts: dict[str, Path] = strategy_files(strategy or [])
    loaded = load_level(level)
    run = Run(
        loaded, seed, "" if watch else record_key(loaded), strategies=scripts, watched=level if watch else ""
    )
    if loaded.id and not watch and not scripts:
        ids = [listing.id for listing in catalogue(loaded.mode)]
        run = replace(run, following=tuple(ids[ids.index(loaded.id) + 1 :]))
    try:
        game = run.start()
    except ValueError as error:
        fail(str(error))

    def first_screen(app: App) -> Screen:
        from game.ui.play.screen import PlayScreen

        return PlayScreen(app, run, Recorder(game))

    with game:
        launch.run(first_screen)
