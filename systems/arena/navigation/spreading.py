"""Keeps a crowd from stacking up. It uses counts and centres on a grid, so it is O(n), not O(n²)."""

import math

import numpy as np

from components import Position, Shape, Velocity
from components.arena.behaviour import Spread
from systems.core.storage.crowd import Crowd
from systems.core.storage.table import Floats, Ints
from systems.core.system import System
from systems.geometry.vectors import TINY, at_least, body_radii, greatest, least, lengths

# A cell is this many mean radii wide: about the room that one body needs.
_CELL_RADII = 2.2
# Beyond this many, a power of two, far cells share a count. That costs a body a rare needless nudge.
_MOST_CELLS = 1 << 16
_HARDEST = 2.0
# A tiny offset that depends on the id, to separate bodies on exactly the same spot.
_LEAN = 4e-5
_LEANS_X = ((np.arange(1024) * 633 & 1023) - 511.5) * _LEAN
_LEANS_Y = ((np.arange(2048) * 1547 & 2047) - 1023.5) * (_LEAN / 2)
# Slows a body by this share for each one in the cell ahead, so that a crowd queues instead of squashing.
_BRAKE = 0.3
# Speed factors, indexed by the number of bodies in a body's cell and the one ahead. The last is 0.
_PACES = np.maximum(1 - _BRAKE * np.maximum(np.arange(3 + math.ceil(1 / _BRAKE)) - 2, 0), 0.0)


class Spreading(System):
    """Bodies that share a cell step apart and toward emptier cells, and slow down behind full ones."""

    def process(self) -> None:
        crowd = self.world.columns(Spread, Position, Velocity, Shape)
        if len(crowd) < 2:
            return
        cell = _CELL_RADII * max(float(np.add.reduce(np.rint(body_radii(crowd)))) / len(crowd), 2.0)
        # The grid shifts from tick to tick, so that no line of it hides two bodies from each other.
        x = _on_grid(crowd[Position].x / cell, shifted=self.world.tick & 1)
        y = _on_grid(crowd[Position].y / cell, shifted=self.world.tick & 2)
        column, row = x.astype(np.int64), y.astype(np.int64)
        width = int(greatest(x)) + 2
        cells = row * width + column
        size = cells.item(cells.argmax()) + width + 2
        if size > _MOST_CELLS:
            width %= _MOST_CELLS // 4
            cells, size = (cells & _MOST_CELLS - 1) + (width + 1), _MOST_CELLS + 2 * width + 2
        counts = np.bincount(cells, minlength=size)
        velocity, company = crowd[Velocity], counts.take(cells)
        vx, vy = velocity.x, velocity.y
        pace = _PACES.take(counts.take(cells + _steps_ahead(vx, vy, width)) + company, mode="clip")
        vx, vy = vx * pace, vy * pace
        if len(sharing := (company > 1).nonzero()[0]):
            x, y = x[sharing], y[sharing]
            offsets = x - np.floor(x), y - np.floor(y)
            push_x, push_y = _pushes(crowd.where(sharing), *offsets, cells[sharing], counts, width)
            vx[sharing] += push_x
            vy[sharing] += push_y
        velocity.x, velocity.y = vx, vy


def _on_grid(places: Floats, shifted: int) -> Floats:
    """Moves places, which are in cells, to leave two empty cells before the first."""
    places -= math.floor(least(places))
    places += 2
    if shifted:
        places += 0.5
    return places


def _steps_ahead(vx: Floats, vy: Floats, width: int) -> Ints:
    """From each body's cell to the one that it most nearly heads for."""
    sideways = np.abs(vx) > np.abs(vy)
    forward = (sideways & (vx > 0)) | (~sideways & (vy > 0))
    return np.array((-width, width, -1, 1)).take(sideways.view(np.int8) * 2 + forward)


def _pushes(
    crowd: Crowd, x: Floats, y: Floats, cells: Ints, counts: Ints, width: int
) -> tuple[Floats, Floats]:
    """For bodies that share a cell, at `x` and `y` within it."""
    around = np.add.outer((0, -1, 1, -width, width), cells)
    company, left, right, above, below = counts.take(around).astype(np.float64)
    push_x = _off_centre(x, cells, company) + _LEANS_X.take(crowd.ids & 1023)
    push_y = _off_centre(y, cells, company) + _LEANS_Y.take(crowd.ids & 2047)
    apart = 1 / at_least(lengths(push_x, push_y), TINY)
    force = np.minimum(company - 1, _HARDEST) * crowd[Spread].speed
    return (
        (push_x * apart + (left - right) / (left + right + 1)) * force,
        (push_y * apart + (above - below) / (above + below + 1)) * force,
    )


def _off_centre(offsets: Floats, cells: Ints, company: Floats) -> Floats:
    """How far each is from the middle of those in its cell."""
    return offsets - np.bincount(cells, offsets).take(cells) / company
