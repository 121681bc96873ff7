"""Spawns one entity on behalf of another, for drops and summons."""

from components import Position, Shape, Team, Velocity
from components.arena.combat import Blast, Bullet
from components.arena.roles import Enemy, Kind
from components.core.body import Point
from systems.arena.factory import Parts, prepare, random_velocity, spawn_prepared
from systems.arena.navigation.placement import nearest_open_place
from systems.core.storage.layout import text_code
from systems.core.world import World
from systems.geometry.vectors import body_radius


def count_of(world: World, prefab: str) -> int:
    return len(world.select(Kind, lambda kind: kind.prefab == text_code(prefab)))


def spawn_child(world: World, maker: int, prefab: str, place: Point, scatter: float) -> None:
    offset = random_velocity(world, scatter * world.random.random()) if scatter else Velocity()
    x, y = place[0] + offset.x, place[1] + offset.y
    parts = prepare(world, prefab)
    if Blast in parts or Bullet in parts:
        _inherit_team_and_power(world, maker, parts)
    else:
        x, y = nearest_open_place(world, x, y, body_radius(parts[Shape]), off_targets=Enemy in parts)
    spawn_prepared(world, parts | {Position: Position(x, y)})


def _inherit_team_and_power(world: World, maker: int, parts: Parts) -> None:
    """A spawned blast or bullet takes its maker's team and damage multiplier."""
    if team := world.find(maker, Team):
        parts[Team] = Team(team.name)
    if bullet := world.find(maker, Bullet):
        if Blast in parts:
            parts[Blast].damage *= bullet.power
        else:
            parts[Bullet].power = bullet.power
