"""`fivefold`, with no command: opens the title screen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.ui import launch

if TYPE_CHECKING:
    from game.ui.app import App
    from game.ui.screen import Screen


def command() -> None:
    """Open the menu. This is what happens with no command."""
    with launch.starting():
        launch.run(_title_screen)


def _title_screen(app: App) -> Screen:
    from game.ui.menus.title import TitleScreen

    return TitleScreen(app)
