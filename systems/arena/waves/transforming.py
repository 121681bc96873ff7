"""A weakened entity turns into another prefab."""

from components import Health, Position
from components.arena.behaviour import Becomes
from components.arena.places import Tag
from components.arena.roles import Kind, Lasting
from components.core.triggers import Triggers
from systems.arena.factory import prepare
from systems.core.event import Event
from systems.core.system import System

_KEPT_BY_A_NEW_FORM = (Position, Health, Lasting)


class Transformed(Event):
    entity: int
    x: float
    y: float


class Transforming(System):
    """Below its threshold, an entity gets its next prefab's components, and keeps its position and health."""

    def process(self) -> None:
        world = self.world
        for entity, (becomes, health, position) in world.query(Becomes, Health, Position):
            if 0 < health.current <= health.maximum * becomes.below:
                parts = prepare(world, becomes.prefab, Health())
                # A prefab that extends the previous one inherits its `becomes`, and would loop for ever.
                if Becomes in parts and parts[Becomes].prefab == becomes.prefab:
                    del parts[Becomes]
                if Triggers in world.constants:
                    parts[Tag] = self._lasting_tag(entity, parts.get(Tag, Tag()))
                old = [getattr(part, "__live_of__", type(part)) for part in world.components(entity)]
                world.remove(entity, *(kind for kind in old if kind not in _KEPT_BY_A_NEW_FORM))
                world.add(entity, *(part for kind, part in parts.items() if kind not in _KEPT_BY_A_NEW_FORM))
                world.emit(Transformed(entity, position.x, position.y))

    def _lasting_tag(self, entity: int, new: Tag) -> Tag:
        """To a trigger it is still the same thing, so a boss is not `gone` when its next phase begins."""
        old = self.world.find(entity, Tag) or Tag()
        return Tag(old.name or new.name, old.spawned_as or self.world.get(entity, Kind).prefab)
