"""Entities leave their drops when they go."""

from components import Position, Shape
from components.arena.roles import Drops
from systems.arena.combat.removal_events import ended_entities
from systems.arena.waves.child_spawns import Children
from systems.core.system import System
from systems.geometry.vectors import body_radius


class LootDropping(System):
    """An entity that died, was taken or was spent spawns its `Drops` where it was."""

    def process(self) -> None:
        world, children = self.world, Children(self.world)
        for entity in ended_entities(world):
            if drops := world.find(entity, Drops):
                position, size = world.get(entity, Position), body_radius(world.get(entity, Shape))
                for drop in drops.items:
                    if drop.chance == 1 or world.random.random() < drop.chance:
                        scatter = size if drop.count > 1 else 0.0
                        children.spawn(entity, drop.prefab, drop.count, (position.x, position.y), scatter)
        children.finish()
