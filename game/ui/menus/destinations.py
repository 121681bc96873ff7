"""The screens that the title's buttons lead to."""

from dataclasses import dataclass
from datetime import date

from game.ui import opening
from game.ui.app import App
from game.ui.menus.level_list import ModeLevels
from game.ui.menus.my_levels import MyLevels
from game.ui.menus.settings import SettingsScreen
from game.ui.pasting import paste_level
from game.ui.replay.listing import ReplayList


@dataclass(frozen=True, slots=True)
class Destinations:
    """Kept apart from the title, so that its first frame does not wait for these imports."""

    app: App

    def levels(self, mode: str) -> None:
        self.app.push(ModeLevels(self.app, mode))

    def resume(self, key: str) -> None:
        opening.resume(self.app, key)

    def daily(self) -> None:
        opening.open_daily(self.app, date.today())

    def my_levels(self) -> None:
        self.app.push(MyLevels(self.app))

    def paste(self) -> None:
        paste_level(self.app)

    def replays(self) -> None:
        self.app.push(ReplayList(self.app))

    def settings(self) -> None:
        self.app.push(SettingsScreen(self.app))
