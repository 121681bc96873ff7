"""Each entity's previous position and facing, kept in columns to interpolate between ticks."""

import numpy as np

from components import Position, Shape, Velocity
from components.arena.behaviour import Charges, Chase, Knockback
from components.arena.combat import Blast, Bullet, Solid
from components.arena.roles import Target
from components.time import TICKS_PER_SECOND
from systems import World
from systems.arena.combat.charging import charge_phases
from systems.core.storage.crowd import Crowd
from systems.core.storage.table import Floats, Ints

# A body that moves farther than this in a tick has teleported, and pops in instead of sliding.
_JUMP = 80.0
_TURN_EACH_TICK = 0.15
# A blocked chaser still faces its target, as if it moved toward it at this speed.
_PULL = 130.0
_LONG_AGO = -1000.0
# The columns of `_memory`.
_X, _Y, _FROM_X, _FROM_Y, _FACE_X, _FACE_Y, _BORN = range(7)


def drawn_entities(world: World, apart: tuple[type, ...] = ()) -> Crowd:
    """The entities that are interpolated: everything but walls and blasts."""
    return world.columns(Position, Shape, without=(Solid, Blast, *apart))


class Interpolation:
    """Each entity's last step, facing and spawn tick, in the order of `drawn_entities`."""

    def __init__(self, world: World, apart: tuple[type, ...] = ()) -> None:
        self._world, self._apart = world, apart
        self._ids: Ints = np.zeros(0, np.int64)
        self._memory = np.zeros((7, 0))
        self._tick = -1
        self.follow()
        self._memory[_BORN] = _LONG_AGO

    def follow(self) -> Crowd:
        """Updates to the world's current tick, and returns the drawn entities."""
        crowd = drawn_entities(self._world, self._apart)
        if self._tick != self._world.tick or not np.array_equal(crowd.ids, self._ids):
            self._memory = self._remembered(crowd)
            self._ids, self._tick = crowd.ids, self._world.tick
        return crowd

    def places(self, fraction: float) -> tuple[Floats, Floats]:
        memory = self._memory
        return (
            memory[_FROM_X] + (memory[_X] - memory[_FROM_X]) * fraction,
            memory[_FROM_Y] + (memory[_Y] - memory[_FROM_Y]) * fraction,
        )

    def place_of(self, entity: int, fraction: float) -> tuple[float, float]:
        place = self.follow().ids.searchsorted(entity)
        x, y, from_x, from_y = self._memory[: _FROM_Y + 1, place].tolist()
        return from_x + (x - from_x) * fraction, from_y + (y - from_y) * fraction

    def angles(self) -> Floats:
        angles: Floats = np.degrees(np.arctan2(-self._memory[_FACE_Y], self._memory[_FACE_X]))
        return angles

    def ages(self) -> Floats:
        """In ticks."""
        ages: Floats = self._tick - self._memory[_BORN]
        return ages

    def face(self, entity: int, dx: float, dy: float) -> None:
        place = int(self._ids.searchsorted(entity))
        if place < len(self._ids) and self._ids[place] == entity:
            self._memory[_FACE_X : _FACE_Y + 1, place] = dx * 100, dy * 100

    def _remembered(self, crowd: Crowd) -> Floats:
        x, y, vx, vy = crowd[Position].x, crowd[Position].y, crowd[Velocity].x, crowd[Velocity].y
        bullets, (face_x, face_y) = crowd.has(Bullet), self._headings(crowd)
        from_x, from_y = x - bullets * vx / TICKS_PER_SECOND, y - bullets * vy / TICKS_PER_SECOND
        memory = np.array([x, y, from_x, from_y, face_x, face_y, np.full(len(x), self._world.tick)])
        if len(self._ids):
            places = np.minimum(self._ids.searchsorted(crowd.ids), len(self._ids) - 1)
            old = self._memory.take(places, axis=1)
            known = (self._ids.take(places) == crowd.ids) & ~bullets
            known &= np.abs(x - old[_X]) + np.abs(y - old[_Y]) < _JUMP
            old[_FROM_X], old[_FROM_Y] = old[_X], old[_Y]
            old[_FACE_X] += (face_x - old[_FACE_X]) * _TURN_EACH_TICK
            old[_FACE_Y] += (face_y - old[_FACE_Y]) * _TURN_EACH_TICK
            np.copyto(memory[_FROM_X:], old[_FROM_X:], where=known)
        return memory

    def _headings(self, crowd: Crowd) -> tuple[Floats, Floats]:
        """Each entity's intended direction, ignoring knockback and jostling."""
        x, y = crowd[Velocity].x - crowd[Knockback].x, crowd[Velocity].y - crowd[Knockback].y
        quarry = crowd[Chase].quarry
        for entity, (_, position) in self._world.query(Target, Position):
            dx, dy = position.x - crowd[Position].x, position.y - crowd[Position].y
            pull = (quarry == entity) * _PULL / (np.abs(dx) + np.abs(dy) + 1)
            x, y = x + dx * pull, y + dy * pull
        if (chargers := crowd.has(Charges)).any():
            aiming = chargers & charge_phases(crowd)[0]
            x, y = (
                np.where(aiming, crowd[Charges].aim_x * 100, x),
                np.where(aiming, crowd[Charges].aim_y * 100, y),
            )
        return x, y
