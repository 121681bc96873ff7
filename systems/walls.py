"""The index of solid things: which walls are near a place, and how far off they are."""

import math
from typing import NamedTuple

import numpy as np

from components import Position, Shape, Team
from components.combat import Solid
from systems.broad_phase import Pairs, joined, ranges
from systems.storage.table import Floats, Ints, Mask
from systems.vectors import TINY, lengths
from systems.world import World

_LEAST_REACH = 20.0
_SHORT_REACH = 32.0
_MOST_CELLS_A_SIDE = 1024
_MARGIN = 0.01


class Gaps(NamedTuple):
    """How far points are from walls, below 0 inside them, and the unit vectors that lead away."""

    distance: Floats
    away_x: Floats
    away_y: Floats


class Walls:
    """Every wall as an upright box with rounded corners, in order of id. Get it with `walls_of`."""

    def __init__(self, world: World) -> None:
        crowd = world.columns(Solid, Position, Shape)
        shape = crowd[Shape]
        self.ids = crowd.ids
        self.x, self.y = crowd[Position].x, crowd[Position].y
        self.across, self.down, self.radius = shape.width / 2, shape.height / 2, shape.radius
        self.team, self.low = crowd[Team].name, crowd[Solid].low > 0
        self._thickness = 2 * (np.minimum(self.across, self.down) + self.radius)
        self._thinnest = float(self._thickness.min(initial=np.inf))
        self._grids: dict[float, _Grid] = {}

    def __len__(self) -> int:
        return len(self.ids)

    def near(self, x: Floats, y: Floats, reach: Floats) -> Pairs:
        """Places of points beside places of walls: every pair within `reach` of each other, and some more."""
        if not len(self) or not len(x):
            return self.ids[:0], self.ids[:0]
        most = float(reach.max())
        size = _LEAST_REACH if most < _LEAST_REACH else math.ldexp(1.0, math.frexp(most)[1])
        if size <= _SHORT_REACH or (large := reach >= size / 2).all():
            if size not in self._grids:
                self._grids[size] = _Grid(self, size)
            return self._grids[size].pairs(x, y)
        # One boss or fast bullet must not make a whole crowd look far afield.
        parts = []
        for places in (large.nonzero()[0], (~large).nonzero()[0]):
            points, walls = self.near(x[places], y[places], reach[places])
            parts.append((places[points], walls))
        return joined(parts)

    def distances(self, walls: Ints, x: Floats, y: Floats) -> Floats:
        """From each point to its wall; 0 or less inside it."""
        out_x = np.maximum(np.abs(x - self.x.take(walls)) - self.across.take(walls), 0.0)
        out_y = np.maximum(np.abs(y - self.y.take(walls)) - self.down.take(walls), 0.0)
        return lengths(out_x, out_y) - self.radius.take(walls)

    def gaps(self, walls: Ints, x: Floats, y: Floats) -> Gaps:
        """`distances`, with the way out."""
        dx, dy = x - self.x.take(walls), y - self.y.take(walls)
        past_x, past_y = np.abs(dx) - self.across.take(walls), np.abs(dy) - self.down.take(walls)
        out_x, out_y = np.maximum(past_x, 0.0), np.maximum(past_y, 0.0)
        distance = length = lengths(out_x, out_y)
        if (inside := length < TINY).any():
            sideways = past_x >= past_y
            out_x, out_y = np.where(inside, sideways, out_x), np.where(inside, ~sideways, out_y)
            distance = np.where(inside, np.maximum(past_x, past_y), length)
            length = np.where(inside, 1.0, length)
        return Gaps(
            distance - self.radius.take(walls),
            np.copysign(out_x / length, dx),
            np.copysign(out_y / length, dy),
        )

    def cover(self, x: Floats, y: Floats, radius: Floats | float, climbs: Mask | bool = False) -> Mask:
        """Which of these circles overlap a wall. Low walls do not count for one that `climbs`."""
        reach = np.zeros(len(x)) + radius
        points, walls = self.near(x, y, reach)
        if not len(points):
            return np.zeros(len(x), np.bool_)
        if np.count_nonzero(climbs):
            counts = ~(self.low[walls] & np.broadcast_to(climbs, x.shape)[points])
            points, walls = points[counts], walls[counts]
        covered = np.zeros(len(x), np.bool_)
        covered[points[self.distances(walls, x[points], y[points]) < reach[points]]] = True
        return covered

    def off_the_thin(self, x: Floats, y: Floats, spacing: float) -> tuple[Floats, Floats]:
        """These points, each moved to half a spacing from the walls that are thinner than a spacing.

        Such a wall can pass between the nodes of a grid, so a point's nearest node may lie beyond it.
        """
        if self._thinnest >= spacing:
            return x, y
        x, y, room = x.copy(), y.copy(), spacing / 2 + _MARGIN
        points, walls = self.near(x, y, np.full(len(x), room))
        thin = self._thickness.take(walls) < spacing
        points, walls = points[thin], walls[thin]
        # Twice, for a corner.
        for _ in range(2):
            distance, away_x, away_y = self.gaps(walls, x[points], y[points])
            close = ((distance > 0) & (distance < room - TINY)).nonzero()[0]
            if not len(close):
                break
            close = close[np.argsort(distance[close], kind="stable")]
            nearest = close[np.unique(points[close], return_index=True)[1]]
            x[points[nearest]] += (away_x * (room - distance))[nearest]
            y[points[nearest]] += (away_y * (room - distance))[nearest]
        return x, y


def walls_of(world: World) -> Walls:
    """The index follows walls that come and go. Whoever moves or reshapes one calls `walls_changed`."""
    return world.index(Walls, Solid)


def walls_changed(world: World) -> None:
    world.drop_index(Walls)


class _Grid:
    """For each cell, the walls within `reach` of some point in it."""

    def __init__(self, walls: Walls, reach: float) -> None:
        across, down = walls.across + walls.radius + reach, walls.down + walls.radius + reach
        left, right, top, bottom = walls.x - across, walls.x + across, walls.y - down, walls.y + down
        extent = max(right.max() - left.min(), bottom.max() - top.min())
        self._cell = max(reach / 2, _SHORT_REACH / 2, float(extent) / _MOST_CELLS_A_SIDE)
        # A border of empty cells catches the points that lie beyond every wall.
        self._left, self._top = left.min() - 1.5 * self._cell, top.min() - 1.5 * self._cell
        first_column, end_column = self._cells(left, self._left), self._cells(right, self._left) + 1
        first_row, end_row = self._cells(top, self._top), self._cells(bottom, self._top) + 1
        self._columns, self._rows = int(end_column.max()) + 1, int(end_row.max()) + 1
        owner, row = ranges(first_row, end_row)
        run, cells = ranges(
            row * self._columns + first_column[owner], row * self._columns + end_column[owner]
        )
        self._walls = owner[run][np.argsort(cells, kind="stable")]
        self._counts = np.bincount(cells, minlength=self._columns * self._rows)
        self._ends = self._counts.cumsum()
        self._filled = self._counts > 0

    def _cells(self, values: Floats, origin: float) -> Ints:
        return ((values - origin) / self._cell).astype(np.int64)

    def pairs(self, x: Floats, y: Floats) -> Pairs:
        column = np.minimum(np.maximum(self._cells(x, self._left), 0), self._columns - 1)
        row = np.minimum(np.maximum(self._cells(y, self._top), 0), self._rows - 1)
        cells = row * self._columns + column
        points = self._filled.take(cells).nonzero()[0]
        if not len(points):
            return points, points
        cells = cells.take(points)
        ends = self._ends.take(cells)
        owner, places = ranges(ends - self._counts.take(cells), ends)
        return points.take(owner), self._walls.take(places)
