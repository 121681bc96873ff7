"""Things fire bullets."""

import numpy as np

from components import Health, Position, Team, Velocity
from components.arena.behaviour import Pathfind
from components.arena.combat import Bullet, FiresByOrder, Shoots
from components.arena.effects import Owner, Procs
from components.arena.player import Gun, Perks, factor
from components.arena.roles import Enemy, Flair
from components.core.body import Point
from components.core.prefab import Prefabs, Recipe
from systems.arena.effects.ownership import hand_to, make_gadget
from systems.arena.factory import Parts, is_full, prepare, spawn_prepared_many
from systems.arena.navigation.obstruction import blast_blocked, minds_walls, shot_blocked
from systems.arena.navigation.targeting import Foes, bearings
from systems.core.event import Event
from systems.core.storage.crowd import Crowd
from systems.core.storage.table import Mask
from systems.core.system import System
from systems.core.timers import tick_timers
from systems.core.world import World
from systems.geometry.shapes import cos_sin, turned
from systems.geometry.vectors import unit

_NO_PREFABS = Prefabs()
_NO_ORDERS = FiresByOrder()


class Fired(Event):
    """One shot, of however many bullets. `dx` and `dy` are a unit vector."""

    shooter: int
    prefab: str
    x: float
    y: float
    dx: float
    dy: float
    flair: Flair | None


class Shooting(System):
    """When its timer runs out, a shooter fires at the nearest foe in range. With `turn`, it does not aim."""

    def process(self) -> None:
        by_order = self.world.constant(FiresByOrder, _NO_ORDERS).kinds
        shooters = self.world.columns(Shoots, Position, without=by_order)
        if not len(shooters):
            return
        due = shooters.where(tick_timers(shooters[Shoots]))
        if not len(due):
            return
        foes = Foes(self.world, due)
        for entity in due.ids[~self._walled_off(due)].tolist():
            if is_full(self.world):
                return
            shoots = self.world.get(entity, Shoots)
            if shoots.prefab in self.world.constant(Prefabs, _NO_PREFABS).recipes and (
                aim := self._aim(entity, shoots, foes)
            ):
                fire(self.world, entity, shoots.prefab, aim, fanned(shoots.pellets, shoots.fan))

    def _walled_off(self, due: Crowd) -> Mask:
        """The enemies that hold their fire, as they walk round a wall that a shot could not break."""
        holding: Mask = due.has(Pathfind) & due.has(Enemy) & (due[Shoots].turn == 0)
        if not minds_walls(self.world):
            return np.zeros_like(holding)
        if holding.any() and (way := bearings(self.world, walkers := due.where(holding))):
            holding[holding.nonzero()[0]] = blast_blocked(self.world, walkers, way) & shot_blocked(
                self.world, walkers, way
            )
        return holding

    def _aim(self, entity: int, shoots: Shoots, foes: Foes) -> Point | None:
        dx = dy = 0.0
        if shoots.range or not shoots.turn:
            foe, position = foes.nearest_to(entity), self.world.get(entity, Position)
            if foe is None:
                return None
            dx, dy = foe[0] - position.x, foe[1] - position.y
            if shoots.range and dx * dx + dy * dy > shoots.range * shoots.range:
                return None
        if not shoots.turn:
            return unit(dx, dy) or (1.0, 0.0)
        cos, sin = cos_sin(shoots.angle)
        shoots.angle = (shoots.angle + shoots.turn) % 360
        return cos, -sin


def fanned(pellets: int, fan: int) -> list[int]:
    """Whole degrees from the aim, evenly spaced over the fan. In a full circle, no angle repeats."""
    if fan >= 360:
        return [round(360 * pellet / pellets) for pellet in range(pellets)]
    return [round(fan * (pellet / (pellets - 1) - 0.5)) for pellet in range(pellets)] if pellets > 1 else [0]


def fire(world: World, shooter: int, prefab: str, aim: Point, angles: list[int]) -> None:
    """Spawns a bullet of the shooter's team at its centre for each angle, so that none starts past a wall."""
    position, recipe = world.get(shooter, Position), _as_bullet(world.constant(Prefabs)[prefab])
    for lot in [[angle] for angle in angles] if recipe.draws else [angles]:
        parts = _loaded(world, shooter, prefab, recipe)
        bullets = spawn_prepared_many(world, parts, len(lot))
        directions = np.array([turned(*aim, angle) for angle in lot])[: len(bullets)]
        bullets[Velocity].x, bullets[Velocity].y = (directions * parts[Bullet].speed).T
    world.emit(Fired(shooter, prefab, position.x, position.y, *aim, parts.get(Flair)))


def _loaded(world: World, shooter: int, prefab: str, recipe: Recipe) -> Parts:
    position, team = world.get(shooter, Position), world.find(shooter, Team)
    side = [Team(team.name)] if team else []
    parts = prepare(world, prefab, Position(position.x, position.y), Velocity(), *side, recipe=recipe)
    if (gun := world.find(shooter, Gun)) and gun.bullet == prefab:
        parts[Bullet].power = gun.power
    if perks := world.find(shooter, Perks):
        parts[Bullet].power *= factor(perks.damage + _fury(world, shooter, perks))
        parts[Bullet].pierce += perks.pierce
        parts[Bullet].bounces += perks.bounces
        if perks.acts_on_hit or perks.area or world.has(shooter, Procs):
            hand_to(world, shooter, parts)
    elif owner := world.find(shooter, Owner):
        make_gadget(world, owner.player, parts)
    return parts


def _fury(world: World, shooter: int, perks: Perks) -> float:
    health = world.find(shooter, Health) if perks.fury else None
    return perks.fury * max(1 - health.current / health.maximum, 0.0) if health else 0.0


def _as_bullet(recipe: Recipe) -> Recipe:
    """Any prefab can be fired."""
    return recipe if Bullet in recipe.parts else Recipe({**recipe.parts, Bullet: {}})
