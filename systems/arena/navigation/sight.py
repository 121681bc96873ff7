"""Whether walls stand in the way of straight lines: of a shot, a charge or a blast."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from components import Position
from components.arena.roles import Target
from systems.arena.navigation.targeting import Bearings
from systems.arena.navigation.walls import Walls, walls_of
from systems.core.storage.crowd import Crowd
from systems.core.storage.table import Floats, Ints, Mask
from systems.core.world import World
from systems.geometry.broad_phase import Pairs
from systems.geometry.contact import NEVER, entry_time
from systems.geometry.vectors import body_radii, greatest, lengths, scaled_to

# Given pairs of a line's index and a wall's: for which does the wall count?
Stops = Callable[[Ints, Ints], Mask]

# Walls count as this much larger, so that nothing slips along the seam between two.
SEAM = 1e-3
# Up to this many pairs of a line and a wall, comparing them all is quicker than following the lines.
_FEW_PAIRS = 50_000
_STEP = 48.0
_MOST_STEPS = 256
# A body that rests against a wall is not blocked by it.
_RESTING = 0.01


class Lines(NamedTuple):
    """The paths of circles: where each starts, how far it goes, and its radius."""

    x: Floats
    y: Floats
    dx: Floats
    dy: Floats
    radius: Floats


def blocked(walls: Walls, lines: Lines, stops: Stops) -> Mask:
    """Which lines meet a wall that `stops` them."""
    found = np.zeros(len(lines.x), np.bool_)
    if not len(walls) or not len(found):
        return found
    for line, wall in _nearby(walls, lines, found):
        counts = stops(line, wall)
        if counts.any():
            at, x, y, dx, dy, radius = wall[counts], *(column[line[counts]] for column in lines)
            grown = walls.across[at], walls.down[at], walls.radius[at] + SEAM + radius
            times = entry_time(x - walls.x[at], y - walls.y[at], dx, dy, *grown)
            found[line[counts][times < NEVER]] = True
    return found


def cut_off(world: World, crowd: Crowd, way: Bearings, radius: Floats, stops: Stops) -> Mask:
    """For which of a crowd a circle of `radius`, sent at its target, meets a wall before the target."""
    walls, position = walls_of(world), crowd[Position]
    reach = np.maximum(way.distance - radius - body_radii(world.crowd(way.target.astype(np.int64))), 0.0)
    dx, dy = scaled_to(way.dx, way.dy, reach)
    lines = Lines(position.x, position.y, dx, dy, np.maximum(radius - _RESTING, 0.0))
    return blocked(
        walls, lines, lambda line, wall: stops(line, wall) & ~world.crowd(walls.ids[wall]).has(Target)
    )


def _nearby(walls: Walls, lines: Lines, settled: Mask) -> Iterator[Pairs]:
    """Batches of pairs of a line and a wall that it may meet. A line is dropped once it is `settled`."""
    x, y, dx, dy, radius = lines
    if len(x) * len(walls) <= _FEW_PAIRS:
        near = np.ones((len(x), len(walls)), np.bool_)
        for start, step, centre, half in ((x, dx, walls.x, walls.across), (y, dy, walls.y, walls.down)):
            reach = (np.abs(step) / 2 + radius + 1)[:, None] + (half + walls.radius)
            near &= np.abs((start + step / 2)[:, None] - centre) <= reach
        line, wall = near.nonzero()
        yield line, wall
        return
    length = np.maximum(lengths(dx, dy), 1.0)
    stride = max(_STEP, greatest(length) / _MOST_STEPS)
    for number in range(math.ceil(greatest(length) / stride)):
        going = ((length > number * stride) & ~settled).nonzero()[0]
        if not len(going):
            return
        share = (number + 0.5) * stride / length[going]
        middle = x[going] + dx[going] * share, y[going] + dy[going] * share
        line, wall = walls.near(*middle, radius[going] + stride / 2 + 1)
        yield going[line], wall
