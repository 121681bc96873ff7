"""Boxes to type in, of one line or several."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass
from math import floor, inf

from game.ui.canvas import LINE_HEIGHT, Canvas
from game.ui.layout import Rect
from game.ui.render.fonts import LONGEST_LINE
from game.ui.theme import Color, faded
from game.ui.widgets.editing import TextEditor
from game.ui.widgets.routing import Control, Routing, stepping


@dataclass(slots=True)
class _Typing:
    """What the field with the focus keeps between frames."""

    key: str
    editor: TextEditor
    # How far it is scrolled: in font sizes, and in lines.
    left: float = 0.0
    top: int = 0
    # Where the pointer's button went down, while it is down.
    pressed_at: int | None = None


class TextFields:
    """A field starts with all its text selected, unless it has several lines and was clicked."""

    def __init__(self, canvas: Canvas, routing: Routing) -> None:
        self._canvas, self._routing = canvas, routing
        self._typing: _Typing | None = None

    def field(
        self,
        rect: Rect,
        key: str,
        text: str,
        on_change: Callable[[str], object],
        *,
        error: str = "",
        error_width: float = 300,
        on_submit: Callable[[], object] | None = None,
        limit: int = 40,
        default: bool = False,
        multiline: bool = False,
        mono: bool = False,
        size: float | None = None,
        color: Color | None = None,
        placeholder: str = "",
    ) -> None:
        """`error` is shown to its right, if it has an `error_width`. On a pad, left and right count."""
        canvas, theme, routing = self._canvas, self._canvas.theme, self._routing
        size, active = size or theme.body, routing.focus == key
        step = size * LINE_HEIGHT
        room = rect.inset(min(size * 0.6, rect.width / 8), 5 if multiline else (rect.height - step) / 2)
        typing = self._typing if active and self._typing and self._typing.key == key else None
        if typing is None:
            wrap = room.width / size if multiline else inf
            typing = _Typing(key, TextEditor(text, on_change, limit, "mono" if mono else "regular", wrap))
            typing.editor.select_all()
        if active or (self._typing and self._typing.key == key):
            self._typing = typing if active else None
        editor = typing.editor
        editor.on_change = on_change
        editor.show(text)

        def point(x: float, y: float) -> None:
            at = editor.index_at((x - room.x) / size + typing.left, floor((y - room.y) / step) + typing.top)
            self._point(typing, at, takes_all=not (multiline or routing.focus == key))

        control = Control(key, rect, on_submit, point=point, steer=stepping(editor.count), editor=editor)
        touch = routing.add(control, default=default)
        outline = theme.accent if active else theme.faint if touch.hovered else theme.line
        radius = min(8, rect.height / 5)
        canvas.rect(rect, theme.sunken, radius=radius)
        canvas.rect(
            rect, theme.danger if error else outline, radius=radius, border=2 if active or error else 1
        )
        with canvas.clip(room.inset(-3)):
            if not text:
                canvas.text(placeholder, room.x, room.y + step / 2, size=size, color=theme.faint)
            self._draw_text(typing, room, size, color, active)
        if error and error_width:
            self._draw_error(error, Rect(rect.right + 12, rect.y, error_width, rect.height))

    def _point(self, typing: _Typing, at: int, *, takes_all: bool) -> None:
        """A click puts the caret, a second one there selects the word, and a drag selects."""
        editor, again = typing.editor, self._routing.focus == typing.key
        self._typing = typing
        if self._routing.pressing:
            typing.pressed_at = at
            if again and editor.span == (at, at):
                editor.select_word()
            elif not takes_all:
                editor.anchor = editor.caret = at
        elif typing.pressed_at is not None and (at != typing.pressed_at or editor.anchor == at):
            editor.anchor, editor.caret = typing.pressed_at, at

    def _draw_text(self, typing: _Typing, room: Rect, size: float, color: Color | None, active: bool) -> None:
        canvas, editor, step = self._canvas, typing.editor, size * LINE_HEIGHT
        rows, (start, end) = max(1, int(room.height / step + 0.2)), editor.span
        caret = editor.lines[editor.row].x_of(editor.caret)
        if active:
            typing.top = min(max(typing.top, editor.row - rows + 1), editor.row)
        if active and not editor.multiline:
            width = room.width / size
            typing.left = max(0.0, caret - width, min(typing.left, caret, editor.lines[0].edges[-1] - width))
        x = room.x - typing.left * size
        for row, line in enumerate(editor.lines[typing.top : typing.top + rows]):
            y = room.y + row * step
            if active and start < end:
                left, right = line.x_of(start) * size, line.x_of(end) * size
                canvas.rect(Rect(x + left, y, right - left, step), faded(canvas.theme.accent, 0.35))
            elif active and row + typing.top == editor.row:
                canvas.rect(Rect(x + caret * size - 0.5, y, 1.5, step), canvas.theme.accent)
            # The canvas draws only so much of a line.
            first = max(0, bisect(line.edges, typing.left) - 1) if len(line.text) > LONGEST_LINE else 0
            left, mono = x + line.edges[first] * size, editor.face == "mono"
            canvas.text(line.text[first:], left, y + step / 2, size=size, color=color, mono=mono)

    def _draw_error(self, error: str, rect: Rect) -> None:
        canvas, theme = self._canvas, self._canvas.theme
        canvas.icon("warning", rect.x + 8, rect.cy, 16, theme.danger)
        height = min(2, len(canvas.wrap(error, rect.width - 24, theme.small))) * theme.small * 1.4
        room = Rect(rect.x + 24, rect.cy - height / 2, rect.width - 24, height)
        canvas.paragraph(error, room, size=theme.small, color=theme.danger)
