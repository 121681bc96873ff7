"""Floating text that rises and fades, such as points scored."""

from collections import deque
from dataclasses import dataclass

from game.ui.canvas import Canvas
from game.ui.theme import BLACK, Color, faded

MAX_CALLOUTS = 24
# In heights of its own text.
RISE = 1.6


@dataclass(slots=True)
class Callout:
    text: str
    x: float
    y: float
    color: Color
    size: float
    life: float
    age: float = 0


class Callouts:
    def __init__(self) -> None:
        self._shown: deque[Callout] = deque(maxlen=MAX_CALLOUTS)

    def __len__(self) -> int:
        return len(self._shown)

    def clear(self) -> None:
        self._shown.clear()

    def add(self, callout: Callout) -> None:
        self._shown.append(callout)

    def update(self, seconds: float) -> None:
        for callout in self._shown:
            callout.age += seconds
        self._shown = deque((each for each in self._shown if each.age < each.life), MAX_CALLOUTS)

    def draw(self, canvas: Canvas, still: bool) -> None:
        for each in self._shown:
            left = 1 - each.age / each.life
            y = each.y if still else each.y - RISE * each.size * (1 - left**3)
            # A shadow keeps the words legible over a crowd.
            for offset, color in ((each.size / 12, BLACK), (0, each.color)):
                color = faded(color, left * 3)
                canvas.text(
                    each.text,
                    each.x + offset,
                    y + offset,
                    size=each.size,
                    color=color,
                    align="center",
                    bold=True,
                )
