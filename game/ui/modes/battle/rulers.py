"""Column and row numbers along the field's edges, as the trace gives them."""

import math

from components.battle.field import Battlefield
from game.ui.canvas import Canvas
from game.ui.layout import Camera, Point, Rect

# The room that they take above the field and to its left, in pixels.
RULER_HEIGHT, RULER_WIDTH = 16, 24
_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
_LEAST_SPACING = 30


def draw_rulers(canvas: Canvas, field: Battlefield, camera: Camera, pointer: Point | None) -> None:
    """They stay in sight at any zoom. The column and row under the pointer are picked out."""
    theme, pixels = canvas.theme, field.cell_size * camera.zoom
    shown = Rect(camera.x, camera.y, field.columns * pixels, field.rows * pixels).within(camera.frame)
    step = next((each for each in _STEPS if each * pixels >= _LEAST_SPACING), _STEPS[-1])
    pointed = field.cell_at(*camera.to_level(*pointer)) if pointer and shown.contains(*pointer) else None
    axes = (camera.x, shown.x, shown.right), (camera.y, shown.y, shown.bottom)
    for axis, (origin, low, high) in enumerate(axes):
        first, last = math.ceil((low - origin) / pixels - 0.5), math.floor((high - origin) / pixels - 0.5)
        numbers = list(range(math.ceil(first / step) * step, last + 1, step))
        own = tuple(pointed)[axis] if pointed else None
        if own is not None:
            numbers = [*(each for each in numbers if abs(each - own) * pixels >= _LEAST_SPACING), own]
        for number in numbers:
            at = origin + (number + 0.5) * pixels
            x, y = (shown.x - 5, at) if axis else (at, shown.y - 10)
            color = theme.accent if number == own else theme.muted
            canvas.text(
                str(number), x, y, size=theme.caption, color=color, align="right" if axis else "center"
            )
