"""Events that mark an entity for removal. It stays until `Despawning`, so systems can still read it."""

from typing import TypeVar

from components import Position, Shape
from components.arena.places import Tag
from components.arena.roles import Flair, Kind
from systems.core.event import Event
from systems.core.world import World
from systems.geometry.vectors import body_radius


class Fate(Event):
    """The base of these events. It copies what a view needs, since the entity is gone when the view draws."""

    entity: int
    prefab: str
    x: float
    y: float
    radius: float
    flair: Flair | None
    # Who did it; 0 for no one.
    by: int
    # Its tags, apart from `prefab`.
    tags: tuple[str, ...] = ()


class Died(Fate):
    """Its health is gone."""


class Taken(Fate):
    """A pickup has been touched by the player, or shot."""


class Exploded(Fate):
    """A blast has gone off."""


class Spent(Event):
    """A bullet has hit, or something has expired."""

    entity: int


F = TypeVar("F", bound=Fate)


def removal_event(kind: type[F], world: World, entity: int, by: int = 0) -> F:
    position, shape, made = world.get(entity, Position), world.find(entity, Shape), world.find(entity, Kind)
    radius, prefab = body_radius(shape) if shape else 0.0, made.prefab if made else ""
    tags = tuple(filter(None, (tag.name, tag.spawned_as))) if (tag := world.find(entity, Tag)) else ()
    return kind(entity, prefab, position.x, position.y, radius, world.find(entity, Flair), by, tags)


def ended_entities(world: World) -> list[int]:
    """Each entity that one of these events has named in this tick, once, if it still exists."""
    events: list[Fate | Spent] = [
        *world.events(Spent),
        *world.events(Taken),
        *world.events(Exploded),
        *world.events(Died),
    ]
    return [entity for entity in dict.fromkeys(event.entity for event in events) if entity in world]
