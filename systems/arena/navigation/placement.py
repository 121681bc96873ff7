"""Finds room in an arena: inside its edges, outside its walls and clear of its targets."""

import numpy as np

from components import Position, Shape
from components.arena.roles import Arena, Target
from components.arena.stages import Area
from components.core.body import Point
from systems.arena.floor.terrain import on_hazard
from systems.arena.navigation.sealed_rooms import sealed_off
from systems.arena.navigation.walls import walls_of
from systems.core.storage.table import Floats, Mask
from systems.core.world import World
from systems.geometry.shapes import cos_sin
from systems.geometry.vectors import body_radius, lengths

_BARE_ARENA = Arena()
# The share of the arena's clearance asked for in each round of draws: a cramped area gets less.
_CLEARANCES = (1.0, 1.0, 1.0, 1.0, 1.0, 0.5, 0.25, 0.0, 0.0)
_LEAST_DRAWS = 8
_RINGS_AT_ONCE = 8
_MOST_RINGS = 64
_SPOKES = np.array([cos_sin(degrees) for degrees in range(0, 360, 30)])
# To find ground that the player can reach, an area is sampled this many pixels apart, up to a limit per side.
_SEARCH_STEP = 10.0
_MOST_SEARCHED = 256


def arena_of(world: World) -> Arena:
    return world.constant(Arena, _BARE_ARENA)


def within(centres: Floats, radius: Floats | float, size: float) -> Floats:
    """The nearest centres at which bodies fit between 0 and `size`; the middle for one that cannot."""
    margin = np.minimum(radius, size / 2)
    return np.minimum(np.maximum(centres, margin), size - margin)


def random_places(
    world: World,
    count: int,
    radius: float,
    area: Area | None = None,
    *,
    rim: bool = False,
    climbs: bool = False,
) -> list[Point]:
    """Open places well clear of every target: anywhere in the area, or on its `rim`.

    None is sealed off from the player, unless all are. Hazards are a last resort too.
    """
    arena, places = arena_of(world), list[Point]()
    for share in _CLEARANCES:
        x, y = _draws(world, max(count - len(places), _LEAST_DRAWS), area, rim)
        x, y = within(x, radius, arena.width), within(y, radius, arena.height)
        good = ~walls_of(world).cover(x, y, radius)
        if np.count_nonzero(astray := good & sealed_off(world, arena, x, y, climbs=climbs)):
            ground_x, ground_y = _ground_in(world, radius, area, rim, climbs)
            if len(ground_x):
                picks = (world.random.randoms(int(astray.sum())) * len(ground_x)).astype(np.int64)
                x[astray], y[astray] = ground_x[picks], ground_y[picks]
        good &= _clear_of_targets(world, x, y, radius + share * arena.clearance)
        if share:
            good &= ~on_hazard(world, x, y)
        places += zip(x[good].tolist(), y[good].tolist(), strict=True)
        if len(places) >= count:
            return places[:count]
    last_resort = nearest_open_place(world, float(x[0]), float(y[0]), radius, off_targets=True)
    return places + [last_resort] * (count - len(places))


def nearest_open_place(
    world: World, x: float, y: float, radius: float, *, off_targets: bool = False
) -> Point:
    """The nearest place where a body fits, searching outward in rings. If there is none, this place."""
    arena, walls = arena_of(world), walls_of(world)
    if not len(walls) and not off_targets:
        across, down = min(radius, arena.width / 2), min(radius, arena.height / 2)
        return float(min(max(x, across), arena.width - across)), float(min(max(y, down), arena.height - down))
    for first in range(0, _MOST_RINGS, _RINGS_AT_ONCE):
        rings = np.arange(first, first + _RINGS_AT_ONCE)[:, None]
        reach = rings * (rings + 16) * max(radius, 8.0) / 32
        xs = within((x + reach * _SPOKES[:, 0]).ravel(), radius, arena.width)
        ys = within((y + reach * _SPOKES[:, 1]).ravel(), radius, arena.height)
        good = ~walls.cover(xs, ys, radius)
        if off_targets:
            good &= _clear_of_targets(world, xs, ys, radius * 2)
        if good.any():
            return float(xs[good.argmax()]), float(ys[good.argmax()])
    return float(x), float(y)


def _draws(world: World, count: int, area: Area | None, rim: bool) -> tuple[Floats, Floats]:
    arena = arena_of(world)
    left, top, width, height = area or (0.0, 0.0, arena.width, arena.height)
    across, down = world.random.randoms(count), world.random.randoms(count)
    if rim:
        upright = world.random.randoms(count) * (width + height) < height
        across, down = np.where(upright, np.rint(across), across), np.where(upright, down, np.rint(down))
    return left + across * width, top + down * height


def _ground_in(
    world: World, radius: float, area: Area | None, rim: bool, climbs: bool
) -> tuple[Floats, Floats]:
    """Open places all over the area, or its rim, that have a way to the player."""
    arena = arena_of(world)
    left, top, width, height = area or (0.0, 0.0, arena.width, arena.height)
    columns, rows = (min(int(side / _SEARCH_STEP) + 1, _MOST_SEARCHED) for side in (width, height))
    wanted = np.ones((rows + 1, columns + 1), np.bool_)
    wanted[1:-1, 1:-1] = not rim
    row, column = wanted.nonzero()
    x = within(left + column * width / columns, radius, arena.width)
    y = within(top + row * height / rows, radius, arena.height)
    good = ~(walls_of(world).cover(x, y, radius) | sealed_off(world, arena, x, y, climbs=climbs))
    return x[good], y[good]


def _clear_of_targets(world: World, x: Floats, y: Floats, margin: float) -> Mask:
    clear = np.ones(len(x), np.bool_)
    for _, (_, position, shape) in world.query(Target, Position, Shape):
        clear &= lengths(x - position.x, y - position.y) >= margin + body_radius(shape)
    return clear
