"""A page of levels to choose from: one mode's, or the player's own."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path

from game.level import Listing, catalogue
from game.registry import mode_named
from game.ui import opening
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.input.widget_input import WidgetInput
from game.ui.layout import GAP, Rect
from game.ui.menus.level_tiles import LevelCard, draw_details, draw_no_levels, draw_tile, tile_height
from game.ui.menus.page import HEADER, MenuPage, menu_hints
from game.ui.mode_views import view_of
from game.ui.play.dialogs import DialogButton, draw_question
from game.ui.play.strip import KeyHint
from game.ui.screen import Screen

COLUMNS = 4
DETAILS_WIDTH = 372
GROUP_HEIGHT = 32


class HoverSelects(WidgetInput):
    """Moves the focus to the level under the pointer. `is_level` is given a widget's key."""

    def __init__(self, screen: Screen, is_level: Callable[[str], bool]) -> None:
        super().__init__(screen.ui, screen.back, screen.app.window.get_clipboard_text)
        self._is_level = is_level

    def on_pointer_move(self, x: float, y: float) -> None:
        super().on_pointer_move(x, y)
        if (control := self.ui.routing.under(x, y)) and self._is_level(control.key):
            self.ui.routing.focus = control.key


class LevelList(MenuPage):
    """Pointing at a level or moving to it shows its details; choosing it plays it."""

    def __init__(self, app: App, listings: Sequence[Listing]) -> None:
        super().__init__(app)
        self.listings: Sequence[Listing] = ()
        self.selected: Listing | None = None
        self._keys: dict[str, str] = {}
        self._rows: list[str | list[Listing]] = []
        self._visible: list[Listing] = []
        self._confirming: Listing | None = None
        self.input = HoverSelects(self, lambda key: key in self._keys)
        self.show(listings)

    def show(self, listings: Sequence[Listing]) -> None:
        self.listings, self._rows = listings, []
        self._keys = {
            each.id: str(each.path.resolve()) if Path(each.id) == each.path else each.id for each in listings
        }
        for group, members in groupby(listings, key=self.group_of):
            levels = list(members)
            self._rows += [group] * bool(group)
            self._rows += [levels[start : start + COLUMNS] for start in range(0, len(levels), COLUMNS)]
        kept = self.selected.id if self.selected else None
        self.selected = next(
            (each for each in listings if each.id == kept), listings[0] if listings else None
        )

    def group_of(self, listing: Listing) -> str:
        return listing.group

    def hints(self) -> Sequence[KeyHint]:
        return menu_hints(self.app, "Play")

    def update(self, seconds: float) -> None:
        self.app.previews.work_on(self._visible)

    def close(self) -> None:
        self.app.previews.stop()

    def back(self) -> None:
        if self._confirming:
            self._confirming = None
        else:
            super().back()

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        self.selected = next(
            (each for each in self.listings if each.id == self.ui.routing.focus), self.selected
        )
        if self.selected is None:
            return
        details, grid = body.cut_right(DETAILS_WIDTH, gap=GAP)
        self._draw_stars(canvas)
        self._draw_grid(canvas, grid)
        draw_details(canvas, details, self._card(self.selected))
        if listing := self._confirming:
            choices = [
                DialogButton("Resume", "play", partial(self._resume, listing)),
                DialogButton("Start again", "restart", partial(self._play, listing)),
            ]
            draw_question(canvas, self.ui, listing.title, "You left this game half-way.", choices)

    def _card(self, listing: Listing) -> LevelCard:
        records, key = self.app.records.value, self._keys[listing.id]
        return LevelCard(
            listing, records.of(key), self.app.previews.get(listing.id), key in records.unfinished
        )

    def _draw_stars(self, canvas: Canvas) -> None:
        if stars := sum(self.app.records.value.of(key).stars for key in self._keys.values()):
            width = canvas.text(
                str(stars), HEADER.right, HEADER.cy, size=canvas.theme.heading, bold=True, align="right"
            )
            canvas.icon("star", HEADER.right - width - 20, HEADER.cy - 1, 24, canvas.theme.warning)

    def _draw_grid(self, canvas: Canvas, grid: Rect) -> None:
        width = grid.cut_right(14)[1].columns(COLUMNS)[0].width
        height = tile_height(canvas, width)
        heights = [GROUP_HEIGHT if isinstance(row, str) else height + GAP for row in self._rows]
        self._visible = [self.selected] if self.selected else []
        for index, rect in self.ui.rows(grid, len(heights), heights, key="levels"):
            row = self._rows[index]
            if isinstance(row, str):
                canvas.label(row, rect.x + 2, rect.y + 12, color=canvas.theme.accent, width=rect.width)
                continue
            for column, listing in enumerate(row):
                tile, chosen = (
                    Rect(rect.x + column * (width + GAP), rect.y, width, height),
                    listing is self.selected,
                )
                self.ui.area(
                    tile, listing.id, partial(self._choose, listing), default=chosen and not self._confirming
                )
                if tile.within(grid).height:
                    self._visible.append(listing)
                    draw_tile(canvas, tile, self._card(listing), selected=chosen)

    def _choose(self, listing: Listing) -> None:
        self.selected = listing
        if self._keys[listing.id] in self.app.records.value.unfinished:
            self._confirming = listing
            self.ui.routing.reset()
        else:
            self._play(listing)

    def _play(self, listing: Listing) -> None:
        self._confirming = None
        self.app.previews.stop()
        later = self.listings[self.listings.index(listing) + 1 :]
        opening.open_level(
            self.app, listing.id, tuple(each.id for each in later if each.mode == listing.mode)
        )

    def _resume(self, listing: Listing) -> None:
        self._confirming = None
        self.app.previews.stop()
        opening.resume(self.app, self._keys[listing.id])


class ModeLevels(LevelList):
    """The levels that come with a mode."""

    def __init__(self, app: App, mode: str) -> None:
        super().__init__(app, catalogue(mode))
        self.mode = mode
        self.hue = view_of(mode).hue
        self.heading, self.subheading = mode_named(mode).title, mode_named(mode).blurb

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        if self.listings:
            super().draw_body(canvas, body)
            return
        words = f"{self.heading} comes with no levels. Those that you make appear under My levels. To begin:"
        draw_no_levels(canvas, body, words, self.mode, self.app.home / "levels")
