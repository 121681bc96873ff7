"""What a player's perks add to a hit, given or taken."""

import numpy as np

from components import Health, Position
from components.arena.effects import Cooldowns
from components.arena.player import Perks, Player
from components.arena.roles import Enemy
from components.time import ticks_in
from systems.arena.combat.damage import Hurt
from systems.arena.effects.ownership import players_behind
from systems.arena.effects.statuses import chill, ignite
from systems.core.event import Event
from systems.core.storage.table import Floats, Ints
from systems.core.system import System
from systems.geometry.vectors import lengths

_CHAIN_TICKS, LIFE_STEAL_TICKS = 10, ticks_in(0.25)
_JUMP_PIXELS = 150.0
# Of the first hit's damage, what each enemy further along a chain takes.
_CHAIN_SHARE = 0.6


class Arced(Event):
    """Lightning has jumped through these points."""

    points: tuple[tuple[float, float], ...]


class HitEffects(System):
    """A player's hits may be critical, chain, burn, chill and steal life. Thorns hurt what touches them."""

    def process(self) -> None:
        world = self.world
        players = [(each, perks) for each, (_, perks) in world.query(Player, Perks) if _has_effects(perks)]
        if not players:
            return
        ids, amounts, sources = world.event_columns(Hurt)
        if not len(ids):
            return
        on_enemy, behind = world.crowd(ids).has(Enemy) & (amounts > 0), players_behind(world, sources)
        for player, perks in players:
            if perks.thorns:
                biters = sources[(ids == player) & (amounts > 0) & world.crowd(sources).has(Enemy)]
                self._hurt(biters, np.full(len(biters), perks.thorns), player)
            if len(own := np.flatnonzero(on_enemy & (behind == player))):
                self._follow_up(player, perks, ids[own], amounts[own])

    def _follow_up(self, player: int, perks: Perks, victims: Ints, amounts: Floats) -> None:
        world = self.world
        if not world.has(player, Cooldowns):
            world.add(player, Cooldowns())
        cooldowns = world.get(player, Cooldowns)
        if perks.critical:
            lucky = world.random.randoms(len(victims)) < perks.critical
            self._hurt(victims[lucky], amounts[lucky], player)
        if perks.chains and cooldowns.chain <= world.tick:
            cooldowns.chain, hardest = world.tick + _CHAIN_TICKS, amounts.argmax()
            chained = self._chain(int(victims[hardest]), perks.chains)
            self._hurt(chained, np.full(len(chained), amounts[hardest] * _CHAIN_SHARE), player)
            victims = np.concatenate((victims, chained))
        if perks.burn > 0:
            ignite(world, world.crowd(victims), perks.burn, player)
        if perks.chill:
            chill(world, world.crowd(victims), perks.chill)
        health = world.get(player, Health)
        if perks.life_steal and cooldowns.life_steal <= world.tick and 0 < health.current < health.maximum:
            cooldowns.life_steal = world.tick + LIFE_STEAL_TICKS
            health.current = min(health.current + perks.life_steal, health.maximum)

    def _chain(self, first: int, jumps: int) -> Ints:
        """Goes from each enemy to the nearest that it has not struck, while there is one within a jump."""
        enemies, start = self.world.columns(Enemy, Position), self.world.get(first, Position)
        x, y, points = enemies[Position].x, enemies[Position].y, [(start.x, start.y)]
        struck, path = enemies.ids == first, list[int]()
        for _ in range(jumps):
            distance = np.where(struck, np.inf, lengths(x - points[-1][0], y - points[-1][1]))
            if distance[nearest := int(distance.argmin())] > _JUMP_PIXELS:
                break
            struck[nearest] = True
            path.append(nearest)
            points.append((float(x[nearest]), float(y[nearest])))
        if path:
            self.world.emit(Arced(tuple(points)))
        return enemies.ids[path]

    def _hurt(self, victims: Ints, amounts: Floats, player: int) -> None:
        self.world.emit_many(Hurt, victims, amounts, np.full(len(victims), player))


def _has_effects(perks: Perks) -> bool:
    return perks.acts_on_hit or perks.thorns > 0
