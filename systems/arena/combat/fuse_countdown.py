"""An enemy with a fuse stops beside its target and dies a moment later."""

from components import Health, Position, Velocity
from components.arena.behaviour import Fuse, Pathfind
from components.arena.combat import Blast
from components.arena.roles import Drops
from components.core.prefab import Prefabs
from systems.arena.combat.charging import Threatened
from systems.arena.navigation.obstruction import blast_blocked, minds_walls
from systems.arena.navigation.targeting import bearings
from systems.core.system import System
from systems.core.timers import whole_ticks


class FuseCountdown(System):
    """A fuse lights when a target is in range. The entity then stands still, and dies when it runs out.

    One that finds paths walks on while the target is in cover from its blast.
    """

    def process(self) -> None:
        bearers = self.world.columns(Fuse, Position, Velocity, Health)
        if not len(bearers) or not (way := bearings(self.world, bearers)):
            return
        fuse = bearers[Fuse]
        near = (fuse.age_ticks == 0) & (way.distance <= fuse.range)
        if near.any() and minds_walls(self.world):
            places = (near & bearers.has(Pathfind)).nonzero()[0]
            places = places[blast_blocked(self.world, bearers.where(places), way.take(places))]
            near[places] = [self._reaches_through_walls(each) for each in bearers.ids[places].tolist()]
        lit = bearers.where((fuse.age_ticks > 0) | near)
        if len(lit):
            age = lit[Fuse].age_ticks + 1
            done = age > whole_ticks(lit[Fuse].seconds)
            lit[Fuse].age_ticks = age * ~done
            lit[Velocity].x = lit[Velocity].y = 0.0
            lit.where(done)[Health].current = 0.0
            self.world.emit_many(Threatened, lit.ids[age == 1])

    def _reaches_through_walls(self, entity: int) -> bool:
        drops = self.world.find(entity, Drops) or Drops()
        left = (self.world.constant(Prefabs)[drop.prefab] for drop in drops.items)
        return any(recipe.parts.get(Blast, {}).get("through_walls") for recipe in left)
