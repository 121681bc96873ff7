"""Crowds spread out, by counts and centres on a grid: nothing here costs a pair of bodies."""

import numpy as np

from components import Position, Shape, Velocity
from components.behaviour import Spread
from systems.storage.crowd import Crowd
from systems.storage.table import Floats, Ints
from systems.system import System
from systems.vectors import TINY, body_radii, lengths

# A cell is this many mean radii wide: about the room that one body needs.
_CELL_RADII = 2.2
# Beyond this many, a power of two, far cells share a count. That costs a body a rare needless nudge.
_MOST_CELLS = 1 << 16
_HARDEST = 2.0
_LEAN = 4e-5
# Slows a body by this share for each one in the cell ahead, so that a crowd queues instead of squashing.
_BRAKE = 0.3


class Spreading(System):
    """Bodies that share a cell step apart and toward emptier cells, and slow down behind full ones."""

    def process(self) -> None:
        crowd = self.world.columns(Spread, Position, Velocity, Shape)
        if len(crowd) < 2:
            return
        cell = _CELL_RADII * max(float(np.rint(body_radii(crowd)).mean()), 2.0)
        x, y = crowd[Position].x / cell, crowd[Position].y / cell
        # The grid shifts from tick to tick, so that no line of it hides two bodies from each other.
        phase = self.world.tick % 4
        x, y = x - np.floor(x.min()) + 2 + (phase & 1) / 2, y - np.floor(y.min()) + 2 + (phase >> 1) / 2
        column, row = x.astype(np.int64), y.astype(np.int64)
        width = int(column.max()) + 2
        cells = row * width + column
        size = int(cells.max()) + width + 2
        if size > _MOST_CELLS:
            width %= _MOST_CELLS // 4
            cells, size = (cells & _MOST_CELLS - 1) + width + 1, _MOST_CELLS + 2 * width + 2
        counts = np.bincount(cells, minlength=size)
        velocity, company = crowd[Velocity], counts.take(cells)
        vx, vy = velocity.x, velocity.y
        sideways = np.abs(vx) > np.abs(vy)
        step = sideways * (2 * (vx > 0) - 1) + ~sideways * (2 * width * (vy > 0) - width)
        pace = np.maximum(1 - _BRAKE * np.maximum(counts.take(cells + step) + company - 2, 0), 0.0)
        vx, vy = vx * pace, vy * pace
        if len(sharing := (company > 1).nonzero()[0]):
            x, y, cells = (
                x.take(sharing) - column.take(sharing),
                y.take(sharing) - row.take(sharing),
                cells.take(sharing),
            )
            push_x, push_y = _pushes(crowd.where(sharing), x, y, cells, counts, width)
            vx[sharing] += push_x
            vy[sharing] += push_y
        velocity.x, velocity.y = vx, vy


def _pushes(
    crowd: Crowd, x: Floats, y: Floats, cells: Ints, counts: Ints, width: int
) -> tuple[Floats, Floats]:
    """For bodies that share a cell, at `x` and `y` within it."""
    company, left, right, above, below = (
        counts.take(cells + offset).astype(np.float64) for offset in (0, -1, 1, -width, width)
    )
    # Each body leans its own way a little, which parts those on the very same spot.
    push_x = _off_centre(x, cells, company) + ((crowd.ids * 633 & 1023) - 511.5) * _LEAN
    push_y = _off_centre(y, cells, company) + ((crowd.ids * 1547 & 2047) - 1023.5) * (_LEAN / 2)
    apart = 1 / np.maximum(lengths(push_x, push_y), TINY)
    force = np.minimum(company - 1, _HARDEST) * crowd[Spread].speed
    return (
        (push_x * apart + (left - right) / (left + right + 1)) * force,
        (push_y * apart + (above - below) / (above + below + 1)) * force,
    )


def _off_centre(offsets: Floats, cells: Ints, company: Floats) -> Floats:
    """How far each is from the middle of those in its cell."""
    return offsets - np.bincount(cells, offsets).take(cells) / company
