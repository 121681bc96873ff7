"""An enemy with a fuse stops beside its target and dies a moment later."""

from components import Health, Position, Velocity
from components.arena.behaviour import Fuse
from systems.arena.combat.charging import Threatened
from systems.arena.navigation.targeting import bearings
from systems.core.system import System
from systems.core.timers import whole_ticks


class FuseCountdown(System):
    """A fuse lights when a target is in range. The entity then stands still, and dies when it runs out."""

    def process(self) -> None:
        bearers = self.world.columns(Fuse, Position, Velocity, Health)
        if not len(bearers) or not (way := bearings(self.world, bearers)):
            return
        fuse = bearers[Fuse]
        lit = bearers.where((fuse.age_ticks > 0) | (way.distance <= fuse.range))
        if len(lit):
            age = lit[Fuse].age_ticks + 1
            done = age > whole_ticks(lit[Fuse].seconds)
            lit[Fuse].age_ticks = age * ~done
            lit[Velocity].x = lit[Velocity].y = 0.0
            lit.where(done)[Health].current = 0.0
            self.world.emit_many(Threatened, lit.ids[age == 1])
