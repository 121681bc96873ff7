"""Keys by name, both as the layout has them and by their place on the keyboard."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import arcade.key

# A US keyboard's typing keys by PC scan code. An X11 key code is the scan code plus 8.
_ROWS = {
    2: "KEY_1 KEY_2 KEY_3 KEY_4 KEY_5 KEY_6 KEY_7 KEY_8 KEY_9 KEY_0 MINUS EQUAL",
    16: "Q W E R T Y U I O P BRACKETLEFT BRACKETRIGHT",
    30: "A S D F G H J K L SEMICOLON APOSTROPHE GRAVE",
    43: "BACKSLASH Z X C V B N M COMMA PERIOD SLASH",
}
PLACES = {first + index: name for first, row in _ROWS.items() for index, name in enumerate(row.split())}
_SCANS = {name: scan for scan, name in PLACES.items()}
X11_OFFSET = 8
_ALIASES = ("MOD_", "MOTION_", "RETURN", "QUOTELEFT", "POUND")
NAMES = {
    symbol: name
    for name, symbol in vars(arcade.key).items()
    if name.isupper() and isinstance(symbol, int) and not name.startswith(_ALIASES)
}
CTRL = "Cmd" if sys.platform == "darwin" else "Ctrl"
# A Mac keeps F11 for itself, and has Ctrl Cmd F.
FULL_SCREEN_KEYS = ("CTRL+F", "F11") if sys.platform == "darwin" else ("F11",)
MODIFIERS = ("LCTRL", "RCTRL", "LSHIFT", "RSHIFT", "LCOMMAND", "RCOMMAND")
_LABELS = {
    "CTRL": CTRL,
    "MOUSE_LEFT": "Click",
    "MOUSE_RIGHT": "Right click",
    "MOUSE_MIDDLE": "Middle click",
    "ESCAPE": "Esc",
    "LSHIFT": "Shift",
    "RSHIFT": "R Shift",
    "LCTRL": "Ctrl",
    "RCTRL": "R Ctrl",
    "LALT": "Alt",
    "RALT": "R Alt",
    "DELETE": "Del",
    "NUM_ADD": "Num +",
    "NUM_SUBTRACT": "Num -",
    "NUM_MULTIPLY": "Num *",
    "NUM_DIVIDE": "Num /",
    "PAGEUP": "Page Up",
    "PAGEDOWN": "Page Down",
    "CAPSLOCK": "Caps Lock",
}


@dataclass(frozen=True, slots=True)
class Key:
    """A key that went down or up. Names are those of `arcade.key`."""

    # As printed on it; the same as `place` if that is a digit or no Latin letter or sign.
    name: str
    # What a US keyboard has there.
    place: str
    # Ctrl, or Cmd on a Mac.
    ctrl: bool = False
    shift: bool = False

    @property
    def chord(self) -> str:
        """Its name after those of the keys held with it, as in CTRL+Z. Shift counts only beside Ctrl."""
        return f"CTRL+{'SHIFT+' * self.shift}{self.name}" if self.ctrl else self.name


def is_delete(key: Key) -> bool:
    """Whether it is the key marked delete, which on a Mac is Backspace."""
    return key.name == "DELETE" or (key.name == "BACKSPACE" and sys.platform == "darwin")


def with_place(scan: int, symbol: int) -> int:
    """The symbol with an X11 key code in its high half, where pyglet puts that of a nameless key."""
    return (scan + X11_OFFSET) << 32 | symbol


def mouse_key(button: str) -> Key:
    """A mouse button, which can be bound as a key can."""
    name = f"MOUSE_{button.upper()}"
    return Key(name, name)


@lru_cache(maxsize=512)
def canonical(name: str) -> str:
    """The one name of a key that has several, such as RETURN and ENTER."""
    return NAMES.get(getattr(arcade.key, name, -1), name)


@lru_cache(maxsize=512)
def key_label(name: str) -> str:
    if "+" in name:
        return " ".join(map(key_label, name.split("+")))
    symbol = getattr(arcade.key, name, 0)
    if isinstance(symbol, int) and ord(" ") < symbol <= ord("~"):
        return chr(symbol).upper()
    return _LABELS.get(name) or name.replace("_", " ").title()


class Keyboard:
    """Turns pyglet's symbols into `Key`s.

    Args:
        symbol_at: The layout's symbol at a scan code, without Shift; 0 if that is unknown. It is then
            learnt when the key is pressed.
    """

    def __init__(self, symbol_at: Callable[[int], int]) -> None:
        self._symbol_at = symbol_at
        self._learnt: dict[str, int] = {}

    def key(self, symbol: int, modifiers: int) -> Key:
        """Except on Windows, a typing key's symbol comes `with_place`."""
        code, symbol = divmod(symbol, 1 << 32)
        if code and sys.platform != "win32":
            place = PLACES.get(code - X11_OFFSET, f"CODE_{code}")
            if not modifiers & arcade.key.MOD_SHIFT:
                self._learnt[place] = symbol
            elif sys.platform == "darwin":
                # There Shift changes the symbol, as from / to ?.
                symbol = self._learnt.get(place, symbol)
        else:
            places = (name for scan, name in PLACES.items() if symbol and self._symbol_at(scan) == symbol)
            place = next(places, NAMES.get(symbol, f"CODE_{code or symbol}"))
        ctrl = bool(modifiers & (arcade.key.MOD_CTRL | arcade.key.MOD_COMMAND))
        return Key(_name(symbol, place), place, ctrl, bool(modifiers & arcade.key.MOD_SHIFT))

    def printed_at(self, place: str) -> str:
        """The name on the key at a place: Z for W on a French keyboard."""
        scan = _SCANS.get(place)
        return place if scan is None else _name(self._symbol_at(scan) or self._learnt.get(place, 0), place)


def _name(symbol: int, place: str) -> str:
    return place if place.startswith("KEY_") else NAMES.get(symbol, place)


def system_layout(window: arcade.Window) -> Callable[[int], int]:
    """Asks the system for the symbol at a scan code. A Mac is not asked."""
    if sys.platform == "win32":
        import ctypes

        def symbol_at(scan: int) -> int:
            virtual = ctypes.windll.user32.MapVirtualKeyW(scan, 1)
            return ord(chr(ctypes.windll.user32.MapVirtualKeyW(virtual, 2) & 0xFFFF).lower()[0])

        return symbol_at
    if display := getattr(window, "_x_display", None):
        from pyglet.libs.x11 import xlib

        return lambda scan: int(xlib.XKeycodeToKeysym(display, scan + X11_OFFSET, 0))
    return lambda scan: 0
