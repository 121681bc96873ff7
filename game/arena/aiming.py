"""The bot's choice of what to shoot at."""

from typing import NamedTuple

import numpy as np

from components import Position, Team, Velocity
from components.arena.behaviour import Summons
from components.arena.combat import Bullet
from components.arena.player import Gun
from components.arena.roles import Counts, Enemy, Expires
from components.core.body import Point
from components.core.prefab import Prefabs
from systems import World
from systems.arena.navigation.walls import walls_of
from systems.core.storage.layout import text_code
from systems.core.storage.table import Floats, Mask
from systems.geometry.vectors import lengths, unit

# The bot shoots no farther than a player could see.
_SIGHT = 620.0
_CANDIDATES = 6
_CLOSE = 110.0
_SHOT_RADIUS = 4.0
_POINTS_ALONG_A_SHOT = np.arange(1, 32) / 32


class Shot(NamedTuple):
    enemy: int
    aim: Point


def best_shot(world: World, player: int) -> Shot | None:
    """Aims at the nearest enemy in range and in sight, leading it by the bullet's flight time."""
    gun, enemies, position = (
        world.find(player, Gun),
        world.columns(Enemy, Position),
        world.get(player, Position),
    )
    if gun is None or not len(enemies):
        return None
    speed, reach = _ballistics(world, gun)
    dx, dy = enemies[Position].x - position.x, enemies[Position].y - position.y
    distance = lengths(dx, dy)
    # Bosses and nests take priority over every enemy that is not already close.
    source = enemies.has(Summons) | enemies.has(Counts)
    nearest = np.argsort(np.where(source, np.minimum(distance, _CLOSE), distance), kind="stable")[
        :_CANDIDATES
    ]
    nearest = nearest[distance[nearest] < reach]
    for place in nearest[in_sight(world, player, dx[nearest], dy[nearest])].tolist():
        enemy, flight = int(enemies.ids[place]), distance[place] / speed
        velocity = world.find(enemy, Velocity) or Velocity()
        if aim := unit(float(dx[place] + velocity.x * flight), float(dy[place] + velocity.y * flight)):
            return Shot(enemy, aim)
    return None


def _ballistics(world: World, gun: Gun) -> tuple[float, float]:
    """The usual speed of a gun's bullets, and how far they are worth firing."""
    parts = {type(part): part for part in world.constant(Prefabs)[gun.bullet].build(lambda: 0.5)}
    speed = parts.get(Bullet, Bullet()).speed
    return speed, min(_SIGHT, speed * parts[Expires].seconds + 20) if Expires in parts else _SIGHT


def aim_at_wall(world: World, player: int, wall: int) -> Point | None:
    """The direction of a wall, if a bullet would get there."""
    gun, position, at = world.find(player, Gun), world.get(player, Position), world.get(wall, Position)
    dx, dy = np.array([at.x - position.x]), np.array([at.y - position.y])
    if gun and lengths(dx, dy)[0] < _ballistics(world, gun)[1] and in_sight(world, player, dx, dy, wall)[0]:
        return unit(float(dx[0]), float(dy[0]))
    return None


def in_sight(world: World, player: int, dx: Floats, dy: Floats, target: int = 0) -> Mask:
    """Which of these offsets from the player a bullet can reach without hitting a wall, but for `target`."""
    walls, position, clear = walls_of(world), world.get(player, Position), np.ones(len(dx), np.bool_)
    x = (position.x + dx[:, None] * _POINTS_ALONG_A_SHOT).ravel()
    y = (position.y + dy[:, None] * _POINTS_ALONG_A_SHOT).ravel()
    point, wall = walls.near(x, y, np.full(len(x), _SHOT_RADIUS))
    stops = ~walls.low[wall] & (walls.team[wall] != text_code(world.get(player, Team).name))
    stops &= walls.ids[wall] != target
    stops &= walls.distances(wall, x[point], y[point]) < _SHOT_RADIUS
    clear[point[stops] // len(_POINTS_ALONG_A_SHOT)] = False
    return clear
