"""The page of one pack, as when it is dropped on the window or named on the command line."""

from __future__ import annotations

from pathlib import Path

from game.level import LevelError, Listing, Pack, open_pack
from game.level.catalogue import levels_of
from game.level.packs.installing import installed
from game.ui.app import App
from game.ui.menus.faults import FaultsPage
from game.ui.menus.level_list import LevelList
from game.ui.mode_views import view_of
from game.ui.opening import Given
from game.ui.play.starting import levels_won


class PackLevels(LevelList):
    """Opens on the first level that is yet to be won."""

    def __init__(self, app: App, pack: Pack, given: Given | None = None) -> None:
        super().__init__(app, levels_of(pack), given)
        self.heading, self.subheading = pack.title, pack.description
        if mode := self.listings[0].mode:
            self.hue = view_of(mode).hue
        self.on_return()

    def on_return(self) -> None:
        won = levels_won(self.app, together=self._given.is_for_several)
        self.selected = next((each for each in self.listings if each.id not in won), self.selected)
        self.ui.routing.reset()

    def group_of(self, listing: Listing) -> str:
        return "Levels"


def open_dropped_pack(app: App, path: Path) -> None:
    """A zip is copied among the player's levels, so that it is there next time. A folder is not."""
    try:
        pack = open_pack(path)
        if pack.root.archive:
            try:
                pack = open_pack(installed(path, app.home / "levels"))
                app.toast(f"{pack.title} is now in My levels.")
            except OSError as error:
                app.toast(f"{pack.title} cannot be added to My levels ({error.strerror}). You can play on.")
    except LevelError as error:
        app.sound("error")
        app.push(FaultsPage(app, path.name, error.faults))
    else:
        app.push(PackLevels(app, pack))
