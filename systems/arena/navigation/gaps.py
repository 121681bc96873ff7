"""Fits a grid of costs to the true gaps between walls, which need not line up with its nodes.

A gap too narrow for the body is plugged. A node too near a wall is opened, if the body fits close by,
and whoever heads for that node heads for that place instead.
"""

import math
from typing import NamedTuple

import numpy as np

from components.arena.roles import Arena
from systems.arena.navigation.flow_field import SHUT, SQUEEZE, node_spacing
from systems.arena.navigation.placement import within
from systems.arena.navigation.walls import Walls
from systems.core.storage.table import Floats, Ints, Mask
from systems.geometry.broad_phase import Boxes, overlapping, ranges
from systems.geometry.vectors import lengths, scaled_to

# The widest body that gaps are measured for, as a radius in node spacings. A wider one counts as this wide.
WIDEST = 6
# What entering a node costs: beside a wall, and in a gap that the body does not fit.
_TIGHT = 3
PLUGGED = SHUT // 10
# How far from its node a body may stand, in spacings. Below 1, so that reaching the place is progress.
_LEEWAY = 0.6
# The share of its radius that a body needs clear. The plugs, not this, decide which gaps it fits.
_SNUG = 0.85
_PUSHES = 3
# In nodes.
_LONGEST_DOOR = 200
_SLACK = 1e-6


class Narrows(NamedTuple):
    """The shortest line across each narrow gap: its start, its extent and its length."""

    x: Floats
    y: Floats
    dx: Floats
    dy: Floats
    width: Floats
    # The walls on its two sides. A gap at the arena's edge names its one wall twice.
    one: Ints
    other: Ints


class Stands(NamedTuple):
    """The opened nodes, by their sorted flat indexes, and where a body stands for each."""

    columns: int
    nodes: Ints
    x: Floats
    y: Floats

    def instead_of(self, x: Floats, y: Floats, spacing: float) -> tuple[Floats, Floats]:
        """These nodes' positions, with those of the opened ones replaced."""
        if not len(self.nodes):
            return x, y
        wanted = (np.rint(y / spacing) * self.columns + np.rint(x / spacing)).astype(np.int64)
        at = np.minimum(self.nodes.searchsorted(wanted), len(self.nodes) - 1)
        opened = self.nodes[at] == wanted
        return np.where(opened, self.x[at], x), np.where(opened, self.y[at], y)


def gaps_between(arena: Arena, walls: Walls, radius: float) -> Narrows:
    """The gaps, between two walls or a wall and an edge, that a body of this radius does not fit."""
    grown = walls.radius + radius
    every = np.arange(len(walls))
    boxes = Boxes(walls.x, walls.y, walls.across + grown, walls.down + grown)
    one, other = overlapping(boxes, every, every, thinned=True)
    one, other = one[one < other], other[one < other]
    x, end_x = _facing(walls.x, walls.across, one, other)
    y, end_y = _facing(walls.y, walls.down, one, other)
    width = lengths(end_x - x, end_y - y) - walls.radius[one] - walls.radius[other]
    unit_x, unit_y = scaled_to(end_x - x, end_y - y, 1.0)
    x, y = x + unit_x * walls.radius[one], y + unit_y * walls.radius[one]
    found = [Narrows(x, y, unit_x * width, unit_y * width, width, one, other)]
    zero = np.zeros(len(walls))
    across, down = walls.across + walls.radius, walls.down + walls.radius
    for start, width in ((zero, walls.x - across), (walls.x + across, arena.width - walls.x - across)):
        found.append(Narrows(start, walls.y, width, zero, width, every, every))
    for start, width in ((zero, walls.y - down), (walls.y + down, arena.height - walls.y - down)):
        found.append(Narrows(walls.x, start, zero, width, width, every, every))
    gaps = Narrows(*map(np.concatenate, zip(*found, strict=True)))
    narrow = (gaps.width > _SLACK) & (gaps.width < 2 * radius - _SLACK)
    return Narrows._make(column[narrow] for column in gaps)


def fit_to_gaps(
    costs: Ints, arena: Arena, walls: Walls, gaps: Narrows, prices: Floats, radius: float
) -> Stands:
    """Plugs and opens nodes of `costs`, in place. `prices` are as for `ground_costs`."""
    spacing, holds = node_spacing(arena), np.isinf(prices)
    closed = _under_walls(costs, walls, prices > 0, spacing)
    narrow = (gaps.width < 2 * radius - _SLACK) & (prices[gaps.one] > 0) & (prices[gaps.other] > 0)
    closed[_nodes_across(costs, gaps, narrow, spacing)] = True
    plugs = _nodes_across(costs, gaps, narrow & holds[gaps.one] & holds[gaps.other], spacing)
    costs[plugs] = np.maximum(costs[plugs], PLUGGED)
    candidates = ((costs == SQUEEZE) | (costs == SHUT)) & ~closed
    # A door may be so narrow that its nearest nodes lie inside the walls.
    door_x, door_y = _along_doors(walls, gaps, (gaps.width >= 2 * radius - _SLACK), spacing)
    doors = _nearest_nodes(costs, door_x, door_y, spacing)
    candidates[doors] |= costs[doors] == SHUT
    row, column = candidates.nonzero()
    x, y, known = column * spacing, row * spacing, candidates[doors]
    at = np.ravel_multi_index((row, column), costs.shape).searchsorted(
        np.ravel_multi_index(doors, costs.shape)
    )
    x[at[known]], y[at[known]] = door_x[known], door_y[known]
    x, y = _pushed_clear(arena, walls, prices > 0, x, y, radius)
    fits = np.maximum(np.abs(x - column * spacing), np.abs(y - row * spacing)) <= _LEEWAY * spacing
    point, wall = walls.near(x, y, np.full(len(x), radius))
    fits[point[(prices[wall] > 0) & (walls.distances(wall, x[point], y[point]) < _SNUG * radius)]] = False
    costs[row[fits], column[fits]] = _TIGHT
    return Stands(costs.shape[1], (row * costs.shape[1] + column)[fits], x[fits], y[fits])


def _facing(centres: Floats, halves: Floats, one: Ints, other: Ints) -> tuple[Floats, Floats]:
    """On one axis, the nearest points of two boxes. Where they overlap, the middle of the overlap."""
    low, high = centres - halves, centres + halves
    middle = (np.maximum(low[one], low[other]) + np.minimum(high[one], high[other])) / 2
    return middle.clip(low[one], high[one]), middle.clip(low[other], high[other])


def _under_walls(costs: Ints, walls: Walls, counts: Mask, spacing: float) -> Mask:
    """The nodes inside walls. A thin wall is widened until it covers a line of them, but not lengthened."""
    spans = []
    for centres, halves, size in ((walls.y, walls.down, len(costs)), (walls.x, walls.across, costs.shape[1])):
        # For a round wall, a square inside it.
        half = np.maximum(halves + walls.radius * 0.7, spacing / 2)[counts] + _SLACK
        first, last = (
            np.ceil((centres[counts] - half) / spacing),
            np.floor((centres[counts] + half) / spacing),
        )
        spans.append((first.clip(0, size).astype(np.int64), (last + 1).clip(0, size).astype(np.int64)))
    wall, row = ranges(*spans[0])
    run, column = ranges(spans[1][0][wall], spans[1][1][wall])
    under = np.zeros(costs.shape, np.bool_)
    under[row[run], column] = True
    return under


def _nodes_across(costs: Ints, gaps: Narrows, chosen: Mask, spacing: float) -> tuple[Ints, Ints]:
    """The rows and columns of an unbroken line of nodes across each chosen gap."""
    shares = np.linspace(0.0, 1.0, math.ceil(2 * gaps.width[chosen].max(initial=0.0) / spacing) + 2)[:, None]
    x, y = gaps.x[chosen] + gaps.dx[chosen] * shares, gaps.y[chosen] + gaps.dy[chosen] * shares
    return _nearest_nodes(costs, x.ravel(), y.ravel(), spacing)


def _along_doors(walls: Walls, gaps: Narrows, fitting: Mask, spacing: float) -> tuple[Floats, Floats]:
    """Points along the middle of each `fitting` gap that is no wider than a spacing, and has room."""
    doors = Narrows._make(column[fitting & (gaps.width <= spacing + _SLACK)] for column in gaps)
    along_x, along_y = scaled_to(-doors.dy, doors.dx, spacing / 2)
    halves = np.where(
        along_x != 0, walls.across[[doors.one, doors.other]], walls.down[[doors.one, doors.other]]
    )
    steps = np.minimum(np.ceil(2 * halves.min(axis=0) / spacing), _LONGEST_DOOR).astype(np.int64)
    door, step = ranges(-steps, steps + 1)
    x = (doors.x + doors.dx / 2)[door] + along_x[door] * step
    y = (doors.y + doors.dy / 2)[door] + along_y[door] * step
    room = ~walls.cover(x, y, doors.width[door] / 2 * _SNUG)
    return x[room], y[room]


def _nearest_nodes(costs: Ints, x: Floats, y: Floats, spacing: float) -> tuple[Ints, Ints]:
    row, column = (
        np.rint(y / spacing).clip(0, len(costs) - 1),
        np.rint(x / spacing).clip(0, costs.shape[1] - 1),
    )
    return row.astype(np.int64), column.astype(np.int64)


def _pushed_clear(
    arena: Arena, walls: Walls, counts: Mask, x: Floats, y: Floats, radius: float
) -> tuple[Floats, Floats]:
    """Bodies at these points, each pushed a few times out of the wall that it is deepest in."""
    x, y = within(x, radius, arena.width), within(y, radius, arena.height)
    point, wall = walls.near(x, y, np.full(len(x), radius + node_spacing(arena) / 2))
    point, wall = point[counts[wall]], wall[counts[wall]]
    for _ in range(_PUSHES):
        distance, away_x, away_y = walls.gaps(wall, x[point], y[point])
        deep = (distance < radius - _SLACK).nonzero()[0]
        deep = deep[np.argsort(distance[deep], kind="stable")]
        deep = deep[np.unique(point[deep], return_index=True)[1]]
        moved, push = point[deep], radius - distance[deep]
        x[moved] = within(x[moved] + away_x[deep] * push, radius, arena.width)
        y[moved] = within(y[moved] + away_y[deep] * push, radius, arena.height)
    return x, y
