"""Starts the program straight in a level, with no menu behind it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from game.terminal import fail
from game.ui import launch

if TYPE_CHECKING:
    from game.ui.app import App
    from game.ui.screen import Screen


@launch.starting()
def play_level(
    level: str, seed: int | None = None, *, watch: bool = False, scripts: Mapping[str, Path] | None = None
) -> None:
    """Returns when the player has left. A faulty level is refused before any window opens."""
    # Imported here, while the garbage collector is held off.
    from game.level import catalogue, load_level
    from game.replay import Recorder
    from game.ui.play.run import Run, record_key

    loaded = load_level(level)
    key, watched = ("", level) if watch else (record_key(loaded), "")
    run = Run(loaded, seed, key, strategies=scripts or {}, watched=watched)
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
