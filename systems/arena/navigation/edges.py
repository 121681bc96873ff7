"""What happens at the arena's edges."""

import numpy as np

from components import Position, Shape, Velocity
from components.arena.combat import Bullet
from systems.arena.navigation.placement import arena_of, within
from systems.core.storage.crowd import Crowd
from systems.core.storage.table import Floats
from systems.core.system import System
from systems.geometry.vectors import body_radii


class EdgeBounce(System):
    """A body stays inside the arena, and bounces off its edges."""

    def process(self) -> None:
        bodies = self.world.columns(Position, Velocity, Shape, without=(Bullet,))
        if len(bodies):
            arena, radius = arena_of(self.world), body_radii(bodies)
            _bounce(bodies, "x", radius, arena.width)
            _bounce(bodies, "y", radius, arena.height)


class BulletCulling(System):
    """A bullet that has left the arena vanishes, unless it has a bounce left."""

    def process(self) -> None:
        bullets = self.world.columns(Bullet, Position, Velocity)
        if not len(bullets):
            return
        arena, x, y = arena_of(self.world), bullets[Position].x, bullets[Position].y
        outside = (x < 0) | (x > arena.width) | (y < 0) | (y > arena.height)
        for entity in bullets.where(outside).ids.tolist():
            bullet = self.world.get(entity, Bullet)
            if bullet.bounces:
                bullet.bounces, bullet.struck = bullet.bounces - 1, ()
                _bounce(self.world.crowd([entity]), "x", np.zeros(1), arena.width)
                _bounce(self.world.crowd([entity]), "y", np.zeros(1), arena.height)
            else:
                self.world.despawn(entity)


def _bounce(bodies: Crowd, axis: str, radius: Floats, size: float) -> None:
    at = getattr(bodies[Position], axis)
    # A body that slides along a wall may have been stopped exactly at the edge.
    places = ((at <= radius) | (at + radius >= size)).nonzero()[0]
    if len(places):
        strays, at = bodies.where(places), at[places]
        setattr(strays[Position], axis, within(at, radius[places], size))
        setattr(strays[Velocity], axis, np.copysign(getattr(strays[Velocity], axis), size / 2 - at))
