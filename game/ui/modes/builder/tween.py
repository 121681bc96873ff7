"""Turns, flips and snaps happen at once in the game. On screen, the piece takes a moment to catch up."""

import math
from dataclasses import dataclass

import numpy as np

from components.core.body import Point, Position
from game.ui.modes.builder.piece_shapes import ANGLE, HEIGHT, WIDTH, Boxes, X, turn

_CATCH_UP_RATE = 26


@dataclass(slots=True)
class Tween:
    """How far a piece is drawn from its true place and angle. It decays to zero."""

    # From the piece's position, so that it keeps up with a drag.
    pivot: Point = (0.0, 0.0)
    degrees: float = 0.0
    # At 1 the piece is still drawn as its mirror image.
    flip: float = 0.0
    shift: Point = (0.0, 0.0)

    def fade(self, seconds: float) -> bool:
        """Decays the offset, and returns whether it is still visible."""
        kept = math.exp(-_CATCH_UP_RATE * seconds)
        self.degrees, self.flip = self.degrees * kept, self.flip * kept
        self.shift = self.shift[0] * kept, self.shift[1] * kept
        return max(abs(self.degrees), self.flip * 50, *map(abs, self.shift)) > 0.4

    def apply(self, boxes: Boxes, position: Position) -> None:
        pivot = position.x + self.pivot[0], position.y + self.pivot[1]
        boxes[:, :2] -= pivot
        if self.flip:
            across = 1 - 2 * self.flip
            upright = round(boxes[0, ANGLE] / 90) % 2
            boxes[:, X] *= across
            boxes[:, HEIGHT if upright else WIDTH] *= max(abs(across), 0.1)
            boxes[:, ANGLE] *= math.copysign(1, across)
        turn(boxes, self.degrees)
        boxes[:, :2] += np.add(pivot, self.shift)
