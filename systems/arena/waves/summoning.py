"""Summoners spawn other entities on a timer."""

from components import Position
from components.arena.behaviour import Summons
from systems.arena.navigation.targeting import Foes
from systems.arena.waves.child_spawns import Children, count_of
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
        due = summoners.where(tick_timers(summoners[Summons]))
        if not len(due):
            return
        foes, children, counts = Foes(world, due), Children(world), dict[str, int]()
        for entity in due.ids.tolist():
            summons, position = world.get(entity, Summons), world.get(entity, Position)
            place = foes.nearest_to(entity) if summons.at == "target" else (position.x, position.y)
            if (prefab := summons.prefab) not in counts:
                counts[prefab] = count_of(world, prefab)
            count = min(summons.count, summons.limit - counts[prefab])
            if place and count > 0:
                counts[prefab] += children.spawn(entity, prefab, count, place, summons.scatter)
                world.emit(Summoned(entity, *place))
        children.finish()
