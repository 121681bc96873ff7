"""Routes keys and pads to the top screen, and repeats those that are held in a menu."""

from collections.abc import Callable
from functools import partial

from game.profile.settings import Settings
from game.ui.input.keymap import FULL_SCREEN, Keymap
from game.ui.input.keys import Key
from game.ui.input.pads import PAD_DIRECTIONS, PRESSED, RELEASED, Pads, pushes
from game.ui.input.widget_input import WidgetInput

REPEAT_AFTER, REPEAT_EVERY = 0.35, 0.07
REPEATING = ("LEFT", "RIGHT", "UP", "DOWN", "TAB", "BACKSPACE", "DELETE")


class InputRouter:
    """`device` is "keys" or "pad", whichever was used last; the controls on screen follow it."""

    def __init__(
        self, settings: Settings, toggle_full_screen: Callable[[], object], toast: Callable[[str], object]
    ) -> None:
        # The top screen's input, or None if there is no screen.
        self.target: WidgetInput | None = None
        self.device = "keys"
        self.pads = Pads(self)
        self._common = Keymap("", (), settings)
        self._toggle_full_screen = toggle_full_screen
        self._toast = toast
        self._repeating: tuple[str, Callable[[], object]] | None = None
        self._wait = 0.0
        self._stick_held: set[tuple[int, str]] = set()

    def update(self, seconds: float) -> None:
        self._wait -= seconds
        if self._repeating and self._wait <= 0 and self._repeats():
            self._wait = REPEAT_EVERY
            self._repeating[1]()

    def interrupt(self) -> None:
        self._repeating = None
        if self.target:
            self.target.on_interrupted()

    def on_key(self, key: Key) -> None:
        self.device = "keys"
        names = {key.name, key.chord} & set(self._common.keys(FULL_SCREEN))
        if names and not any(map(self._screen_takes, names)):
            self._toggle_full_screen()
        elif self.target:
            self._start(key.place, partial(self.target.on_key, key), key.name in REPEATING)

    def on_key_up(self, key: Key) -> None:
        self._stop(key.place)
        if self.target:
            self.target.on_key_up(key)

    def on_pad(self, pad: int, button: str, down: bool) -> None:
        if not self.target:
            return
        event = partial(self.target.on_pad, pad, button, down)
        if down and button in self._common.buttons(FULL_SCREEN) and not self._screen_takes(button):
            self._toggle_full_screen()
        elif down:
            self.device = "pad"
            self._start(button, event, button in PAD_DIRECTIONS)
        else:
            self._stop(button)
            event()

    def on_stick(self, pad: int, stick: str, x: float, y: float) -> None:
        if not self.target:
            return
        if x or y:
            self.device = "pad"
        self.target.on_stick(pad, stick, x, y)
        if stick == "leftstick":
            for button, push in pushes(x, y).items():
                self._stick_as_button(pad, button, push)

    def on_pad_plugged(self, plugged: bool) -> None:
        self._toast("Gamepad connected." if plugged else "Gamepad disconnected.")
        if not plugged:
            self.device = "keys"
            self.interrupt()

    def _repeats(self) -> bool:
        return self.target is not None and self.target.navigates()

    def _stick_is_free(self) -> bool:
        return self.target is not None and not self.target.uses_left_stick()

    def _screen_takes(self, name: str) -> bool:
        return self.target is not None and self.target.takes(name)

    def _stick_as_button(self, pad: int, button: str, push: float) -> None:
        """The left stick acts as the direction pad, unless the screen uses it."""
        if (pad, button) in self._stick_held and push < RELEASED:
            self._stick_held.remove((pad, button))
            self.on_pad(pad, button, False)
        elif (pad, button) not in self._stick_held and push > PRESSED and self._stick_is_free():
            self._stick_held.add((pad, button))
            self.on_pad(pad, button, True)

    def _start(self, name: str, event: Callable[[], object], repeats: bool) -> None:
        self._repeating = (name, event) if repeats and self._repeats() else None
        self._wait = REPEAT_AFTER
        event()

    def _stop(self, name: str) -> None:
        if self._repeating and self._repeating[0] == name:
            self._repeating = None
