"""Removes or resets the entities that died, were taken or were spent in this tick."""

from components import Health, Position, Shape, Velocity
from components.arena.behaviour import Knockback, Roam
from components.arena.combat import Solid, Touch
from components.arena.player import Player
from components.arena.roles import Resets
from components.core.prefab import Between
from systems.arena.combat.removal_events import Taken, ended_entities
from systems.arena.factory import REDRAWN, random_velocity
from systems.arena.navigation.placement import random_places
from systems.arena.navigation.walls import walls_changed
from systems.core.system import System
from systems.core.world import World
from systems.geometry.vectors import body_radius, lengths


class Despawning(System):
    """Despawns each entity that died, was taken or was spent, unless it has `Resets` or is the player."""

    def process(self) -> None:
        world = self.world
        touched = {taken.entity for taken in world.events(Taken) if world.has(taken.by, Player)}
        for entity in ended_entities(world):
            if resets := world.find(entity, Resets):
                self._reset(entity, resets, touched=entity in touched)
            elif not world.has(entity, Player):
                world.despawn(entity)

    def _reset(self, entity: int, resets: Resets, *, touched: bool) -> None:
        world = self.world
        if touched:
            kinds = {kind.__name__: kind for kind in REDRAWN}
            for kind, field, low, high, whole in resets.ranges:
                setattr(
                    world.get(entity, kinds[kind]), field, Between(low, high, whole).at(world.random.random())
                )
        revive_at(world, entity, *random_places(world, 1, body_radius(world.get(entity, Shape)))[0])
        if velocity := world.find(entity, Velocity):
            roam, moving = world.find(entity, Roam), world.crowd([entity])[Velocity]
            heading = random_velocity(world, roam.speed if roam else float(lengths(moving.x, moving.y)[0]))
            velocity.x, velocity.y = heading.x, heading.y
        if touch := world.find(entity, Touch):
            touch.wait_ticks = 0
        if world.has(entity, Solid):
            walls_changed(world)


def revive_at(world: World, entity: int, x: float, y: float) -> None:
    position = world.get(entity, Position)
    position.x, position.y = x, y
    if health := world.find(entity, Health):
        health.current = health.maximum
    if knockback := world.find(entity, Knockback):
        knockback.x = knockback.y = 0.0
