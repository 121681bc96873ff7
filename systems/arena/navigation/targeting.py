"""Finds the nearest target or enemy."""

from typing import NamedTuple

import numpy as np

from components import Position, Team
from components.arena.roles import Enemy, Target
from components.core.body import Point
from systems.arena.navigation.placement import arena_of
from systems.core.edition import since_edition
from systems.core.storage.crowd import Crowd
from systems.core.storage.layout import text_code
from systems.core.storage.table import Floats, Ints
from systems.core.world import World
from systems.geometry.broad_phase import MOST_PAIRS
from systems.geometry.neighbours import some_near
from systems.geometry.vectors import lengths


class Bearings(NamedTuple):
    """For each entity of a crowd: its target's id, the offset to it, and the distance."""

    target: Floats
    dx: Floats
    dy: Floats
    distance: Floats

    def take(self, places: Ints) -> "Bearings":
        return Bearings(*(column[places] for column in self))


def bearings(world: World, crowd: Crowd, among: list[int] | None = None) -> Bearings | None:
    """To each one's nearest target, or nearest `among` these. None if there is no target."""
    x, y = crowd[Position].x, crowd[Position].y
    best = None
    for entity, (_, position) in world.query(Target, Position):
        if among is None or entity in among:
            dx, dy = position.x - x, position.y - y
            found = Bearings(np.full(len(x), float(entity)), dx, dy, lengths(dx, dy))
            best = found if best is None else either(found.distance < best.distance, found, best)
    return best


def either(
    choice: np.ndarray[tuple[int, ...], np.dtype[np.bool_]], one: Bearings, other: Bearings
) -> Bearings:
    return Bearings(*(np.where(choice, a, b) for a, b in zip(one, other, strict=True)))


class Foes:
    """`nearest_foe` for each of a crowd. A large friendly crowd gets a near enemy, not always the nearest."""

    def __init__(self, world: World, crowd: Crowd) -> None:
        self._world = world
        self._near: dict[int, Point] = {}
        enemies = world.columns(Enemy, Position)
        if len(crowd) * len(enemies) > MOST_PAIRS and since_edition(world, 2):
            friends = crowd.where(crowd[Team].name == text_code(arena_of(world).side))
            x, y, enemy_x, enemy_y = (
                friends[Position].x,
                friends[Position].y,
                enemies[Position].x,
                enemies[Position].y,
            )
            near = some_near(x, y, enemy_x, enemy_y)
            distances = lengths(enemy_x[near] - x[:, None], enemy_y[near] - y[:, None])
            best = near[np.arange(len(near)), distances.argmin(axis=1)]
            places = zip(enemy_x[best].tolist(), enemy_y[best].tolist(), strict=True)
            self._near = dict(zip(friends.ids.tolist(), places, strict=True))

    def nearest_to(self, entity: int) -> Point | None:
        return self._near.get(entity) or nearest_foe(self._world, entity)


def nearest_foe(world: World, entity: int) -> Point | None:
    """Where the nearest target is; or, for one on the player's side, the nearest enemy."""
    team, position = world.find(entity, Team), world.get(entity, Position)
    friendly = team is not None and team.name == arena_of(world).side
    foes = world.columns(Enemy if friendly else Target, Position)
    if not len(foes):
        return None
    x, y = foes[Position].x, foes[Position].y
    dx, dy = x - position.x, y - position.y
    nearest = (dx * dx + dy * dy).argmin()
    return float(x[nearest]), float(y[nearest])
