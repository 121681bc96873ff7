"""Health comes back over time."""

from components import Health
from components.arena.player import Perks
from components.time import TICKS_PER_SECOND
from systems.core.system import System


class Regenerating(System):
    """An entity with the `regeneration` perk regains health, up to its maximum."""

    def process(self) -> None:
        for _, (perks, health) in self.world.query(Perks, Health):
            if perks.regeneration and 0 < health.current < health.maximum:
                health.current = min(health.current + perks.regeneration / TICKS_PER_SECOND, health.maximum)
