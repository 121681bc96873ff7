"""Finds the shapes that overlap. What follows from that is for the systems that read `Collided`."""

import numpy as np
from numpy.typing import ArrayLike

from components import Position, Shape, Team, Velocity
from components.collision import Collector, Scenery, Swept
from components.combat import Solid
from components.time import TICKS_PER_SECOND
from systems.broad_phase import Boxes, Pairs, joined, overlapping
from systems.contact import NEVER, circle_entry, entry_time
from systems.event import Event
from systems.geometry import bounds, overlaps
from systems.storage.crowd import Crowd
from systems.storage.table import Floats, Ints
from systems.system import System
from systems.world import World

_NO_TEAM = 0.0
_FEW_SHAPES = 120


class Collided(Event):
    """Two shapes overlap in this tick. `a` is the lower id."""

    a: int
    b: int


class Collision(System):
    """Shapes that overlap collide, unless they are of one team. Edges that only touch do not overlap.

    A `Swept` shape is tested along the path that its velocity has just taken it, so this runs after
    `Movement`. Pairs within a team are never looked at, however thickly it crowds. Nothing overlaps
    what is `Solid`: `Blocking` and `Hitting` see to that, with an index that lasts.
    """

    def process(self) -> None:
        crowd = self.world.columns(Position, Shape, without=(Solid,))
        if len(crowd) < 2:
            return
        first, second = _candidates(crowd, self._boxes(crowd))
        if not len(first):
            return
        met = _contact_times(self.world, crowd.where(first), crowd.where(second)) < NEVER
        low, high = np.minimum(first, second)[met], np.maximum(first, second)[met]
        order = np.argsort(low * len(crowd) + high, kind="stable")
        self.world.emit_many(Collided, crowd.ids[low[order]], crowd.ids[high[order]])

    def _boxes(self, crowd: Crowd) -> Boxes:
        """For each shape, an upright box round all that it has covered in this tick."""
        position, shape = crowd[Position], crowd[Shape]
        radius = shape.radius
        round_only = np.count_nonzero(radius) == len(radius)
        width, height = (0.0, 0.0) if round_only else (shape.width, shape.height)
        boxes = Boxes(position.x.copy(), position.y.copy(), radius + width / 2, radius + height / 2)
        for place in () if round_only else _irregular(crowd).tolist():
            left, top, right, bottom = bounds(*_body(self.world, int(crowd.ids[place])))
            boxes.x[place], boxes.y[place] = (left + right) / 2, (top + bottom) / 2
            boxes.across[place], boxes.down[place] = (right - left) / 2, (bottom - top) / 2
        swept = crowd.has(Swept).nonzero()[0]
        if len(swept):
            dx, dy = _path(crowd.where(swept))
            boxes.x[swept] -= dx / 2
            boxes.y[swept] -= dy / 2
            boxes.across[swept] += np.abs(dx) / 2
            boxes.down[swept] += np.abs(dy) / 2
        return boxes


def first_contact(world: World, ids: ArrayLike, other_ids: ArrayLike) -> Floats:
    """For each pair, the fraction of this tick at which they met: 0 if they overlapped from its start."""
    return _contact_times(world, world.crowd(ids), world.crowd(other_ids))


def _candidates(crowd: Crowd, boxes: Boxes) -> Pairs:
    """The pairs that may collide and whose boxes meet, as places in the crowd."""
    if len(crowd) <= _FEW_SHAPES:
        return _candidates_of_few(crowd, boxes)
    teams, scenery = crowd[Team].name, crowd.has(Scenery)
    rest = (~scenery).nonzero()[0]
    pairs: list[Pairs] = [(rest[:0], rest[:0])]
    if scenery.any():
        meeting = ((crowd.has(Swept) | crowd.has(Collector)) & ~scenery).nonzero()[0]
        first, second = overlapping(boxes, meeting, scenery.nonzero()[0])
        opposed = (teams[first] != teams[second]) | (teams[first] == _NO_TEAM)
        pairs.append((first[opposed], second[opposed]))
    while len(rest):
        team = teams[rest[0]]
        in_team = teams.take(rest) == team
        members, rest = rest.compress(in_team), rest.compress(~in_team)
        pairs.append(overlapping(boxes, members, rest))
        if team == _NO_TEAM:
            first, second = overlapping(boxes, members, members)
            pairs.append((first[first < second], second[first < second]))
    return joined(pairs)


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


def _contact_times(world: World, a: Crowd, b: Crowd) -> Floats:
    (a_dx, a_dy), (b_dx, b_dy) = _path(a), _path(b)
    dx, dy = a_dx - b_dx, a_dy - b_dy
    a_position, b_position, a_shape, b_shape = a[Position], b[Position], a[Shape], b[Shape]
    x, y = a_position.x - b_position.x - dx, a_position.y - b_position.y - dy
    a_radius, b_radius = a_shape.radius, b_shape.radius
    if np.count_nonzero(a_radius * b_radius) == len(x):
        return circle_entry(x, y, dx, dy, a_radius + b_radius)
    across, down = (a_shape.width + b_shape.width) / 2, (a_shape.height + b_shape.height) / 2
    times = entry_time(x, y, dx, dy, across, down, a_radius + b_radius)
    # Turned boxes and polyominoes are few, and are tested where they are now.
    for place in [*_irregular(a).tolist(), *_irregular(b).tolist()]:
        met = overlaps(*_body(world, int(a.ids[place])), *_body(world, int(b.ids[place])))
        times[place] = 0.0 if met else NEVER
    return times


def _path(crowd: Crowd) -> tuple[Floats, Floats]:
    """How far each swept shape has come in this tick; nothing for the rest."""
    swept, velocity = crowd.has(Swept), crowd[Velocity]
    return swept * velocity.x / TICKS_PER_SECOND, swept * velocity.y / TICKS_PER_SECOND


def _irregular(crowd: Crowd) -> Ints:
    shape = crowd[Shape]
    return np.flatnonzero((shape.minos + shape.angle * shape.width) != 0)


def _body(world: World, entity: int) -> tuple[Position, Shape]:
    return world.get(entity, Position), world.get(entity, Shape)
