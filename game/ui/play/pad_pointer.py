"""A pointer that a stick moves, so that a pad can play the modes that are made for a mouse."""

from __future__ import annotations

import math

from game.ui.canvas import Canvas
from game.ui.layout import SCREEN, STAGE, Point

PIXELS_PER_SECOND = 900


def pushed(pointer: Point | None, push: Point, seconds: float) -> Point:
    """Speed grows with the square of the push, so that a light one is precise."""
    x, y = pointer or (STAGE.cx, STAGE.cy)
    reach = math.hypot(*push) * PIXELS_PER_SECOND * seconds
    return min(SCREEN.right - 1, max(0, x + push[0] * reach)), min(
        SCREEN.bottom - 1, max(0, y + push[1] * reach)
    )


def draw_pointer(canvas: Canvas, x: float, y: float) -> None:
    canvas.circle(x, y, 13, canvas.theme.ink, border=6)
    canvas.circle(x, y, 11.5, canvas.theme.text, border=3)
    canvas.circle(x, y, 2, canvas.theme.text)
