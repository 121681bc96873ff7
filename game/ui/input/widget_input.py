"""`WidgetInput`: how a screen takes input. By default, all of it goes to the screen's widgets."""

from collections.abc import Callable
from typing import Protocol

from game.ui.input.keys import Key
from game.ui.input.pads import PAD_DIRECTIONS
from game.ui.widgets import Widgets

KEY_INTENTS = {
    "LEFT": "left",
    "RIGHT": "right",
    "UP": "up",
    "DOWN": "down",
    "ENTER": "confirm",
    "NUM_ENTER": "confirm",
    "SPACE": "confirm",
}
PLACE_INTENTS = {"A": "left", "D": "right", "W": "up", "S": "down"}
PAD_INTENTS = {**PAD_DIRECTIONS, "a": "confirm", "start": "confirm"}


class Clipboard(Protocol):
    def get_clipboard_text(self) -> str: ...
    def set_clipboard_text(self, text: str) -> None: ...


class WidgetInput:
    """A screen with controls of its own uses a subclass. Points are in logical screen coordinates."""

    def __init__(self, ui: Widgets, back: Callable[[], object], clipboard: Clipboard) -> None:
        self.ui = ui
        self.back = back
        self._clipboard = clipboard

    def navigates(self) -> bool:
        """Whether a held key or direction repeats, as it does in a menu."""
        return True

    def takes(self, name: str) -> bool:
        """Whether it needs this key or pad button for itself, even if that switches full screen."""
        typed = self.ui.routing.editing is not None and not (name[0] == "F" and name[1:].isdigit())
        return typed or name in (*KEY_INTENTS, *PAD_DIRECTIONS, "a", "b")

    def uses_left_stick(self) -> bool:
        """If not, it acts as the direction pad."""
        return False

    def on_key(self, key: Key) -> None:
        if key.name == "ESCAPE":
            self.back()
        elif not self.edit(key) and (intent := self.intent(key)):
            self.ui.routing.navigate(intent)

    def edit(self, key: Key) -> bool:
        """Gives a key to the field that is being typed in, if there is one and the key is for it."""
        editor = self.ui.routing.editing
        if editor is None or (key.name[0] == "F" and key.name[1:].isdigit()):
            return False
        if key.chord == "CTRL+A":
            editor.select_all()
        elif key.chord == "CTRL+V":
            editor.type(self._clipboard.get_clipboard_text())
        elif key.chord in ("CTRL+C", "CTRL+X") and editor.selection:
            self._clipboard.set_clipboard_text(editor.selection)
            if key.name == "X":
                editor.erase()
        used = editor.key(key.name, ctrl=key.ctrl, shift=key.shift)
        return used or key.name not in ("UP", "DOWN", "TAB", "ENTER", "NUM_ENTER", "ESCAPE")

    @staticmethod
    def intent(key: Key) -> str | None:
        if key.name == "TAB":
            return "previous" if key.shift else "next"
        return KEY_INTENTS.get(key.name) or PLACE_INTENTS.get(key.place)

    def on_key_up(self, key: Key) -> None:
        """Nothing in a menu is held."""

    def on_text(self, text: str) -> None:
        if editor := self.ui.routing.editing:
            # Enter is a key, though some systems send it as text too.
            editor.type(text.strip("\r\n"))

    def on_pointer_move(self, x: float, y: float) -> None:
        self.ui.routing.focus_shown = False
        self.ui.routing.pointer_move(x, y)

    def on_pointer_down(self, x: float, y: float, button: str) -> None:
        if button == "left":
            self.ui.routing.pointer_down(x, y)

    def on_pointer_up(self, x: float, y: float, button: str) -> None:
        if button == "left":
            self.ui.routing.pointer_up(x, y)

    def on_wheel(self, x: float, y: float, amount: float) -> None:
        self.ui.routing.wheel(x, y, amount)

    def on_pad(self, pad: int, button: str, down: bool) -> None:
        if down and button == "b":
            self.back()
        elif down and button in PAD_INTENTS:
            self.ui.routing.navigate(PAD_INTENTS[button])

    def on_stick(self, pad: int, stick: str, x: float, y: float) -> None:
        """`stick` is "leftstick" or "rightstick"; `y` runs down."""

    def on_interrupted(self) -> None:
        """The window lost the focus, a pad was pulled out, or another screen opened above."""
        self.ui.routing.let_go()
