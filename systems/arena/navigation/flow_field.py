"""The cheapest way to one place from everywhere, worked out on a grid of nodes."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from components.arena.roles import Arena
from components.core.body import Point
from systems.arena.navigation.distance_field import totals_to
from systems.arena.navigation.walls import Walls
from systems.core.storage.table import Floats, Ints, Mask
from systems.geometry.broad_phase import ranges
from systems.geometry.vectors import clamped

# What entering a node costs, in steps over open ground.
SQUEEZE = 200
SHUT = 10_000_000
_WIDEST_SPACING = 24.0
# Nodes from the goal to the field's edge. Farther chasers head straight until they are inside.
_MOST_NODES = 192
_SLACK = 1e-6

Steps = NDArray[np.int8]
# A waypoint is stored in one byte, as one of the 4 by 4 nodes around a square. This code means none.
_IN_VIEW = 16
_ACROSS = np.array([code % 4 - 1 for code in range(_IN_VIEW)] + [np.nan])
_DOWN = np.array([code // 4 - 1 for code in range(_IN_VIEW)] + [np.nan])


def node_spacing(arena: Arena) -> float:
    """A whole fraction of the arena's cell, so that a node lies in the middle of every corridor."""
    return max(arena.cell_size, 16.0) / (2 * math.ceil(max(arena.cell_size, 16.0) / (2 * _WIDEST_SPACING)))


def ground_costs(arena: Arena, walls: Walls, prices: Floats, girth: float) -> Ints:
    """What entering each node costs a body of radius `girth`, by row and column.

    Args:
        prices: The cost of breaking each wall, in pixels of walking. Infinite if it cannot be broken.
    """
    spacing = node_spacing(arena)
    costs = np.ones((math.ceil(arena.height / spacing) + 1, math.ceil(arena.width / spacing) + 1), np.int64)
    holds = np.isinf(prices)
    thickness = 2 * (np.minimum(walls.across, walls.down) + walls.radius) + spacing
    tolls = np.where(holds, SHUT, np.minimum(np.ceil(prices / thickness), SHUT // 100) + 1).astype(np.int64)
    # Half a spacing about each wall makes sure that even the thinnest covers a line of nodes.
    for margin, toll in ((max(girth, spacing / 2), np.where(holds, SQUEEZE, 1)), (spacing / 2, tolls)):
        rows = _span(walls.y, walls.down + walls.radius + margin, spacing, costs.shape[0])
        first, end = _span(walls.x, walls.across + walls.radius + margin, spacing, costs.shape[1])
        wall, row = ranges(*rows)
        run, column = ranges(first[wall], end[wall])
        np.maximum.at(costs, (row[run], column), toll[wall[run]] * (prices[wall[run]] > 0))
    rim = math.ceil(girth / spacing - _SLACK)
    for edge in (costs[:rim], costs[-rim:], costs[:, :rim], costs[:, -rim:]):
        np.maximum(edge, SQUEEZE, out=edge)
    return costs


def open_nodes(arena: Arena, walls: Walls, holds: Mask) -> Mask:
    """The nodes that are not blocked by the arena's edge, or by a wall for which `holds` is true."""
    return np.equal(ground_costs(arena, walls, np.where(holds, np.inf, 0.0), node_spacing(arena) / 2), 1)


def joined_to(free: Mask, node: tuple[int, int]) -> Mask:
    """The nodes that can be reached from this one over those that are `free`."""
    return np.equal(totals_to(np.where(free, 0, 1), node), 0)


def _span(centres: Floats, reach: Floats, spacing: float, count: int) -> tuple[Ints, Ints]:
    first = np.ceil((centres - reach + _SLACK) / spacing)
    end = np.floor((centres + reach + _SLACK * np.where(reach < spacing, 1, -1)) / spacing) + 1
    return np.clip(first, 0, count).astype(np.int64), np.clip(end, 0, count).astype(np.int64)


@dataclass(frozen=True, slots=True)
class FlowField:
    """For each square between four nodes, the node to head for."""

    spacing: float
    first_column: int
    first_row: int
    codes: Steps

    def waypoints(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        """Where to head from each of these points, or NaN where the goal is in plain view."""
        (rows, columns), left, top = self.codes.shape, self.first_column, self.first_row
        column = np.floor(clamped(x / self.spacing, left, left + columns - 1))
        row = np.floor(clamped(y / self.spacing, top, top + rows - 1))
        squares = (row * columns + column - (top * columns + left)).astype(np.int64)
        codes = self.codes.take(squares).astype(np.int64)
        return (column + _ACROSS.take(codes)) * self.spacing, (row + _DOWN.take(codes)) * self.spacing


def goal_node(costs: Ints | Mask, spacing: float, goal: Point) -> tuple[int, int]:
    """The row and column of the most open of the four nodes about a point; of equals, the nearest."""
    x, y = goal[0] / spacing, goal[1] / spacing
    top, left = min(max(int(y), 0), costs.shape[0] - 2), min(max(int(x), 0), costs.shape[1] - 2)
    _, _, row, column = min(
        (costs.item(row, column), abs(row - y) + abs(column - x), row, column)
        for row in (top, top + 1)
        for column in (left, left + 1)
    )
    return row, column


def flow_field(costs: Ints, spacing: float, goal: tuple[int, int]) -> FlowField:
    top, left = max(goal[0] - _MOST_NODES, 0), max(goal[1] - _MOST_NODES, 0)
    costs = costs[top : goal[0] + _MOST_NODES, left : goal[1] + _MOST_NODES]
    goal = (goal[0] - top, goal[1] - left)
    totals = totals_to(costs, goal)
    down, across = _next_steps(totals, costs)
    codes, hidden = (down + 1) * 4 + across + 1, ~_in_plain_view(costs, goal)

    def from_corner(row: int, column: int) -> tuple[Ints, Steps]:
        corner = np.s_[row : row + len(totals) - 1, column : column + totals.shape[1] - 1]
        return totals[corner], (codes[corner] + (row * 4 + column - _IN_VIEW)) * hidden[corner] + _IN_VIEW

    # Each square takes the way of its cheapest corner.
    least, best = from_corner(0, 0)
    for total, code in (from_corner(0, 1), from_corner(1, 0), from_corner(1, 1)):
        best += (code - best) * (total < least)
        least = np.minimum(total, least)
    return FlowField(spacing, left, top, best)


def _next_steps(totals: Ints, costs: Ints) -> tuple[Steps, Steps]:
    """Each node's step along a cheapest way: diagonal where that cuts no corner."""
    padded, onward = np.full(np.add(totals.shape, 2), 2**61), totals - costs
    padded[1:-1, 1:-1] = totals

    def beside(down: int, across: int) -> Ints:
        return padded[1 + down :, 1 + across :][: totals.shape[0], : totals.shape[1]]

    down = _toward(beside(1, 0) == onward, beside(-1, 0) == onward)
    across = _toward(beside(0, 1) == onward, beside(0, -1) == onward)
    descends = across == 0
    onward -= 1
    for row, column in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        descends |= (down == row) & (across == column) & (beside(row, column) == onward)
    return down * descends, across


def _toward(forth: Mask, back: Mask) -> Steps:
    """1 where `forth` is true, else -1 where `back` is, else 0."""
    return np.subtract(forth, back > forth, dtype=np.int8)


def _in_plain_view(costs: Ints, goal: tuple[int, int]) -> Mask:
    """The nodes with nothing but open ground in the rectangle between them and the goal."""
    blocked, (row, column) = costs > 1, goal
    blocked[goal] = False

    def sight(side: Mask) -> Ints:
        """How far to this side each row sees: no farther than any row between it and the goal."""
        nodes = np.where(side.any(axis=1), side.argmax(axis=1), side.shape[1])
        for outward in (nodes[row:], nodes[row::-1]):
            np.minimum.accumulate(outward, out=outward)
        return np.reshape(nodes, (-1, 1))

    offsets = np.arange(costs.shape[1]) - column
    return (offsets > -sight(blocked[:, column::-1])) & (offsets < sight(blocked[:, column:]))
