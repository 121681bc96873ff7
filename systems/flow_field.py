"""The cheapest way to one place from everywhere, worked out on a grid of nodes by whole-array sweeps."""

import math
from dataclasses import dataclass
from itertools import cycle

import numpy as np

from components.arena import Arena
from components.body import Point
from systems.broad_phase import ranges
from systems.storage.table import Floats, Ints, Mask
from systems.walls import Walls

# What entering a node costs, in steps over open ground.
_SQUEEZE = 200
_SHUT = 10_000_000
_WIDEST_SPACING = 24.0
# Nodes from the goal to the field's edge. Farther chasers head straight until they are inside.
_MOST_NODES = 192
_SLACK = 1e-6


def node_spacing(arena: Arena) -> float:
    """A whole fraction of the arena's cell, so that a node lies in the middle of every corridor."""
    return max(arena.cell_size, 16.0) / (2 * math.ceil(max(arena.cell_size, 16.0) / (2 * _WIDEST_SPACING)))


def ground_costs(arena: Arena, walls: Walls, prices: Floats, girth: float) -> Ints:
    """What entering each node costs a body of radius `girth`, by row and column.

    Args:
        prices: For each wall, the pixels of walking that getting through it is worth; infinite if it holds.
    """
    spacing = node_spacing(arena)
    costs = np.ones((math.ceil(arena.height / spacing) + 1, math.ceil(arena.width / spacing) + 1), np.int64)
    holds = np.isinf(prices)
    thickness = 2 * (np.minimum(walls.across, walls.down) + walls.radius) + spacing
    tolls = np.where(holds, _SHUT, np.minimum(np.ceil(prices / thickness), _SHUT // 100) + 1).astype(np.int64)
    # Half a spacing about each wall makes sure that even the thinnest covers a line of nodes.
    for margin, toll in ((max(girth, spacing / 2), np.where(holds, _SQUEEZE, 1)), (spacing / 2, tolls)):
        rows = _span(walls.y, walls.down + walls.radius + margin, spacing, costs.shape[0])
        first, end = _span(walls.x, walls.across + walls.radius + margin, spacing, costs.shape[1])
        wall, row = ranges(*rows)
        run, column = ranges(first[wall], end[wall])
        np.maximum.at(costs, (row[run], column), toll[wall[run]] * (prices[wall[run]] > 0))
    rim = math.ceil(girth / spacing - _SLACK)
    for edge in (costs[:rim], costs[-rim:], costs[:, :rim], costs[:, -rim:]):
        np.maximum(edge, _SQUEEZE, out=edge)
    return costs


def open_nodes(arena: Arena, walls: Walls, holds: Mask) -> Mask:
    """The nodes that are shut neither by one of the walls that `holds` picks nor by the arena's edge."""
    return np.equal(ground_costs(arena, walls, np.where(holds, np.inf, 0.0), node_spacing(arena) / 2), 1)


def joined_to(free: Mask, node: tuple[int, int]) -> Mask:
    """The nodes that can be reached from this one over those that are `free`."""
    return np.equal(_totals(np.where(free, 0, 1), node), 0)


def _span(centres: Floats, reach: Floats, spacing: float, count: int) -> tuple[Ints, Ints]:
    first = np.ceil((centres - reach + _SLACK) / spacing)
    end = np.floor((centres + reach + _SLACK * np.where(reach < spacing, 1, -1)) / spacing) + 1
    return np.clip(first, 0, count).astype(np.int64), np.clip(end, 0, count).astype(np.int64)


@dataclass(frozen=True, slots=True)
class FlowField:
    """For each square between four nodes, the point to head for, or NaN where the goal is in plain view."""

    spacing: float
    first_column: int
    first_row: int
    x: Floats
    y: Floats

    def waypoints(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        rows, columns = self.x.shape
        column = np.minimum(
            np.maximum((x / self.spacing).astype(np.int64) - self.first_column, 0), columns - 1
        )
        row = np.minimum(np.maximum((y / self.spacing).astype(np.int64) - self.first_row, 0), rows - 1)
        squares = row * columns + column
        return self.x.take(squares), self.y.take(squares)


def goal_node(costs: Ints | Mask, spacing: float, goal: Point) -> tuple[int, int]:
    """The row and column of the most open of the four nodes about a point; of equals, the nearest."""
    x, y = goal[0] / spacing, goal[1] / spacing
    top, left = min(max(int(y), 0), costs.shape[0] - 2), min(max(int(x), 0), costs.shape[1] - 2)
    corners = [(row, column) for row in (top, top + 1) for column in (left, left + 1)]
    return min(corners, key=lambda node: (costs[node], abs(node[0] - y) + abs(node[1] - x)))


def flow_field(costs: Ints, spacing: float, goal: tuple[int, int]) -> FlowField:
    top, left = max(goal[0] - _MOST_NODES, 0), max(goal[1] - _MOST_NODES, 0)
    costs = costs[top : goal[0] + _MOST_NODES, left : goal[1] + _MOST_NODES]
    goal = (goal[0] - top, goal[1] - left)
    totals = _totals(costs, goal)
    down, across = _next_steps(totals, costs)
    rows, columns = np.arange(costs.shape[0])[:, None], np.arange(costs.shape[1])
    x, y = (columns + across + left) * spacing, (rows + down + top) * spacing
    x[_in_plain_view(costs, goal)] = np.nan
    best, best_x, best_y = totals[:-1, :-1], x[:-1, :-1], y[:-1, :-1]
    for corner in (np.s_[:-1, 1:], np.s_[1:, :-1], np.s_[1:, 1:]):
        better = totals[corner] < best
        best = np.minimum(totals[corner], best)
        best_x, best_y = np.where(better, x[corner], best_x), np.where(better, y[corner], best_y)
    return FlowField(spacing, left, top, best_x, best_y)


def _totals(costs: Ints, goal: tuple[int, int]) -> Ints:
    """The cost from each node to the goal. Rows and columns are swept in turns, while they change."""
    totals = np.full(costs.shape, 2**60)
    totals[goal] = 0
    across, down = _Lines(totals, costs), _Lines(totals.T, np.ascontiguousarray(costs.T))
    across.sweep(np.array([goal[0]]))
    stale = np.arange(costs.shape[1])
    for lines in cycle((down, across)):
        if not len(stale):
            break
        stale = lines.sweep(stale)
    return totals


class _Lines:
    """The rows of a grid of totals. Those of its transpose are its columns."""

    def __init__(self, totals: Ints, costs: Ints) -> None:
        self._totals = totals
        # The running sums of cost along each line, with and without the node's own.
        self._through = costs.cumsum(1)
        self._before = self._through - costs

    def sweep(self, lines: Ints) -> Ints:
        """Settles every straight run along these, both ways, and gives the crossing lines that changed."""
        old, through, before = self._totals[lines], self._through[lines], self._before[lines]
        new = np.minimum.accumulate(old - through, 1) + through
        new = np.minimum.accumulate((new + before)[:, ::-1], 1)[:, ::-1] - before
        self._totals[lines] = new
        return np.flatnonzero((new < old).any(axis=0))


def _next_steps(totals: Ints, costs: Ints) -> tuple[Ints, Ints]:
    """Each node's step along a cheapest way: aslant where that cuts no corner."""
    padded, onward = np.full(np.add(totals.shape, 2), 2**61), totals - costs
    padded[1:-1, 1:-1] = totals
    down = _toward(padded[2:, 1:-1] == onward, padded[:-2, 1:-1] == onward)
    across = _toward(padded[1:-1, 2:] == onward, padded[1:-1, :-2] == onward)
    nodes = np.arange(totals.size).reshape(totals.shape)
    aslant = totals.take(nodes + down * totals.shape[1] + across) == onward - 1
    return down * (aslant | (across == 0)), across


def _toward(forth: Mask, back: Mask) -> Ints:
    """1 where a step forth will do, else -1 where one back will, else 0."""
    return np.subtract(forth, back > forth, dtype=np.int64)


def _in_plain_view(costs: Ints, goal: tuple[int, int]) -> Mask:
    """The nodes with nothing but open ground in the rectangle between them and the goal."""
    hidden = costs > 1
    row, column = goal
    hidden[goal] = False
    for rows in (np.s_[row:], np.s_[row::-1]):
        np.logical_or.accumulate(hidden[rows], 0, out=hidden[rows])
    for columns in (np.s_[:, column:], np.s_[:, column::-1]):
        np.logical_or.accumulate(hidden[columns], 1, out=hidden[columns])
    return ~hidden
