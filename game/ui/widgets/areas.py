"""What every widget is built on: an area that takes input, and a list that scrolls."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from operator import mul
from typing import NamedTuple

from game.ui.canvas import Canvas
from game.ui.layout import SCREEN, Rect
from game.ui.widgets.routing import Control, Routing, Scroll

SCROLLBAR_ROOM = 14
# Rows out of sight at each end, so that the focus has somewhere to go, even past a heading.
SPARE_ROWS = 2


class ControlState(NamedTuple):
    """How to draw a control just now."""

    hovered: bool = False
    held: bool = False
    focused: bool = False


class Areas(Routing):
    """Controls are declared as they are drawn, in the logical screen's coordinates, never under a camera."""

    def __init__(self, canvas: Canvas, sound: Callable[[str], object] = lambda name: None) -> None:
        super().__init__(sound)
        self.canvas = canvas
        self._inside: Scroll | None = None
        self._default: str | None = None

    def begin(self) -> None:
        """Starts a frame, forgetting the last one's controls."""
        self.controls = {}
        self._default = None
        self._visible_scrolls = []

    def modal(self) -> None:
        """What has been drawn so far takes no input: a dialog lies over it."""
        self.begin()
        self.block(SCREEN)

    def block(self, rect: Rect) -> None:
        """Keeps clicks on `rect` from reaching the game below."""
        self.add(Control("", rect, focusable=False))

    def area(
        self,
        rect: Rect,
        key: str,
        on_press: Callable[[], object] | None = None,
        *,
        on_drag: Callable[[float, float], object] | None = None,
        default: bool = False,
    ) -> ControlState:
        """A control that the caller draws. A `default` one takes the focus when no other has it."""
        return self.add(Control(key, rect, press=on_press, point=on_drag), default=default)

    def shortcut(self, rect: Rect, key: str, on_press: Callable[[], object]) -> ControlState:
        """An area for the pointer alone, doing what a key does already."""
        return self.add(Control(key, rect, press=on_press, focusable=False))

    def add(self, control: Control, *, default: bool = False) -> ControlState:
        while not control.key or control.key in self.controls:
            control.key += "'"
        control.inside = self._inside
        self.controls[control.key] = control
        if default and self._default is None:
            self._default = control.key
        hovered = self.pointer is not None and not self.focus_shown and control.contains(*self.pointer)
        return ControlState(
            hovered, self._held == control.key, self.focus_shown and self.focus == control.key
        )

    def end(self) -> None:
        """Ends a frame. A control that is gone gives up the focus."""
        if self.focus not in self.controls:
            self.focus = self._default

    def ring(self, rect: Rect, touch: ControlState, radius: float = 8) -> None:
        """Marks a control that has the focus."""
        if touch.focused:
            self.canvas.rect(rect.inset(-3), self.canvas.theme.text, radius=radius + 3, border=2)

    def rows(
        self,
        rect: Rect,
        count: int,
        height: float | Sequence[float],
        *,
        key: str,
        follow: bool = False,
        focusable: bool = False,
    ) -> Iterator[tuple[int, Rect]]:
        """A scrolling list: `for index, row in ui.rows(...)` gives the rows in sight, clipped to `rect`.

        `height` is every row's, or a list of each one's. Rows may hold controls; a list whose rows hold none
        is `focusable`, so that keys and pad can scroll it. With `follow` it shows its last row until the
        player scrolls away.
        """
        top_of = (
            [0.0, *accumulate(height)].__getitem__ if isinstance(height, Sequence) else partial(mul, height)
        )
        scroll = self._scrolls.setdefault(key, Scroll(rect))
        scroll.rect, scroll.most = rect, max(0.0, top_of(count) - rect.height)
        scroll.to(scroll.most if follow and scroll.at_end else scroll.offset)
        self._visible_scrolls.append(scroll)
        if focusable:
            self.ring(rect, self.add(Control(key, rect, steer=lambda way: _scroll_by_key(scroll, way))))
        width = rect.width - (SCROLLBAR_ROOM if scroll.most else 0)
        first, last = (bisect(range(count), scroll.offset + y, key=top_of) for y in (0, rect.height))
        self._inside = scroll
        try:
            with self.canvas.clip(rect):
                for index in range(max(0, first - 1 - SPARE_ROWS), min(count, last + SPARE_ROWS)):
                    top, bottom = top_of(index), top_of(index + 1)
                    yield index, Rect(rect.x, rect.y + top - scroll.offset, width, bottom - top)
        finally:
            self._inside = None
        if scroll.most:
            self._scrollbar(key, scroll)

    def scroll_to(self, key: str, offset: float) -> None:
        self._scrolls[key] = Scroll(SCREEN, offset, at_end=False)

    def _scrollbar(self, key: str, scroll: Scroll) -> None:
        track, _ = scroll.rect.cut_right(SCROLLBAR_ROOM)
        length = min(track.height - 1, max(28.0, track.height**2 / (track.height + scroll.most)))
        travel = track.height - length

        def drag(x: float, y: float) -> None:
            scroll.to((y - track.y - length / 2) / travel * scroll.most)

        touch = self.add(Control(f"{key} scrollbar", track, point=drag, focusable=False))
        theme = self.canvas.theme
        thumb = Rect(track.right - 6, track.y + travel * scroll.offset / scroll.most, 5, length)
        self.canvas.rect(thumb, theme.muted if touch.hovered or touch.held else theme.line, radius=3)


def _scroll_by_key(scroll: Scroll, direction: str) -> bool:
    before = scroll.offset
    scroll.to(before + {"up": -1, "down": 1}.get(direction, 0) * scroll.rect.height / 3)
    return scroll.offset != before
