"""Fire and frost on enemies."""

import numpy as np

from components import Position, Velocity
from components.arena.effects import Alight, Chilled
from components.arena.player import Perks
from components.arena.roles import Enemy
from components.time import TICKS_PER_SECOND, ticks_in
from systems.arena.combat.damage import Hurt
from systems.arena.combat.removal_events import Died
from systems.core.storage.crowd import Crowd
from systems.core.system import System
from systems.core.world import World
from systems.geometry.vectors import lengths

BURN_TICKS, CHILL_TICKS = ticks_in(3), ticks_in(2)
MOST_CHILL = 0.7
# Each fire hurts once in this many ticks, at a turn that its entity's id decides.
_PULSE_TICKS = 30
# A fire is this much weaker each time that it spreads, so that it dies out.
_KEPT_IN_SPREADING = 0.7
# Each of these searches the whole crowd.
_MOST_SPREADS_A_TICK = 4


def ignite(world: World, enemies: Crowd, damage_per_second: float, player: int) -> None:
    """A fiercer fire that still burns is left as it is."""
    _give(world, enemies, Alight)
    old = enemies[Alight]
    lit = enemies.where((old.until_tick <= world.tick) | (old.damage_per_second <= damage_per_second))[Alight]
    lit.damage_per_second, lit.until_tick, lit.player = damage_per_second, world.tick + BURN_TICKS, player


def chill(world: World, enemies: Crowd, share: float) -> None:
    _give(world, enemies, Chilled)
    enemies[Chilled].share, enemies[Chilled].until_tick = min(share, MOST_CHILL), world.tick + CHILL_TICKS


def _give(world: World, crowd: Crowd, kind: type) -> None:
    for entity in dict.fromkeys(crowd.ids[~crowd.has(kind)].tolist()):
        world.add(entity, kind())


class Slowing(System):
    """What is chilled moves more slowly."""

    def process(self) -> None:
        crowd = self.world.columns(Chilled, Velocity)
        if len(crowd):
            pace = 1 - crowd[Chilled].share * (crowd[Chilled].until_tick > self.world.tick)
            crowd[Velocity].x, crowd[Velocity].y = crowd[Velocity].x * pace, crowd[Velocity].y * pace


class FireDamage(System):
    """What is alight is hurt twice a second."""

    def process(self) -> None:
        crowd, tick = self.world.columns(Alight), self.world.tick
        if len(crowd):
            due = crowd.where((crowd[Alight].until_tick > tick) & ((crowd.ids + tick) % _PULSE_TICKS == 0))
            damage = due[Alight].damage_per_second * _PULSE_TICKS / TICKS_PER_SECOND
            # As its own source, it is not knocked back.
            self.world.emit_many(Hurt, due.ids, damage, due.ids)


class FireSpreading(System):
    """An enemy that dies alight sets fire to those within its lighter's `wildfire`."""

    def process(self) -> None:
        world = self.world
        if not len(world.columns(Alight)):
            return
        fires = [
            (death, fire)
            for death in world.events(Died)
            if (fire := world.find(death.entity, Alight)) and fire.until_tick > world.tick
        ]
        for death, fire in fires[:_MOST_SPREADS_A_TICK]:
            if reach := world.get(fire.player, Perks).wildfire:
                enemies = world.columns(Enemy, Position)
                near = lengths(enemies[Position].x - death.x, enemies[Position].y - death.y) < reach
                weaker = fire.damage_per_second * _KEPT_IN_SPREADING
                ignite(world, enemies.where(np.flatnonzero(near)), weaker, fire.player)
