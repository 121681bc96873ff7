"""Keeps bodies out of walls."""

import math

import numpy as np

from components import Position, Shape, Velocity
from components.arena import Arena
from components.behaviour import Chase, Climbs
from components.combat import Blast, Bullet, Solid
from components.time import TICKS_PER_SECOND
from systems.event import Event
from systems.placing import arena_of, nearest_open_place, within
from systems.storage.crowd import Crowd
from systems.storage.table import Floats, Ints, Mask
from systems.system import System
from systems.vectors import body_radii, lengths
from systems.walls import Walls, walls_of

SLACK = 1e-6
# A stride is shorter than the body's radius, so its centre never enters a wall, however thin.
_STRIDE = 0.8
_MOST_STRIDES = 200
# Two settle a corner. A body that is still caught after these is in a gap too narrow for it.
_PUSHES = 3


class Bumped(Event):
    """A body has walked into a wall."""

    body: int
    wall: int


class Blocking(System):
    """A body that has just moved into a wall slides along it instead. One that does not chase bounces off."""

    def process(self) -> None:
        walls = walls_of(self.world)
        if not len(walls):
            return
        bodies = self.world.columns(Position, Velocity, Shape, without=(Bullet, Blast, Solid))
        arena, radius = arena_of(self.world), body_radii(bodies)
        # Where the edges will leave them, which may be in a wall that they would have passed outside.
        x, y = (
            within(bodies[Position].x, radius, arena.width),
            within(bodies[Position].y, radius, arena.height),
        )
        step = lengths(bodies[Velocity].x, bodies[Velocity].y) / TICKS_PER_SECOND
        reach = radius + 2 * step
        body, wall = walls.near(x, y, reach)
        if (low := walls.low.take(wall)).any():
            stops = ~(low & bodies.has(Climbs).take(body))
            body, wall = body[stops], wall[stops]
        if not len(body):
            return
        distance = walls.distances(wall, x.take(body), y.take(body))
        close = (distance < reach.take(body)).nonzero()[0]
        body, wall, distance = body.take(close), wall.take(close), distance.take(close)
        radius = radius.take(body)
        fast = step.take(body) > _STRIDE * radius
        touching = np.zeros(len(bodies), np.bool_)
        touching[body[distance < radius - SLACK]] = True
        for group in (touching.take(body) & ~fast, fast):
            if group.any():
                places, body_of_pair = _renumbered(body[group], len(bodies))
                self._walk(bodies.where(places), _Contacts(walls, body_of_pair, wall[group]))

    def _walk(self, bodies: Crowd, contacts: "_Contacts") -> None:
        """Takes this tick's move again from its start, in strides."""
        arena, radius, position = arena_of(self.world), body_radii(bodies), bodies[Position]
        dx, dy = bodies[Velocity].x / TICKS_PER_SECOND, bodies[Velocity].y / TICKS_PER_SECOND
        x, y = position.x - dx, position.y - dy
        needed = lengths(dx, dy) / (_STRIDE * radius)
        strides = min(max(math.ceil(needed.max()), 1), _MOST_STRIDES)
        share = 1 / np.maximum(needed, strides)
        ever_caught = np.zeros(len(bodies), np.bool_)
        for _ in range(strides):
            new_x = within(x + dx * share, radius, arena.width)
            new_y = within(y + dy * share, radius, arena.height)
            caught = contacts.push_out(new_x, new_y, radius, arena)
            x, y = np.where(caught, x, new_x), np.where(caught, y, new_y)
            ever_caught |= caught
        # A body that was pushed farther than it came may have met walls that were not reckoned with.
        doubtful = ever_caught | (lengths(x - position.x, y - position.y) > 2 * lengths(dx, dy) + SLACK)
        if doubtful.any():
            self._free_the_buried(doubtful.nonzero()[0], x, y, radius, bodies.has(Climbs))
        position.x, position.y = x, y
        self._bump(bodies, contacts)

    def _free_the_buried(self, places: Ints, x: Floats, y: Floats, radius: Floats, climbs: Mask) -> None:
        """Stepping back is no help to a body that a wall was built on."""
        buried = walls_of(self.world).cover(x[places], y[places], radius[places] - 2 * SLACK, climbs[places])
        for place in places[buried].tolist():
            x[place], y[place] = nearest_open_place(self.world, x[place], y[place], radius[place])

    def _bump(self, bodies: Crowd, contacts: "_Contacts") -> None:
        bumped = (contacts.met >= 0).nonzero()[0]
        self.world.emit_many(Bumped, bodies.ids[bumped], contacts.walls.ids[contacts.met[bumped]])
        bouncing = bumped[~bodies.has(Chase)[bumped]]
        if len(bouncing):
            velocity = bodies.where(bouncing)[Velocity]
            away_x, away_y = contacts.away_x[bouncing], contacts.away_y[bouncing]
            inward = 2 * np.minimum(velocity.x * away_x + velocity.y * away_y, 0.0)
            velocity.x, velocity.y = velocity.x - inward * away_x, velocity.y - inward * away_y


class _Contacts:
    """Some bodies beside the walls that they may meet, and the wall that each has last met."""

    def __init__(self, walls: Walls, body: Ints, wall: Ints) -> None:
        count = int(body.max()) + 1
        self.walls, self._body, self._wall = walls, body, wall
        self.met = np.full(count, -1)
        self.away_x, self.away_y = np.zeros(count), np.zeros(count)

    def push_out(self, x: Floats, y: Floats, radius: Floats, arena: Arena) -> Mask:
        """Moves the bodies out of walls, and tells which could not be.

        Each leaves the wall that it is deepest in first, so the seam between two walls never snags it.
        """
        body, wall = self._body, self._wall
        for attempt in range(_PUSHES + 1):
            depth = radius.take(body) - self.walls.distances(wall, x.take(body), y.take(body))
            deepest = np.full(len(x), SLACK)
            np.maximum.at(deepest, body, depth)
            caught = deepest > SLACK
            if attempt == _PUSHES or not caught.any():
                break
            moved = caught.nonzero()[0]
            worst = depth == deepest.take(body)
            self.met[body[worst]] = wall[worst]
            distance, away_x, away_y = self.walls.gaps(self.met[moved], x[moved], y[moved])
            self.away_x[moved], self.away_y[moved], size = away_x, away_y, radius[moved]
            x[moved] = within(x[moved] + away_x * (size - distance), size, arena.width)
            y[moved] = within(y[moved] + away_y * (size - distance), size, arena.height)
            again = caught.take(body)
            body, wall = body[again], wall[again]
        return caught


def _renumbered(places: Ints, count: int) -> tuple[Ints, Ints]:
    """The different places in order, and each given one's place among those."""
    present = np.zeros(count, np.bool_)
    present[places] = True
    different = present.nonzero()[0]
    return different, different.searchsorted(places)
