"""Puts the players at their start."""

import numpy as np

from components import Position, Shape
from components.arena.player import Player
from components.core.body import Point
from systems import World
from systems.arena.floor.terrain import on_hazard
from systems.arena.navigation.placement import arena_of, nearest_open_place, within
from systems.arena.navigation.walls import walls_of
from systems.arena.player.seats import players_of
from systems.geometry.vectors import body_radius

# Where friends stand, in the order of trying, and how far off in radii.
_SIDES = ((1, 0), (0, 1), (1, 1), (-1, 0), (0, -1), (-1, -1), (1, -1), (-1, 1))
_SPACING = 3.6
_ALONG = np.arange(1, 5) / 4


def line_up(world: World, place: Point) -> None:
    """The first takes the nearest open place, and the rest stand beside them, never past a wall."""
    first, *friends = players_of(world)
    start = set_home(world, first, place)
    sides = [side for side in _SIDES if friends and _is_clear(world, first, start, side)]
    for friend in friends:
        (dx, dy), step = sides.pop(0) if sides else (0, 0), _SPACING * body_radius(world.get(first, Shape))
        set_home(world, friend, (start[0] + dx * step, start[1] + dy * step))


def set_home(world: World, player: int, place: Point) -> Point:
    """Moves a player to the nearest open place, where their new lives also begin."""
    position, home = (
        world.get(player, Position),
        nearest_open_place(world, *place, body_radius(world.get(player, Shape))),
    )
    position.x, position.y = world.get(player, Player).home = home
    return home


def _is_clear(world: World, player: int, start: Point, side: tuple[int, int]) -> bool:
    radius, arena = body_radius(world.get(player, Shape)), arena_of(world)
    x, y = (start[axis] + side[axis] * _SPACING * radius * _ALONG for axis in (0, 1))
    outside = (within(x, radius, arena.width) != x) | (within(y, radius, arena.height) != y)
    return not (outside | walls_of(world).cover(x, y, radius) | on_hazard(world, x, y)).any()
