"""Sends the pointer, keys and pad to the controls that the last frame drew."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from game.ui.layout import Point, Rect
from game.ui.widgets.editing import TextEditor

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
STEPS = {"left": -1, "right": 1}
# A list scrolls this far past the focus, to show a heading or that there is more.
PEEK = 48


@dataclass(slots=True)
class Scroll:
    """How far a list is scrolled. One that follows its end does so until it is scrolled away."""

    rect: Rect
    offset: float = 0.0
    most: float = 0.0
    at_end: bool = True

    def to(self, offset: float) -> None:
        self.offset = min(self.most, max(0.0, offset))
        self.at_end = self.offset >= self.most - 1


@dataclass(slots=True)
class Control:
    """One thing on screen that takes input, and what it does with it."""

    key: str
    rect: Rect
    press: Callable[[], object] | None = None
    # Given the pointer's place when its button goes down, and as it is dragged.
    point: Callable[[float, float], object] | None = None
    # Given a direction while it has the focus; returns whether it used it.
    steer: Callable[[str], bool] | None = None
    editor: TextEditor | None = None
    focusable: bool = True
    inside: Scroll | None = None

    def contains(self, x: float, y: float) -> bool:
        return self.rect.contains(x, y) and (self.inside is None or self.inside.rect.contains(x, y))


class ControlState(NamedTuple):
    """How to draw a control just now."""

    hovered: bool = False
    held: bool = False
    focused: bool = False


class Routing:
    """Keeps focus, hover and scrolling between frames. Input methods return whether they used the input."""

    def __init__(self, sound: Callable[[str], object]) -> None:
        self.controls: dict[str, Control] = {}
        self.focus: str | None = None
        # The focus is ringed only once keys or a pad are in use.
        self.focus_shown = False
        self.pointer: Point | None = None
        # The scrolling list whose rows are being drawn.
        self.inside: Scroll | None = None
        # Whether a control's `point` is being called for the button going down, rather than for a drag.
        self.pressing = False
        self._sound = sound
        self._held: str | None = None
        self._default: str | None = None
        self._visible_scrolls: list[Scroll] = []

    @property
    def focused(self) -> Control | None:
        return self.controls.get(self.focus or "")

    @property
    def editing(self) -> TextEditor | None:
        return self.focused.editor if self.focused else None

    @property
    def dragging(self) -> bool:
        return self._held is not None

    def begin(self) -> None:
        """Starts a frame, forgetting the last one's controls."""
        self.controls = {}
        self._default = None
        self._visible_scrolls = []

    def add(self, control: Control, *, default: bool = False) -> ControlState:
        while not control.key or control.key in self.controls:
            control.key += "'"
        control.inside = self.inside
        self.controls[control.key] = control
        if default and self._default is None:
            self._default = control.key
        hovered = self.pointer is not None and not self.focus_shown and control.contains(*self.pointer)
        return ControlState(
            hovered, self._held == control.key, self.focus_shown and self.focus == control.key
        )

    def add_scroll(self, scroll: Scroll) -> None:
        self._visible_scrolls.append(scroll)

    def end(self) -> None:
        """Ends a frame. A control that is gone gives up the focus."""
        if self.focus not in self.controls:
            self.focus = self._default

    def under(self, x: float, y: float) -> Control | None:
        return next((each for each in reversed(self.controls.values()) if each.contains(x, y)), None)

    def pointer_move(self, x: float, y: float) -> bool:
        self.pointer = x, y
        held = self.controls.get(self._held or "")
        if held and held.point:
            held.point(x, y)
        return self._held is not None

    def pointer_down(self, x: float, y: float) -> bool:
        self.pointer, self.focus_shown = (x, y), False
        control = self.under(x, y)
        self._held = control.key if control else None
        if control and control.point:
            self.pressing = True
            control.point(x, y)
            self.pressing = False
        if control is None or control.focusable:
            self.focus = self._held
        return control is not None

    def pointer_up(self, x: float, y: float) -> bool:
        held, self._held = self._held, None
        control = self.under(x, y)
        if control and control.key == held and control.editor is None:
            self._press(control)
        return held is not None

    def reset(self) -> None:
        """Drops the controls and the focus, before a different set is drawn."""
        self.controls, self.focus, self._held = {}, None, None

    def let_go(self) -> None:
        self._held = self.pointer = None

    def wheel(self, x: float, y: float, amount: float) -> bool:
        for scroll in reversed(self._visible_scrolls):
            if scroll.rect.contains(x, y):
                scroll.to(scroll.offset - amount * 60)
                return True
        return False

    def navigate(self, intent: str) -> bool:
        """Takes a direction, "next", "previous" or "confirm"."""
        choices = [each for each in self.controls.values() if each.focusable]
        current = self.focused
        if not choices:
            return False
        self.focus_shown = True
        if current is None or not current.focusable:
            self._move_focus(choices[-1 if intent == "previous" else 0])
        elif intent == "confirm":
            self._press(current)
        elif intent not in DIRECTIONS:
            self._move_focus(
                choices[(choices.index(current) + (1 if intent == "next" else -1)) % len(choices)]
            )
        elif current.steer is None or not current.steer(intent):
            self._move_focus(_neighbour(current, choices, intent) or current)
        return True

    def _press(self, control: Control) -> None:
        if control.press:
            self._sound("confirm")
            control.press()

    def _move_focus(self, control: Control) -> None:
        if control.key != self.focus:
            self._sound("move")
        self.focus = control.key
        if scroll := control.inside:
            hidden_above = min(0.0, control.rect.y - PEEK - scroll.rect.y)
            hidden_below = max(0.0, control.rect.bottom + PEEK - scroll.rect.bottom)
            scroll.to(scroll.offset + (hidden_above or hidden_below))


def stepping(step: Callable[[int], object]) -> Callable[[str], bool]:
    """A `steer` by which left and right change the value; up and down move the focus on."""

    def steer(direction: str) -> bool:
        if direction in STEPS:
            step(STEPS[direction])
        return direction in STEPS

    return steer


def _neighbour(start: Control, choices: list[Control], direction: str) -> Control | None:
    """The nearest control that way. One in line is preferred, and one in the same list before any other."""
    dx, dy = DIRECTIONS[direction]
    here = start.rect

    def gaps(there: Rect) -> Point:
        across = max(there.x - here.right, here.x - there.right)
        down = max(there.y - here.bottom, here.y - there.bottom)
        return (across, down) if dx else (down, across)

    def ahead(control: Control) -> bool:
        there = control.rect
        hidden = control.inside not in (None, start.inside) and not control.contains(there.cx, there.cy)
        return (
            (there.cx - here.cx) * dx + (there.cy - here.cy) * dy > 1 and gaps(there)[0] > -8 and not hidden
        )

    def distance(control: Control) -> tuple[bool, float]:
        along, aside = gaps(control.rect)
        off_line = abs(control.rect.y - here.y) if dx else abs(control.rect.x - here.x)
        leaves_list = start.inside is not None and control.inside is not start.inside
        return leaves_list, along + 4 * max(0.0, aside + 8) + off_line / 20

    return min(filter(ahead, choices), key=distance, default=None)
