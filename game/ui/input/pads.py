"""Gamepads, as they come and go. Triggers and the direction pad are reported as buttons."""

from __future__ import annotations

import math
import warnings
from typing import Any, Protocol

DEAD_ZONE = 0.2
# A stick or trigger counts as pressed beyond the first figure, and until it falls below the second.
PRESSED, RELEASED = 0.55, 0.35
PAD_DIRECTIONS = {"dpleft": "left", "dpright": "right", "dpup": "up", "dpdown": "down"}
_LABELS = {
    "leftshoulder": "LB",
    "rightshoulder": "RB",
    "lefttrigger": "LT",
    "righttrigger": "RT",
    "leftstick": "L3",
    "rightstick": "R3",
    "back": "Select",
}


def button_label(name: str) -> str:
    return _LABELS.get(name) or PAD_DIRECTIONS.get(name, name).title()


class PadListener(Protocol):
    def on_pad(self, pad: int, button: str, down: bool) -> None: ...
    def on_stick(self, pad: int, stick: str, x: float, y: float) -> None: ...
    def on_pad_plugged(self, plugged: bool) -> None: ...


class Pads:
    """Listens to pyglet's controllers. A pad gets the lowest free number, and keeps it while others go."""

    def __init__(self, listener: PadListener) -> None:
        self.connected: list[Any] = []
        self._numbers: dict[int, int] = {}
        self._listener = listener
        self._manager: Any = None
        self._down: set[tuple[int, str]] = set()

    def start(self) -> None:
        import pyglet

        try:
            with warnings.catch_warnings(action="ignore"):
                self._manager = pyglet.input.ControllerManager()
                present = self._manager.get_controllers()
        except (OSError, ImportError, AttributeError):
            return  # This system has no input devices to list.
        self._manager.push_handlers(on_connect=self.on_connect, on_disconnect=self.on_disconnect)
        for controller in present:
            self._open(controller)

    def close(self) -> None:
        if self._manager is not None:
            self._manager.pop_handlers()
            self._manager = None
        for controller in list(self.connected):
            self._forget(controller)

    def _open(self, controller: Any) -> bool:
        from pyglet.input import DeviceOpenException

        try:
            controller.open()
        except (OSError, DeviceOpenException):
            return False
        self.connected.append(controller)
        self._numbers[id(controller)] = min(set(range(len(self.connected))) - set(self._numbers.values()))
        controller.push_handlers(**{name: getattr(self, name) for name in _CONTROLLER_EVENTS})
        return True

    def _forget(self, controller: Any) -> None:
        self.connected.remove(controller)
        del self._numbers[id(controller)]
        controller.pop_handlers()
        try:
            controller.close()
        except OSError:
            return  # It is unplugged already.

    def on_connect(self, controller: Any) -> None:
        if controller not in self.connected and self._open(controller):
            self._listener.on_pad_plugged(True)

    def on_disconnect(self, controller: Any) -> None:
        if controller in self.connected:
            for button in sorted(button for owner, button in self._down if owner == id(controller)):
                self._set(controller, button, False)
            for stick in ("leftstick", "rightstick"):
                self._listener.on_stick(self._numbers[id(controller)], stick, 0, 0)
            self._forget(controller)
            self._listener.on_pad_plugged(False)

    def on_button_press(self, controller: Any, button: str) -> None:
        self._set(controller, button, True)

    def on_button_release(self, controller: Any, button: str) -> None:
        self._set(controller, button, False)

    def on_trigger_motion(self, controller: Any, trigger: str, value: float) -> None:
        self._set(
            controller, trigger, value > (RELEASED if (id(controller), trigger) in self._down else PRESSED)
        )

    def on_dpad_motion(self, controller: Any, vector: Any) -> None:
        for button, push in pushes(vector.x, -vector.y).items():
            self._set(controller, button, push > PRESSED)

    def on_stick_motion(self, controller: Any, stick: str, vector: Any) -> None:
        length = math.hypot(vector.x, vector.y)
        gain = min(1.0, (length - DEAD_ZONE) / (1 - DEAD_ZONE)) / length if length > DEAD_ZONE else 0.0
        x, y = round(vector.x * gain, 2), round(-vector.y * gain, 2)
        self._listener.on_stick(self._numbers[id(controller)], stick, x, y)

    def _set(self, controller: Any, button: str, down: bool) -> None:
        held = (id(controller), button)
        if down != (held in self._down):
            self._down ^= {held}
            self._listener.on_pad(self._numbers[id(controller)], button, down)


_CONTROLLER_EVENTS = (
    "on_button_press",
    "on_button_release",
    "on_trigger_motion",
    "on_dpad_motion",
    "on_stick_motion",
)


def pushes(x: float, y: float) -> dict[str, float]:
    """How far a stick is pushed toward each button of the direction pad."""
    return {"dpleft": -x, "dpright": x, "dpup": -y, "dpdown": y}
