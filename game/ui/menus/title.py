"""The title screen. Its first frame needs no mode, level or sound: those arrive over the next few."""

from __future__ import annotations

from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from game.profile.daily import daily
from game.registry import mode_names
from game.ui.input.keymap import FULL_SCREEN, Keymap
from game.ui.layout import GAP, STAGE, Rect
from game.ui.menus.logo import draw_logo
from game.ui.menus.mode_cards import ModeCard, draw_card
from game.ui.menus.page import SIDE, menu_hints
from game.ui.play.hints import labels
from game.ui.play.strip import Hint, draw_strip
from game.ui.screen import Screen

if TYPE_CHECKING:
    from game.ui.app import App
    from game.ui.canvas import Canvas
    from game.ui.menus.backdrop import Backdrop

CARDS = Rect(SIDE, 476, STAGE.width - 2 * SIDE, 188)
BACKDROP = Rect(372, 0, 908, CARDS.y)
MENU = Rect(SIDE, 190, 340, 262)
# The pointer must rest on a card this long before the backdrop changes to its mode.
DWELL_SECONDS = 0.3


class TitleScreen(Screen):
    """A bot plays the mode whose card is pointed at, or else each mode in turn."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.modes = mode_names()
        self.cards: dict[str, ModeCard] = {}
        self.backdrop: Backdrop | None = None
        self._pointed: str | None = None
        self._dwell = 0.0

    def update(self, seconds: float) -> None:
        if self.backdrop:
            self.backdrop.update(seconds)
        if missing := [mode for mode in self.modes if mode not in self.cards]:
            self.cards[missing[0]] = ModeCard.of(missing[0])
        elif self.modes:
            self._dwell += seconds
            self._choose_backdrop()

    def _choose_backdrop(self) -> None:
        from game.ui.menus.backdrop import Backdrop

        showing, pointed = self.backdrop, self._pointed if self._dwell >= DWELL_SECONDS else None
        if showing is None:
            mode = self._pointed or self.modes[0]
        elif showing.finished:
            mode = pointed or self.modes[(self.modes.index(showing.mode) + 1) % len(self.modes)]
        elif pointed and pointed != showing.mode:
            mode = pointed
        else:
            return
        self.close()
        self.backdrop = Backdrop(self.app, mode)

    def close(self) -> None:
        if self.backdrop:
            self.backdrop.close()
            self.backdrop = None

    def back(self) -> None:
        """Esc goes to Quit first, so that one press too many on the way back does not end the program."""
        if self.ui.focus == "Quit" and self.ui.focus_shown:
            super().back()
        else:
            self.ui.focus, self.ui.focus_shown = "Quit", True

    def draw(self, canvas: Canvas) -> None:
        if self.backdrop:
            self.backdrop.draw(canvas, BACKDROP)
        draw_logo(canvas, SIDE, 52)
        self._draw_cards(canvas)
        self._draw_menu()
        keys = labels(self.app, Keymap("", (), self.app.settings), FULL_SCREEN)[:1]
        full_screen = Hint(keys, FULL_SCREEN.label, self.app.toggle_full_screen)
        draw_strip(canvas, self.ui, menu_hints(self.app), [full_screen] * len(keys))

    def _draw_cards(self, canvas: Canvas) -> None:
        pointed = None
        for mode, rect in zip(self.modes, CARDS.columns(len(self.modes)), strict=True):
            touch = self.ui.area(rect, mode, partial(self._open_mode, mode), default=True)
            draw_card(self.app, canvas, rect, self.cards.get(mode), touch)
            if touch.hovered or touch.focused:
                pointed = mode
        if pointed != self._pointed:
            self._pointed, self._dwell = pointed, 0.0

    def _draw_menu(self) -> None:
        ui, records = self.ui, self.app.records.value
        rows = MENU.rows(5, GAP - 4)
        if key := next(reversed(records.unfinished), None):
            label = f"Continue: {records.unfinished[key].title}"
            ui.button(rows[0], label, partial(self._resume, key), icon="play", primary=True, key="Continue")
        elif self.modes:
            mode = self.backdrop.mode if self.backdrop else self.modes[0]
            label = f"Play {self.cards[mode].title}" if mode in self.cards else "Play"
            ui.button(rows[0], label, partial(self._open_mode, mode), icon="play", primary=True, key="Play")
        best = records.of(daily(date.today()).key).results[:1]
        label = f"Daily: {best[0].words}" if best else "Daily challenge"
        ui.button(
            rows[1], label, self._open_daily, icon="check" if best else "calendar", key="Daily challenge"
        )
        ui.button(rows[2], "My levels", self._open_my_levels, icon="folder")
        ui.button(rows[3], "Replays", self._open_replays, icon="clock")
        settings, leave = rows[4].columns(2, GAP - 4)
        ui.button(settings, "Settings", self._open_settings, icon="settings")
        ui.button(leave, "Quit", self.app.pop, icon="cross")

    def _open_mode(self, mode: str) -> None:
        from game.ui.menus.level_list import ModeLevels

        self.app.push(ModeLevels(self.app, mode))

    def _resume(self, key: str) -> None:
        from game.ui.opening import resume

        resume(self.app, key)

    def _open_daily(self) -> None:
        from game.ui.opening import open_daily

        open_daily(self.app, date.today())

    def _open_my_levels(self) -> None:
        from game.ui.menus.my_levels import MyLevels

        self.app.push(MyLevels(self.app))

    def _open_replays(self) -> None:
        from game.ui.replay.listing import ReplayList

        self.app.push(ReplayList(self.app))

    def _open_settings(self) -> None:
        from game.ui.menus.settings import SettingsScreen

        self.app.push(SettingsScreen(self.app))
