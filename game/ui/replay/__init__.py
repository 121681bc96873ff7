"""Replays in the window: the viewer, and the list of the user's own. Importing this needs no arcade."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.replay import Playback
from game.ui.launch import run

if TYPE_CHECKING:
    from game.ui.app import App
    from game.ui.screen import Screen


def show_replay(playback: Playback) -> None:
    """Opens the window on a replay, and returns when the viewer has left it."""

    def first_screen(app: App) -> Screen:
        from game.ui.replay.viewer import ReplayScreen

        return ReplayScreen(app, playback)

    run(first_screen)
