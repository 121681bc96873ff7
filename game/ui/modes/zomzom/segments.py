"""Seven-segment displays."""

from functools import lru_cache

import numpy as np

from game.ui.canvas import Canvas
from game.ui.layout import Rect
from game.ui.theme import Color, mix

DIGIT_WIDTH, DIGIT_HEIGHT = 24, 34
_PADDING = 5
_THICKNESS = 4
# The lit segments of each character, lettered clockwise from the top with g in the middle.
_LIT = dict(
    zip(
        "0123456789- ",
        ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg", "g", ""],
        strict=True,
    )
)
# Each segment's centre from the digit's, and its width and height.
_ACROSS, _UPRIGHT = (11, _THICKNESS), (_THICKNESS, 11)
SEGMENTS = {
    "a": (0, -13, *_ACROSS),
    "b": (7, -6.5, *_UPRIGHT),
    "c": (7, 6.5, *_UPRIGHT),
    "d": (0, 13, *_ACROSS),
    "e": (-7, 6.5, *_UPRIGHT),
    "f": (-7, -6.5, *_UPRIGHT),
    "g": (0, 0, *_ACROSS),
}


def display_rect(x: float, y: float, digits: int) -> Rect:
    return Rect(x, y, digits * DIGIT_WIDTH + 2 * _PADDING, DIGIT_HEIGHT + 6)


def digit_centre(display: Rect, place: int) -> tuple[float, float]:
    return display.x + _PADDING + (place + 0.5) * DIGIT_WIDTH, display.cy


def draw_display(canvas: Canvas, display: Rect, number: int, color: Color) -> None:
    """A number too long for the display shows as the nearest that fits."""
    digits = round((display.width - 2 * _PADDING) / DIGIT_WIDTH)
    number = max(min(number, 10**digits - 1), 1 - 10 ** (digits - 1))
    dark = canvas.theme.sunken
    canvas.rect(display, dark, radius=6)
    x, y, width, height, lit = _layout(display, f"{number:{digits}}")
    canvas.rects(x, y, width, height, np.where(lit[:, None], color, mix(dark, color, 0.11)), radius=1.8)


@lru_cache(maxsize=32)
def _layout(display: Rect, text: str) -> np.ndarray[tuple[int, int], np.dtype[np.float64]]:
    rows = [
        (centre[0] + dx, centre[1] + dy, width, height, segment in _LIT[character])
        for place, character in enumerate(text)
        for centre in [digit_centre(display, place)]
        for segment, (dx, dy, width, height) in SEGMENTS.items()
    ]
    return np.array(rows).T
