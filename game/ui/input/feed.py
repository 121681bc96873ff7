"""Feeds keys and pads to the top screen, and repeats those that are held in a menu."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from game.ui.input.keymap import FULL_SCREEN, Keymap
from game.ui.input.pads import PAD_DIRECTIONS, PRESSED, RELEASED, Pads, pushes

if TYPE_CHECKING:
    from game.ui.app import App
    from game.ui.input.keys import Key

REPEAT_AFTER, REPEAT_EVERY = 0.35, 0.07
REPEATING = ("LEFT", "RIGHT", "UP", "DOWN", "TAB", "BACKSPACE", "DELETE")


class Feed:
    """`device` is "keys" or "pad", whichever was used last; the controls on screen follow it."""

    def __init__(self, app: App) -> None:
        self.device = "keys"
        self.pads = Pads(self)
        self._app = app
        self._repeating: tuple[str, Callable[[], object]] | None = None
        self._wait = 0.0
        self._leaning: set[tuple[int, str]] = set()

    def update(self, seconds: float) -> None:
        self._wait -= seconds
        if self._repeating and self._wait <= 0 and self._app.screen.navigates():
            self._wait = REPEAT_EVERY
            self._repeating[1]()

    def interrupt(self) -> None:
        self._repeating = None
        if self._app.screens:
            self._app.screen.on_interrupted()

    def on_key(self, key: Key) -> None:
        self.device = "keys"
        if key.name in self._common.keys(FULL_SCREEN) and not self._screen_takes(key.name):
            self._app.toggle_full_screen()
        elif self._app.screens:
            self._start(key.place, partial(self._app.screen.on_key, key), key.name in REPEATING)

    def on_key_up(self, key: Key) -> None:
        self._stop(key.place)
        if self._app.screens:
            self._app.screen.on_key_up(key)

    def on_pad(self, pad: int, button: str, down: bool) -> None:
        if not self._app.screens:
            return
        event = partial(self._app.screen.on_pad, pad, button, down)
        if down and button in self._common.buttons(FULL_SCREEN) and not self._screen_takes(button):
            self._app.toggle_full_screen()
        elif down:
            self.device = "pad"
            self._start(button, event, button in PAD_DIRECTIONS)
        else:
            self._stop(button)
            event()

    def on_stick(self, pad: int, stick: str, x: float, y: float) -> None:
        if not self._app.screens:
            return
        if x or y:
            self.device = "pad"
        self._app.screen.on_stick(pad, stick, x, y)
        if stick == "leftstick":
            for button, push in pushes(x, y).items():
                self._lean(pad, button, push)

    def on_pad_plugged(self, plugged: bool) -> None:
        self._app.toast("Gamepad connected." if plugged else "Gamepad disconnected.")
        if not plugged:
            self.device = "keys"
            self.interrupt()

    @property
    def _common(self) -> Keymap:
        return Keymap("", (), self._app.settings)

    def _screen_takes(self, name: str) -> bool:
        return bool(self._app.screens) and self._app.screen.takes(name)

    def _lean(self, pad: int, button: str, push: float) -> None:
        """The left stick stands in for the direction pad, where nothing else wants it."""
        if (pad, button) in self._leaning and push < RELEASED:
            self._leaning.remove((pad, button))
            self.on_pad(pad, button, False)
        elif (pad, button) not in self._leaning and push > PRESSED and not self._app.screen.uses_left_stick():
            self._leaning.add((pad, button))
            self.on_pad(pad, button, True)

    def _start(self, name: str, event: Callable[[], object], repeats: bool) -> None:
        self._repeating = (name, event) if repeats and self._app.screen.navigates() else None
        self._wait = REPEAT_AFTER
        event()

    def _stop(self, name: str) -> None:
        if self._repeating and self._repeating[0] == name:
            self._repeating = None
