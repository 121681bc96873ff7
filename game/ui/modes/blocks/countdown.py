"""The short count before a race."""

import math

from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.layout import Rect
from game.ui.theme import faded

READY_SECONDS = 1.5
_BEATS = 3


class Countdown:
    def __init__(self, context: Context, *, wanted: bool) -> None:
        self._context = context
        self._seconds = READY_SECONDS if wanted else 0.0
        self._sounded = 0

    @property
    def beat(self) -> int:
        """3, 2, 1, and 0 once it is over."""
        return max(0, math.ceil(_BEATS * self._seconds / READY_SECONDS))

    def skip(self) -> None:
        self._seconds = self._sounded = 0

    def follow(self, seconds: float) -> None:
        """Shows a count that the game itself keeps."""
        self._seconds = seconds

    def update(self, seconds: float) -> bool:
        """Says whether the count has just run out."""
        self._seconds -= seconds
        if self.beat == self._sounded:
            return False
        self._sounded = self.beat
        self._context.sound("countdown" if self.beat else "go")
        return not self.beat

    def draw(self, canvas: Canvas, well: Rect) -> None:
        if self.beat:
            theme = canvas.theme
            canvas.circle(well.cx, well.cy, 52, faded(theme.surface, 0.92))
            canvas.circle(well.cx, well.cy, 52, theme.accent, border=3)
            canvas.text(str(self.beat), well.cx, well.cy, size=theme.display, bold=True, align="center")
