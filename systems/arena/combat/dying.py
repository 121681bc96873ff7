"""An entity with no health left dies."""

from components import Health, Position
from components.arena.party import Downed
from systems.arena.combat.damage import Wounded
from systems.arena.combat.removal_events import Died, removal_event
from systems.core.system import System


class Dying(System):
    """Emits `Died` for each entity with no health left."""

    def process(self) -> None:
        lifeless = self.world.select(Health, lambda health: health.current <= 0)
        if len(lifeless):
            ids, _, sources, *_ = self.world.event_columns(Wounded)
            killers = dict(zip(ids.tolist(), sources.tolist(), strict=True))
            for entity in lifeless.ids[lifeless.has(Position) & ~lifeless.has(Downed)].tolist():
                self.world.emit(removal_event(Died, self.world, entity, killers.get(entity, 0)))
