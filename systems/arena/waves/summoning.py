"""Summoners spawn other entities on a timer."""

from components import Position
from components.arena.behaviour import Summons
from systems.arena.navigation.targeting import nearest_foe
from systems.arena.waves.child_spawns import count_of, spawn_child
from systems.core.event import Event
from systems.core.system import System
from systems.core.timers import tick_timers


class Summoned(Event):
    summoner: int
    x: float
    y: float


class Summoning(System):
    """Each time its timer runs out, a summoner spawns a batch of its prefab, up to its limit."""

    def process(self) -> None:
        world, summoners = self.world, self.world.columns(Summons, Position)
        if not len(summoners):
            return
        for entity in summoners.ids[tick_timers(summoners[Summons])].tolist():
            summons, position = world.get(entity, Summons), world.get(entity, Position)
            place = nearest_foe(world, entity) if summons.at == "target" else (position.x, position.y)
            count = min(summons.count, summons.limit - count_of(world, summons.prefab))
            if place and count > 0:
                for _ in range(count):
                    spawn_child(world, entity, summons.prefab, place, summons.scatter)
                world.emit(Summoned(entity, *place))
