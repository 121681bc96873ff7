"""An entity with `Expires` is spent when its time is up."""

from components.arena.roles import Expires
from systems.arena.combat.removal_events import Spent
from systems.core.system import System
from systems.core.timers import whole_ticks


class Expiring(System):
    """Emits `Spent` for each entity whose `Expires` time is up."""

    def process(self) -> None:
        crowd = self.world.columns(Expires)
        if len(crowd):
            age = crowd[Expires].age_ticks + 1
            over = age >= whole_ticks(crowd[Expires].seconds)
            crowd[Expires].age_ticks = age * ~over
            self.world.emit_many(Spent, crowd.ids[over])
