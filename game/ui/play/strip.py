"""The strip along the bottom of the screen that shows the controls."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.ui.canvas import Canvas
from game.ui.layout import MARGIN, STRIP
from game.ui.widgets import Widgets

SMALLEST = 0.72


class KeyHint(NamedTuple):
    """Key caps and their meaning. With `on_press` it can be clicked too; one that is `lit` stands out."""

    keys: Sequence[str]
    words: str
    on_press: Callable[[], object] | None = None
    lit: bool = False


def draw_strip(canvas: Canvas, ui: Widgets, left: Sequence[KeyHint], right: Sequence[KeyHint] = ()) -> None:
    """Shrinks to fit. If that is not enough, the last of `left` are left out."""
    theme = canvas.theme
    canvas.rect(STRIP, theme.sunken)
    ui.block(STRIP)
    room = STRIP.width - 2 * MARGIN
    wanted = sum(_width(canvas, hint, 1) for hint in (*left, *right))
    zoom = max(SMALLEST / theme.text_scale, min(1.0, (room - 1) / max(wanted, 1)))
    end = (
        STRIP.right - MARGIN + theme.caption * 1.4 * zoom - sum(_width(canvas, hint, zoom) for hint in right)
    )
    x = end
    for hint in right:
        x += _draw_hint(canvas, ui, hint, x, zoom)
    x = MARGIN
    for hint in left:
        if x + _width(canvas, hint, zoom) <= end:
            x += _draw_hint(canvas, ui, hint, x, zoom)


def _width(canvas: Canvas, hint: KeyHint, zoom: float) -> float:
    size = canvas.theme.caption * zoom
    caps = sum(canvas.keycap_width(key, size) + size / 4 for key in hint.keys)
    return caps + canvas.measure(hint.words, size * 1.08) + size * 1.65


def _draw_hint(canvas: Canvas, ui: Widgets, hint: KeyHint, x: float, zoom: float) -> float:
    theme, size, width = canvas.theme, canvas.theme.caption * zoom, _width(canvas, hint, zoom)
    hovered = False
    if hint.on_press:
        area = STRIP._replace(x=x - size / 2, width=width)
        hovered = ui.shortcut(area, f"strip {hint.words}", hint.on_press).hovered
    for key in hint.keys:
        x += canvas.keycap(key, x, STRIP.cy, size, color=theme.accent if hint.lit else None) + size / 4
    canvas.text(
        hint.words,
        x + size / 4,
        STRIP.cy,
        size=size * 1.08,
        color=theme.accent if hint.lit else theme.text if hovered else theme.muted,
    )
    return width
