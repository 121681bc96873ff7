"""Aims for a player who has one key to fire with."""

import numpy as np

from components import Position, Team
from components.arena.player import Player
from components.arena.roles import Enemy
from components.core.body import Point
from systems.arena.navigation.sight import Lines, blocked
from systems.arena.navigation.walls import walls_of
from systems.arena.player.walking import walking_direction
from systems.core.storage.layout import text_code
from systems.core.storage.table import Ints, Mask
from systems.core.world import World
from systems.geometry.vectors import lengths, unit

_RANGE = 520.0
_CANDIDATES = 8


def auto_aim(world: World, player: int) -> Point:
    """Toward the nearest enemy in sight. With none, the way that the player walks or last aimed."""
    offset = _to_nearest_in_sight(world, player) or walking_direction(world, player)
    return (unit(*offset) if offset else None) or world.get(player, Player).aim


def _to_nearest_in_sight(world: World, player: int) -> Point | None:
    position, enemies, walls = world.get(player, Position), world.columns(Enemy, Position), walls_of(world)
    dx, dy = enemies[Position].x - position.x, enemies[Position].y - position.y
    distance = lengths(dx, dy)
    near = np.argsort(distance, kind="stable")[:_CANDIDATES]
    near = near[distance[near] < _RANGE]

    def stops(line: Ints, wall: Ints) -> Mask:
        foreign: Mask = walls.team[wall] != text_code(world.get(player, Team).name)
        return foreign & ~walls.low[wall]

    if len(near) and len(walls):
        zero = np.zeros(len(near))
        lines = Lines(zero + position.x, zero + position.y, dx[near], dy[near], zero)
        near = near[~blocked(walls, lines, stops)]
    return (float(dx[near[0]]), float(dy[near[0]])) if len(near) else None
