"""Finds the shapes that overlap. Other systems read `Collided` and decide the effects."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from components import Position, Shape, Team, Velocity
from components.arena.combat import Solid
from components.arena.party import Downed
from components.core.collision import Collector, Scenery, Swept
from components.time import TICKS_PER_SECOND
from systems.core.edition import since_edition
from systems.core.event import Event
from systems.core.storage.crowd import Crowd
from systems.core.storage.table import Floats, Ints, Mask
from systems.core.system import System
from systems.core.world import World
from systems.geometry.broad_phase import Boxes, Pairs, joined, overlapping
from systems.geometry.contact import NEVER, circle_entry, entry_time
from systems.geometry.shapes import bounds, overlaps
from systems.geometry.vectors import all_round
from systems.movement import Rushed

_NO_TEAM = 0.0
_FEW_SHAPES = 120
_FEW_TEAMS = 4


class Collided(Event, frozen=True, eq=False, repr_omit_defaults=True):
    """Two shapes overlap in this tick. `a` is the lower id."""

    a: int
    b: int
    # The fraction of the tick at which they met: 0 if they overlapped from its start.
    time: float = 0.0

    def __eq__(self, other: object) -> bool:
        """By the pair alone, so that `Collided(a, b)` can be looked for."""
        return (self.a, self.b) == (other.a, other.b) if isinstance(other, Collided) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.a, self.b))


class _Bodies(NamedTuple):
    """Where each is, how far it has swept in this tick, and its radius if it is round."""

    x: Floats
    y: Floats
    dx: Floats
    dy: Floats
    radius: Floats


class Collision(System):
    """Shapes that overlap collide, unless they are of one team. Edges that only touch do not overlap.

    A `Swept` shape, or one that has `Rushed`, is tested along the path that it has just taken, so this runs
    after `Movement`. Pairs within a team are never tested, however dense the crowd. `Solid` entities
    are left out: `WallSliding` and `BulletHits` handle them with a cached index.
    """

    def process(self) -> None:
        crowd = self.world.columns(Position, Shape, without=(Solid, Downed))
        if len(crowd) < 2:
            return
        bodies, boxes = self._measure(crowd)
        first, second = _candidates(crowd, boxes, thinned=since_edition(self.world, 2))
        if not len(first):
            return
        times = self._contact_times(crowd, bodies, first, second)
        met = (times < NEVER).nonzero()[0]
        a, b = crowd.where(first[met]).ids, crowd.where(second[met]).ids
        low, high = np.minimum(a, b), np.maximum(a, b)
        order = np.lexsort((high, low))
        self.world.emit_many(Collided, low[order], high[order], times[met[order]])

    def _measure(self, crowd: Crowd) -> tuple[_Bodies, Boxes]:
        """Each shape, and an upright box round all that it has covered in this tick."""
        position, shape = crowd[Position], crowd[Shape]
        bodies = _Bodies(position.x, position.y, np.zeros(len(crowd)), np.zeros(len(crowd)), shape.radius)
        boxes = Boxes(bodies.x.copy(), bodies.y.copy(), bodies.radius.copy(), bodies.radius.copy())
        if not all_round(bodies.radius):
            boxes.across[:] += shape.width / 2
            boxes.down[:] += shape.height / 2
            for place in _irregular(crowd).tolist():
                left, top, right, bottom = bounds(*_body(self.world, int(crowd.ids[place])))
                boxes.x[place], boxes.y[place] = (left + right) / 2, (top + bottom) / 2
                boxes.across[place], boxes.down[place] = (right - left) / 2, (bottom - top) / 2
        for places, dx, dy in self._paths(crowd):
            for whole, path, centre, size in (
                (dx, bodies.dx, boxes.x, boxes.across),
                (dy, bodies.dy, boxes.y, boxes.down),
            ):
                path[places], half = whole, whole / 2
                centre[places] -= half
                size[places] += np.abs(half)
        return bodies, boxes

    def _paths(self, crowd: Crowd) -> Iterator[tuple[Ints, Floats, Floats]]:
        """The places of those that are tested along their paths, and how far each has come."""
        if len(swept := crowd.has(Swept).nonzero()[0]):
            velocity = crowd.where(swept)[Velocity]
            yield swept, velocity.x / TICKS_PER_SECOND, velocity.y / TICKS_PER_SECOND
        ids, x, y = self.world.event_columns(Rushed)
        if len(ids):
            _, places, rushes = np.intersect1d(crowd.ids, ids, return_indices=True)
            # Not by its velocity: a wall or an edge may have stopped it short.
            position = crowd.where(places)[Position]
            yield places, position.x - x[rushes], position.y - y[rushes]

    def _contact_times(self, crowd: Crowd, bodies: _Bodies, first: Ints, second: Ints) -> Floats:
        dx, dy = bodies.dx[first] - bodies.dx[second], bodies.dy[first] - bodies.dy[second]
        x, y = bodies.x[first] - bodies.x[second] - dx, bodies.y[first] - bodies.y[second] - dy
        a_radius, b_radius = bodies.radius[first], bodies.radius[second]
        if all_round(a_radius * b_radius):
            return circle_entry(x, y, dx, dy, a_radius + b_radius)
        a, b = crowd.where(first), crowd.where(second)
        across, down = (a[Shape].width + b[Shape].width) / 2, (a[Shape].height + b[Shape].height) / 2
        times = entry_time(x, y, dx, dy, across, down, a_radius + b_radius)
        # Turned boxes and polyominoes are few, and are tested where they are now.
        for place in [*_irregular(a).tolist(), *_irregular(b).tolist()]:
            met = overlaps(*_body(self.world, int(a.ids[place])), *_body(self.world, int(b.ids[place])))
            times[place] = 0.0 if met else NEVER
        return times


def _candidates(crowd: Crowd, boxes: Boxes, *, thinned: bool) -> Pairs:
    """The pairs that may collide and whose boxes meet, as places in the crowd."""
    if len(crowd) <= _FEW_SHAPES:
        return _candidates_of_few(crowd, boxes)
    teams, scenery = crowd[Team].name, crowd.has(Scenery)
    unpaired = ~scenery
    pairs: list[Pairs] = []
    if np.count_nonzero(scenery):
        meeting = ((crowd.has(Swept) | crowd.has(Collector)) & unpaired).nonzero()[0]
        first, second = overlapping(boxes, meeting, scenery.nonzero()[0], thinned=thinned)
        opposed = (teams[first] != teams[second]) | (teams[first] == _NO_TEAM)
        pairs.append((first[opposed], second[opposed]))
    if len(loners := (unpaired & (teams == _NO_TEAM)).nonzero()[0]):
        first, second = overlapping(boxes, loners, loners, thinned=thinned)
        pairs.append((first[first < second], second[first < second]))
    for _ in range(_FEW_TEAMS):
        in_team = (teams == teams[unpaired.argmax()]) & unpaired
        unpaired ^= in_team
        if not np.count_nonzero(unpaired):
            return joined(pairs)
        pairs.append(overlapping(boxes, in_team.nonzero()[0], unpaired.nonzero()[0], thinned=thinned))
    return joined([*pairs, *_between_many_teams(boxes, teams, unpaired, thinned)])


def _between_many_teams(boxes: Boxes, teams: Floats, among: Mask, thinned: bool) -> Iterator[Pairs]:
    """One search for each binary digit of the teams' numbers, instead of one for each team."""
    number = np.unique(teams, return_inverse=True)[1]
    for digit in range(int(number.max()).bit_length()):
        ones = (number >> digit & 1) > 0
        sides = (among & ones).nonzero()[0], (among & ~ones).nonzero()[0]
        first, second = overlapping(boxes, *sides, thinned=thinned)
        # Each pair is kept at the lowest digit in which its teams differ.
        new = (number[first] ^ number[second]) & ((1 << digit) - 1) == 0
        yield first[new], second[new]


def _candidates_of_few(crowd: Crowd, boxes: Boxes) -> Pairs:
    """The same pairs as `_candidates`, by comparing each with each, which among so few is quicker."""
    x, y, across, down = boxes
    teams = crowd[Team].name
    near = (np.abs(x[:, None] - x) <= across[:, None] + across) & (
        teams[:, None] != np.where(teams, teams, -1)
    )
    first, second = near.nonzero()
    near = (first < second) & (np.abs(y[first] - y[second]) <= down[first] + down[second])
    first, second = first[near], second[near]
    if not len(first):
        return first, second
    scenery = crowd.has(Scenery)
    meeting = (crowd.has(Swept) | crowd.has(Collector)) & ~scenery
    allowed = ~(scenery[first] | scenery[second]) | meeting[first] | meeting[second]
    return first[allowed], second[allowed]


def _irregular(crowd: Crowd) -> Ints:
    shape = crowd[Shape]
    return np.flatnonzero((shape.minos + shape.angle * shape.width) != 0)


def _body(world: World, entity: int) -> tuple[Position, Shape]:
    return world.get(entity, Position), world.get(entity, Shape)
