"""Bullets hit things."""

from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from components import Health, Position, Shape, Team, Velocity
from components.arena.combat import Bullet, Touch
from components.arena.roles import Pickup
from components.core.body import Point
from components.time import TICKS_PER_SECOND
from systems.arena.combat.damage import Hurt
from systems.arena.combat.removal_events import Spent, Taken, removal_event
from systems.arena.navigation.placement import arena_of
from systems.arena.navigation.walls import walls_of
from systems.collision import Collided
from systems.core.event import Event
from systems.core.storage.crowd import Crowd
from systems.core.storage.table import Floats, Ints
from systems.core.system import System
from systems.geometry.contact import NEVER, entry_time
from systems.geometry.vectors import body_radii

# In a dense crowd only a bullet's first few contacts can matter. This many extra are kept.
_SPARE_CONTACTS = 4
_FEW_CONTACTS = 64
_WHEN_AND_WHO = itemgetter(0, 1, 2)


class Struck(Event):
    """A bullet has hit a wall or another bullet here. `dx` and `dy` are the wall's normal."""

    x: float
    y: float
    dx: float
    dy: float
    bounced: bool


class _Contact(NamedTuple):
    time: float
    bullet: int
    other: int
    # The wall's normal, if `other` is a wall.
    away: Point | None = None


class BulletHits(System):
    """A bullet hurts what it meets first along its path and is spent, unless it pierces or bounces.

    Bullets of two teams destroy each other. Low walls, and those of its own team, let a bullet over.
    """

    def process(self) -> None:
        bullets = self.world.columns(Bullet, Position, Velocity, Shape)
        if not len(bullets):
            return
        world = self.world
        # Bullets whose flight in this tick is over, and pickups that are gone.
        done: set[int] = set()
        hurts: list[tuple[int, float, int]] = []
        for contact in sorted([*self._with_bodies(), *self._with_walls(bullets)], key=_WHEN_AND_WHO):
            if contact.bullet in done or contact.other in done:
                continue
            bullet = world.get(contact.bullet, Bullet)
            hurtable = self._meet(contact, bullet, done) and world.has(contact.other, Health)
            if hurtable and (touch := world.find(contact.bullet, Touch)):
                hurts.append((contact.other, -touch.health * bullet.power, contact.bullet))
        if hurts:
            world.emit_many(Hurt, *map(np.array, zip(*hurts, strict=True)))

    def _meet(self, contact: _Contact, bullet: Bullet, done: set[int]) -> bool:
        """Stops, bounces or pierces with the bullet. Returns whether the contact counts as a hit."""
        world = self.world
        if contact.away:
            self._meet_wall(contact, bullet, contact.away, done)
        elif contact.other in bullet.struck:
            return False
        elif world.has(contact.other, Bullet):
            self._pierce(contact, bullet, done)
            reverse = _Contact(contact.time, contact.other, contact.bullet)
            self._pierce(reverse, world.get(contact.other, Bullet), done)
            position = world.get(contact.bullet, Position)
            world.emit(Struck(position.x, position.y, 0.0, 0.0, False))
        elif world.has(contact.other, Health):
            self._pierce(contact, bullet, done)
        elif self._may_shoot(contact):
            self._pierce(contact, bullet, done)
            done.add(contact.other)
            world.emit(removal_event(Taken, world, contact.other, contact.bullet))
        return True

    def _may_shoot(self, contact: _Contact) -> bool:
        pickup, team = self.world.find(contact.other, Pickup), self.world.find(contact.bullet, Team)
        return bool(pickup and pickup.shootable and team and team.name == arena_of(self.world).side)

    def _pierce(self, contact: _Contact, bullet: Bullet, done: set[int]) -> None:
        if bullet.pierce:
            bullet.pierce, bullet.struck = bullet.pierce - 1, (*bullet.struck, contact.other)
        else:
            self._halt(contact, done)
            self.world.emit(Spent(contact.bullet))

    def _meet_wall(self, contact: _Contact, bullet: Bullet, away: Point, done: set[int]) -> None:
        bounces = bullet.bounces
        self.world.emit(Struck(*self._halt(contact, done), *away, bounces > 0))
        if bounces:
            velocity = self.world.get(contact.bullet, Velocity)
            inward = 2 * (velocity.x * away[0] + velocity.y * away[1])
            velocity.x, velocity.y = velocity.x - inward * away[0], velocity.y - inward * away[1]
            bullet.bounces, bullet.struck = bounces - 1, ()
        else:
            self.world.emit(Spent(contact.bullet))

    def _halt(self, contact: _Contact, done: set[int]) -> Point:
        """Moves the bullet back to the point of contact, and returns that point."""
        entity, seconds = contact.bullet, (1 - contact.time) / TICKS_PER_SECOND
        position, velocity = self.world.get(entity, Position), self.world.get(entity, Velocity)
        position.x, position.y = met = position.x - velocity.x * seconds, position.y - velocity.y * seconds
        done.add(entity)
        return met

    def _with_bodies(self) -> Iterator[_Contact]:
        a, b, times = self.world.event_columns(Collided)
        if not len(a):
            return
        first, second = self.world.crowd(a).has(Bullet), self.world.crowd(b).has(Bullet)
        if not len(shot := (first | second).nonzero()[0]):
            return
        bullets, others, times = np.where(first, a, b)[shot], np.where(first, b, a)[shot], times[shot]
        if len(times) > _FEW_CONTACTS:
            kept = self._earliest(bullets, times)
            bullets, others, times = bullets[kept], others[kept], times[kept]
        yield from map(_Contact, times.tolist(), bullets.tolist(), others.tolist())

    def _earliest(self, bullets: Ints, times: Floats) -> Ints:
        """The indexes of each bullet's earliest contacts: as many as it could pierce, and a few more."""
        order = np.lexsort((times, bullets))
        starts = np.flatnonzero(np.diff(bullets[order], prepend=0)).tolist()
        kept = []
        for start, end in zip(starts, [*starts[1:], len(order)], strict=True):
            bullet = self.world.get(int(bullets[order[start]]), Bullet)
            kept.append(order[start : min(end, start + bullet.pierce + len(bullet.struck) + _SPARE_CONTACTS)])
        return np.concatenate(kept)

    def _with_walls(self, bullets: Crowd) -> Iterator[_Contact]:
        walls = walls_of(self.world)
        if not len(walls):
            return
        position, velocity, radius = bullets[Position], bullets[Velocity], body_radii(bullets)
        dx, dy = velocity.x / TICKS_PER_SECOND, velocity.y / TICKS_PER_SECOND
        half_x, half_y = dx / 2, dy / 2
        x, y, reach = position.x - half_x, position.y - half_y, radius + (np.abs(half_x) + np.abs(half_y))
        shot, wall = walls.near(x, y, reach)
        if len(shot):
            close = (walls.distances(wall, x[shot], y[shot]) < reach[shot]) > walls.low[wall]
            if walls.any_team:
                close &= (walls.team[wall] != bullets[Team].name[shot]) | (walls.team[wall] == 0)
            shot, wall = shot[close], wall[close]
        if not len(shot):
            return
        x, y, dx, dy = x[shot] - half_x[shot], y[shot] - half_y[shot], dx[shot], dy[shot]
        grown = walls.across[wall], walls.down[wall], walls.radius[wall] + radius[shot]
        times = entry_time(x - walls.x[wall], y - walls.y[wall], dx, dy, *grown)
        along = np.minimum(times, 1.0)
        _, away_x, away_y = walls.gaps(wall, x + dx * along, y + dy * along)
        met = ((times < NEVER) & (dx * away_x + dy * away_y < 0)).nonzero()[0]
        away = zip(away_x[met].tolist(), away_y[met].tolist(), strict=True)
        ids = bullets.where(shot[met]).ids.tolist(), walls.ids[wall[met]].tolist()
        yield from map(_Contact, times[met].tolist(), *ids, away)
