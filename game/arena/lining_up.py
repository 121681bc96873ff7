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
_SPACINGS = (3.6, 2.0)
_ALONG = np.arange(1, 5) / 4


def line_up(world: World, place: Point) -> None:
    """The first takes the nearest open place, and the rest stand beside them, never past a wall."""
    first, *friends = players_of(world)
    start = set_home(world, first, place)
    radius = body_radius(world.get(first, Shape))
    steps = ((dx * far * radius, dy * far * radius) for far in _SPACINGS for dx, dy in _SIDES)
    clear = (step for step in steps if _is_clear(world, radius, start, step))
    for friend in friends:
        dx, dy = next(clear, (0.0, 0.0))
        set_home(world, friend, (start[0] + dx, start[1] + dy))


def set_home(world: World, player: int, place: Point) -> Point:
    """Moves a player to the nearest open place, where their new lives also begin."""
    position, home = (
        world.get(player, Position),
        nearest_open_place(world, *place, body_radius(world.get(player, Shape))),
    )
    position.x, position.y = world.get(player, Player).home = home
    return home


def _is_clear(world: World, radius: float, start: Point, step: Point) -> bool:
    arena, (x, y) = arena_of(world), (start[axis] + step[axis] * _ALONG for axis in (0, 1))
    outside = (within(x, radius, arena.width) != x) | (within(y, radius, arena.height) != y)
    return not (outside | walls_of(world).cover(x, y, radius) | on_hazard(world, x, y)).any()
