"""Things die or expire, and then leave the arena or reset."""

from components import Health, Position, Shape, Velocity
from components.arena.behaviour import Knockback, Roam
from components.arena.combat import Solid, Touch
from components.arena.player import Lives, Player, Safety
from components.arena.roles import Expires, Kind, Resets, Target
from components.core.prefab import Between
from components.core.progress import Progress
from components.time import ticks_in
from systems.arena.combat.fates import Died, Spent, Taken, ended, fate_of
from systems.arena.combat.wounding import Wounded
from systems.arena.factory import REDRAWN, random_velocity
from systems.arena.navigation.placement import random_places
from systems.arena.navigation.walls import walls_changed
from systems.core.event import Event
from systems.core.system import System
from systems.core.timers import whole_ticks
from systems.core.world import World
from systems.geometry.vectors import body_radius, lengths
from systems.judging import Finished

_SAFE_MOMENTS_OF_A_NEW_LIFE = 3


class LifeLost(Event):
    left: int


class Dying(System):
    """What has no health left has died."""

    def process(self) -> None:
        lifeless = self.world.select(Health, lambda health: health.current <= 0)
        if len(lifeless):
            ids, _, sources, *_ = self.world.event_columns(Wounded)
            killers = dict(zip(ids.tolist(), sources.tolist(), strict=True))
            for entity in lifeless.ids[lifeless.has(Position)].tolist():
                self.world.emit(fate_of(Died, self.world, entity, killers.get(entity, 0)))


class Expiring(System):
    """What has lasted its time is spent."""

    def process(self) -> None:
        crowd = self.world.columns(Expires)
        if len(crowd):
            age = crowd[Expires].age_ticks + 1
            over = age >= whole_ticks(crowd[Expires].seconds)
            crowd[Expires].age_ticks = age * ~over
            self.world.emit_many(Spent, crowd.ids[over])


class PlayerRespawn(System):
    """A dead player loses a life and starts again. The last life, or a vital target, loses the game."""

    def process(self) -> None:
        for death in self.world.events(Died):
            player, target = self.world.find(death.entity, Player), self.world.find(death.entity, Target)
            if player:
                self._lose_life(death, player)
            elif target and target.vital:
                self.world.emit(Finished("lost", f"{death.prefab or 'base'} destroyed"))

    def _lose_life(self, death: Died, player: Player) -> None:
        world, lives = self.world, self.world.get(death.entity, Lives)
        lives.left -= 1
        world.single(Progress).count("deaths")
        world.emit(LifeLost(lives.left))
        if lives.left <= 0:
            killer = world.find(death.by, Kind)
            world.emit(Finished("lost", killer.prefab if killer else "wounds"))
            return
        _restore(world, death.entity, *player.home)
        if safety := world.find(death.entity, Safety):
            safety.left_ticks = ticks_in(safety.seconds * _SAFE_MOMENTS_OF_A_NEW_LIFE)


class Despawning(System):
    """What has died, been taken or been spent leaves the arena, unless it resets or is the player."""

    def process(self) -> None:
        world = self.world
        for entity in ended(world):
            if resets := world.find(entity, Resets):
                self._reset(entity, resets)
            elif not world.has(entity, Player):
                world.despawn(entity)

    def _reset(self, entity: int, resets: Resets) -> None:
        world = self.world
        if any(taken.entity == entity and world.has(taken.by, Player) for taken in world.events(Taken)):
            kinds = {kind.__name__: kind for kind in REDRAWN}
            for kind, field, low, high, whole in resets.ranges:
                setattr(
                    world.get(entity, kinds[kind]), field, Between(low, high, whole).at(world.random.random())
                )
        _restore(world, entity, *random_places(world, 1, body_radius(world.get(entity, Shape)))[0])
        if velocity := world.find(entity, Velocity):
            roam, moving = world.find(entity, Roam), world.crowd([entity])[Velocity]
            heading = random_velocity(world, roam.speed if roam else float(lengths(moving.x, moving.y)[0]))
            velocity.x, velocity.y = heading.x, heading.y
        if touch := world.find(entity, Touch):
            touch.wait_ticks = 0
        if world.has(entity, Solid):
            walls_changed(world)


def _restore(world: World, entity: int, x: float, y: float) -> None:
    position = world.get(entity, Position)
    position.x, position.y = x, y
    if health := world.find(entity, Health):
        health.current = health.maximum
    if knockback := world.find(entity, Knockback):
        knockback.x = knockback.y = 0.0
