"""Keeps bodies out of walls."""

import math

import numpy as np

from components import Position, Shape, Velocity
from components.arena.behaviour import Chase, Climbs
from components.arena.combat import Blast, Bullet, Solid
from components.arena.roles import Arena
from components.time import TICKS_PER_SECOND
from systems.arena.navigation.placement import arena_of, nearest_open_place, within
from systems.arena.navigation.walls import Walls, walls_of
from systems.core.edition import since_edition
from systems.core.event import Event
from systems.core.storage.crowd import Crowd
from systems.core.storage.table import Floats, Ints, Mask
from systems.core.system import System
from systems.geometry.vectors import body_radii, greatest, lengths

SLACK = 1e-6
# A stride is shorter than the body's radius, so its centre never enters a wall, however thin.
_STRIDE = 0.8
_MOST_STRIDES = 200
# Two pushes resolve a corner. A body still stuck after this many is in a gap too narrow for it.
_PUSHES = 3
# From this many bodies on, it is quicker to filter out those far from walls first.
_MANY_BODIES = 400
_MOST_RESCUES = 16


class Bumped(Event):
    """A body has walked into a wall."""

    body: int
    wall: int


class WallSliding(System):
    """A body that has just moved into a wall slides along it instead. One that does not chase bounces off."""

    def process(self) -> None:
        walls = walls_of(self.world)
        if not len(walls):
            return
        bodies = self._candidates(walls)
        if not len(bodies):
            return
        arena, radius = arena_of(self.world), body_radii(bodies)
        position, velocity = bodies[Position], bodies[Velocity]
        # Where the edges will leave them, which may be in a wall that they would have passed outside.
        x, y = within(position.x, radius, arena.width), within(position.y, radius, arena.height)
        step = lengths(velocity.x, velocity.y) / TICKS_PER_SECOND
        reach = radius + 2 * step
        body, wall = walls.near(x, y, reach)
        if not len(body):
            return
        distance = walls.distances(wall, x[body], y[body])
        close = distance < reach[body]
        if walls.any_low:
            close &= ~(walls.low[wall] & bodies.has(Climbs)[body])
        fast, touching = step > _STRIDE * radius, np.zeros(len(bodies), np.bool_)
        touching[body[close & (distance < radius[body] - SLACK)]] = True
        for group in (touching > fast, fast):
            if np.count_nonzero(group) and len(pairs := (close & group[body]).nonzero()[0]):
                places, body_of_pair = _renumbered(body[pairs], len(bodies))
                self._walk(bodies.where(places), _Contacts(walls, body_of_pair, wall[pairs], len(places)))

    def _candidates(self, walls: Walls) -> Crowd:
        """The bodies that may touch a wall or an edge, or are fast enough to have crossed one."""
        bodies = self.world.columns(Position, Velocity, Shape, without=(Bullet, Blast, Solid))
        if len(bodies) < _MANY_BODIES:
            return bodies
        arena, radius, velocity = arena_of(self.world), body_radii(bodies), bodies[Velocity]
        x, y, edge = bodies[Position].x, bodies[Position].y, greatest(radius)
        candidate = walls.perhaps_within(x, y, radius)
        candidate |= np.abs(velocity.x) + np.abs(velocity.y) > radius * (_STRIDE * TICKS_PER_SECOND - SLACK)
        candidate |= (x < edge) | (x > arena.width - edge) | (y < edge) | (y > arena.height - edge)
        return bodies.where(candidate.nonzero()[0])

    def _walk(self, bodies: Crowd, contacts: "_Contacts") -> None:
        """Replays this tick's move in short steps, pushing the bodies out of walls after each."""
        arena, radius = arena_of(self.world), body_radii(bodies)
        position, velocity = bodies[Position], bodies[Velocity]
        dx, dy = velocity.x / TICKS_PER_SECOND, velocity.y / TICKS_PER_SECOND
        end_x, end_y, step = position.x, position.y, lengths(dx, dy)
        x, y, needed = end_x - dx, end_y - dy, step / (_STRIDE * radius)
        strides = min(max(math.ceil(greatest(needed)), 1), _MOST_STRIDES)
        share = 1 / np.maximum(needed, strides)
        dx, dy, doubtful = dx * share, dy * share, np.zeros(len(bodies), np.bool_)
        for _ in range(strides):
            new_x, new_y = within(x + dx, radius, arena.width), within(y + dy, radius, arena.height)
            caught = contacts.push_out(new_x, new_y, radius, arena)
            if len(caught):
                new_x[caught], new_y[caught], doubtful[caught] = x[caught], y[caught], True
            x, y = new_x, new_y
        # A body that was pushed farther than it came may have reached walls that were not checked.
        doubtful |= lengths(x - end_x, y - end_y) > 2 * step + SLACK
        if np.count_nonzero(doubtful):
            self._free_stuck(doubtful.nonzero()[0], x, y, radius, bodies.has(Climbs))
        position.x, position.y = x, y
        self._bump(bodies, contacts)

    def _free_stuck(self, places: Ints, x: Floats, y: Floats, radius: Floats, climbs: Mask) -> None:
        """Moves bodies that are still inside a wall, such as one built on them, to the nearest open place."""
        buried = walls_of(self.world).cover(x[places], y[places], radius[places] - 2 * SLACK, climbs[places])
        places = places[buried]
        if len(places) > _MOST_RESCUES and since_edition(self.world, 2):
            # They take turns, since a search that finds no room is slow, and is made again every tick.
            places = places.take(
                np.arange(_MOST_RESCUES) + self.world.tick * _MOST_RESCUES % len(places), mode="wrap"
            )
        for place in places.tolist():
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
    """Pairs of a body and a wall that it may hit, and the wall that each body hit last."""

    def __init__(self, walls: Walls, body: Ints, wall: Ints, count: int) -> None:
        self.walls, self._body, self._wall = walls, body, wall
        self.met = np.full(count, -1)
        self.away_x, self.away_y = np.zeros(count), np.zeros(count)

    def push_out(self, x: Floats, y: Floats, radius: Floats, arena: Arena) -> Ints:
        """Moves the bodies out of walls, and returns the indexes of those that are still stuck.

        Each leaves the wall that it is deepest in first, so the seam between two walls never snags it.
        """
        body, wall = self._body, self._wall
        for attempt in range(_PUSHES + 1):
            depth = radius[body] - self.walls.distances(wall, x[body], y[body])
            if greatest(depth) <= SLACK:
                return body[:0]
            deepest = np.zeros(len(x))
            np.maximum.at(deepest, body, depth)
            caught, worst = (deepest > SLACK).nonzero()[0], deepest[body]
            if attempt == _PUSHES:
                break
            again = (worst > SLACK).nonzero()[0]
            body, wall, worst = body[again], wall[again], (depth == worst)[again]
            self.met[body[worst]] = wall[worst]
            at_x, at_y, size = x[caught], y[caught], radius[caught]
            distance, away_x, away_y = self.walls.gaps(self.met[caught], at_x, at_y)
            self.away_x[caught], self.away_y[caught], push = away_x, away_y, size - distance
            x[caught] = within(at_x + away_x * push, size, arena.width)
            y[caught] = within(at_y + away_y * push, size, arena.height)
        return caught


def _renumbered(places: Ints, count: int) -> tuple[Ints, Ints]:
    """Like `np.unique(places, return_inverse=True)`, without sorting."""
    present = np.zeros(count, np.bool_)
    present[places] = True
    different = present.nonzero()[0]
    return different, different.searchsorted(places)
