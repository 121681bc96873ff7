"""The index of solid things: which walls are near a place, and how far off they are."""

import math
from typing import NamedTuple

import numpy as np

from components import Position, Shape, Team
from components.arena.combat import Solid
from components.core.body import Point
from systems.core.storage.memo import read_only
from systems.core.storage.table import Floats, Ints, Mask
from systems.core.world import World
from systems.geometry.broad_phase import Pairs, joined, ranges
from systems.geometry.vectors import TINY, greatest, lengths

_LEAST_REACH = 20.0
_SHORT_REACH = 32.0
MOST_CELLS_A_SIDE = 1024
_MARGIN = 0.01


class Gaps(NamedTuple):
    """How far points are from walls, below 0 inside them, and the unit vectors that lead away."""

    distance: Floats
    away_x: Floats
    away_y: Floats


@read_only
class Walls:
    """Every wall as an upright box with rounded corners, in order of id. Get it with `walls_of`."""

    def __init__(self, world: World) -> None:
        crowd = world.columns(Solid, Position, Shape)
        shape = crowd[Shape]
        self.ids = crowd.ids
        self.x, self.y = crowd[Position].x, crowd[Position].y
        self.across, self.down, self.radius = shape.width / 2, shape.height / 2, shape.radius
        self.team, self.low = crowd[Team].name, crowd[Solid].low > 0
        self.any_team, self.any_low = bool(self.team.any()), bool(self.low.any())
        self._thickness = 2 * (np.minimum(self.across, self.down) + self.radius)
        self._thinnest = float(self._thickness.min(initial=np.inf))
        self._grids: dict[float, _Grid] = {}

    def __len__(self) -> int:
        return len(self.ids)

    def near(self, x: Floats, y: Floats, reach: Floats) -> Pairs:
        """Pairs of a point's index and a wall's: all within `reach` of each other, and some extra."""
        if not len(self) or not len(x):
            return self.ids[:0], self.ids[:0]
        most = greatest(reach)
        size = _LEAST_REACH if most < _LEAST_REACH else math.ldexp(1.0, math.frexp(most)[1])
        if size <= _SHORT_REACH or (large := reach >= size / 2).all():
            return self._grid(size).pairs(x, y, reach)
        # One boss or fast bullet must not make a whole crowd look far afield.
        parts = []
        for places in (large.nonzero()[0], (~large).nonzero()[0]):
            points, walls = self.near(x[places], y[places], reach[places])
            parts.append((places[points], walls))
        return joined(parts)

    def perhaps_within(self, x: Floats, y: Floats, reach: Floats) -> Mask:
        """A quick first filter: true for each point within `reach` of a wall, and for a few more."""
        grid = self._grid(_LEAST_REACH if greatest(reach) < _LEAST_REACH else _SHORT_REACH)
        return grid.clearances.take(grid.cells_at(x, y), mode="clip") < reach

    def _grid(self, reach: float) -> "_Grid":
        if reach not in self._grids:
            self._grids[reach] = _Grid(self, reach)
        return self._grids[reach]

    def distances(self, walls: Ints, x: Floats, y: Floats) -> Floats:
        """From each point to its wall; 0 or less inside it."""
        out_x = np.maximum(np.abs(x - self.x.take(walls)) - self.across.take(walls), 0.0)
        out_y = np.maximum(np.abs(y - self.y.take(walls)) - self.down.take(walls), 0.0)
        return lengths(out_x, out_y) - self.radius.take(walls)

    def gaps(self, walls: Ints, x: Floats, y: Floats) -> Gaps:
        """`distances`, with the unit vectors that point away from the walls."""
        dx, dy = x - self.x.take(walls), y - self.y.take(walls)
        past_x, past_y = np.abs(dx) - self.across.take(walls), np.abs(dy) - self.down.take(walls)
        out_x, out_y = np.maximum(past_x, 0.0), np.maximum(past_y, 0.0)
        distance = length = lengths(out_x, out_y)
        if np.count_nonzero(inside := length < TINY):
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

    def off_thin_walls(self, x: Floats, y: Floats, spacing: float) -> tuple[Floats, Floats]:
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

    def point_off_thin_walls(self, point: Point, spacing: float) -> Point:
        if self._thinnest >= spacing:
            return point
        x, y = self.off_thin_walls(np.full(1, point[0], float), np.full(1, point[1], float), spacing)
        return float(x[0]), float(y[0])


def walls_of(world: World) -> Walls:
    """The index follows walls that come and go. Whoever moves or reshapes one calls `walls_changed`."""
    return world.index(Walls, Solid)


def walls_changed(world: World) -> None:
    world.drop_indexes(Solid)


class _Grid:
    """For each cell, the walls within `reach` of some point in it, and a distance that none comes within."""

    def __init__(self, walls: Walls, reach: float) -> None:
        across, down = walls.across + walls.radius + reach, walls.down + walls.radius + reach
        left, right, top, bottom = walls.x - across, walls.x + across, walls.y - down, walls.y + down
        extent = max(right.max() - left.min(), bottom.max() - top.min())
        self._cell = max(reach / 2, _SHORT_REACH / 2, float(extent) / MOST_CELLS_A_SIDE)
        # The first and last cells are empty, for the points that lie beyond every wall.
        self._left, self._top = left.min() - 1.5 * self._cell, top.min() - 1.5 * self._cell
        first_column, end_column = self._cells(left, self._left), self._cells(right, self._left) + 1
        first_row, end_row = self._cells(top, self._top), self._cells(bottom, self._top) + 1
        self._columns, self._rows = int(end_column.max()) + 1, int(end_row.max()) + 1
        owner, row = ranges(first_row, end_row)
        run, cells = ranges(
            row * self._columns + first_column[owner], row * self._columns + end_column[owner]
        )
        wall, half = owner[run], self._cell / 2
        self._walls = wall[np.argsort(cells, kind="stable")]
        self._starts = np.bincount(cells + 1, minlength=self._columns * self._rows + 1).cumsum()
        x = self._left + (cells % self._columns + 0.5) * self._cell
        y = self._top + (row[run] + 0.5) * self._cell
        gap_x = np.maximum(np.abs(x - walls.x[wall]) - walls.across[wall] - half, 0.0)
        gap_y = np.maximum(np.abs(y - walls.y[wall]) - walls.down[wall] - half, 0.0)
        gaps = np.floor(lengths(gap_x, gap_y) - walls.radius[wall] - _MARGIN)
        # One byte per cell, so that a large crowd's look-ups stay in the CPU cache.
        most = int(min(reach, np.iinfo(np.int8).max))
        self.clearances = np.full(self._columns * self._rows, most, np.int8)
        np.minimum.at(self.clearances, cells, gaps.clip(-1.0, float(most)).astype(np.int8))

    def _cells(self, values: Floats, origin: float) -> Ints:
        return ((values - origin) / self._cell).astype(np.int64)

    def cells_at(self, x: Floats, y: Floats) -> Ints:
        """A point beyond the grid is near no wall, so any cell will do for it: take these with "clip"."""
        cells: Floats = y - self._top
        cells /= self._cell
        np.floor(cells, out=cells)
        cells *= float(self._columns)
        cells += (x - self._left) / self._cell
        return cells.astype(np.int64)

    def pairs(self, x: Floats, y: Floats, reach: Floats) -> Pairs:
        cells = self.cells_at(x, y)
        points = (self.clearances.take(cells, mode="clip") < reach).nonzero()[0]
        if not len(points):
            return points, points
        cells = cells[points]
        owner, places = ranges(
            self._starts.take(cells, mode="clip"), self._starts[1:].take(cells, mode="clip")
        )
        return points[owner], self._walls[places]
