"""Large faint pieces that drift down behind everything."""

from collections.abc import Sequence

import numpy as np

from game.ui.canvas import Canvas
from game.ui.layout import STAGE
from game.ui.theme import Color, faded
from systems.blocks.polyomino import Polyomino

_PIECES = 12
_MARGIN = 160


class DriftingPieces:
    def __init__(self, kinds: Sequence[Polyomino]) -> None:
        # Seeded, so that a screenshot comes out the same each time.
        random = np.random.default_rng(4)
        minos = []
        for index in range(_PIECES):
            kind, size = kinds[index % len(kinds)], random.uniform(26, 58)
            x, y = (
                (index + 0.5) * STAGE.width / _PIECES,
                (index * 5 % _PIECES) * (STAGE.height + 2 * _MARGIN) / _PIECES,
            )
            angle, spin = random.uniform(0, 360), random.uniform(-3, 3)
            minos += [(x, y, size, angle, spin, *offset) for offset in kind.shape.minos]
        self._minos = np.array(minos).T

    def draw(self, canvas: Canvas, clock: float, color: Color) -> None:
        x, y, size, angle, spin, across, down = self._minos
        angle = angle + spin * clock
        y = (y + size * clock / 6) % (STAGE.height + 2 * _MARGIN) - _MARGIN
        cos, sin = np.cos(np.radians(angle)) * size, np.sin(np.radians(angle)) * size
        x, y = x + across * cos + down * sin, y + down * cos - across * sin
        canvas.rects(x, y, size * 0.92, size * 0.92, faded(color, 0.035), angle=angle, radius=size / 8)
