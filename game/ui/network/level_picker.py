"""`LevelPicker`: the levels that several can play, a mode at a time."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from game.level import Level, LevelError, Listing, catalogue, load_level
from game.level.catalogue import levels_in, packs_of
from game.registry import mode_named, mode_names
from game.seating import player_counts
from game.sharing import library
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.layout import Rect
from game.ui.menus.level_list import LevelList
from game.ui.menus.level_tiles import LevelCard
from game.ui.menus.page import menu_hints
from game.ui.mode_views import view_of
from game.ui.play.strip import KeyHint
from game.ui.sharing import reporting

_MY_LEVELS = ""
_FOR_SEVERAL = "Made for several"
_TAB_WIDTH = 132
_READ_IN_A_FRAME = 4


class LevelPicker(LevelList):
    """Only loading a level tells how many it takes, which takes a few frames.

    The list is shown once it is whole, so that no tile moves under the pointer.
    """

    heading = "Choose a level"

    def __init__(self, app: App, on_choose: Callable[[Level], object], mode: str | None = None) -> None:
        super().__init__(app, ())
        self._on_choose = on_choose
        self._tabs = {name: mode_named(name).title for name in mode_names() if mode_named(name).seating}
        self._tabs[_MY_LEVELS] = "My levels"
        self._open(mode if mode is not None and mode in self._tabs else next(iter(self._tabs)))

    def _open(self, tab: str) -> None:
        self._tab, self.hue = tab, view_of(tab).hue if tab else "blue"
        self._unread = [*catalogue(tab), *packs_of(tab)] if tab else levels_in(library.levels_folder())
        self._found: list[Listing] = []
        self.show(())

    def update(self, seconds: float) -> None:
        if self._unread:
            for listing in self._unread[:_READ_IN_A_FRAME]:
                with suppress(LevelError):
                    self._add(listing, load_level(listing.id))
            del self._unread[:_READ_IN_A_FRAME]
            if self._found and not self._unread:
                self.show(sorted(self._found, key=lambda each: each.group != _FOR_SEVERAL))
                self.select(self.listings[0])
        super().update(seconds)

    def _add(self, listing: Listing, level: Level) -> None:
        if mode_named(level.mode).players(level) > 1 and not listing.pack:
            listing = replace(listing, group=_FOR_SEVERAL)
        if player_counts(level)[-1] > 1:
            self._found.append(listing)

    def hints(self) -> Sequence[KeyHint]:
        return menu_hints(self.app)

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        return {}

    def draw_header(self, canvas: Canvas, room: Rect) -> None:
        tabs = room.cut_right(min(room.width, _TAB_WIDTH * len(self._tabs)))[0].inset(0, 4)
        for rect, (tab, title) in zip(tabs.columns(len(self._tabs), 8), self._tabs.items(), strict=True):
            self.ui.button(rect, title, partial(self._open, tab), selected=tab == self._tab)

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        super().draw_body(canvas, body)
        if not self.listings:
            words = "Reading the levels…" if self._unread else "There is no level for two or more here."
            canvas.text(words, body.cx, body.cy, color=canvas.theme.muted, align="center")

    def _card(self, listing: Listing) -> LevelCard:
        return replace(super()._card(listing), unfinished=False, locked_by="")

    def _draw_tile_buttons(self, canvas: Canvas, tile: Rect, listing: Listing) -> None:
        """A level is only chosen here."""

    def _choose(self, listing: Listing) -> None:
        with reporting(self.app):
            self._on_choose(load_level(listing.id))
