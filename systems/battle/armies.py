"""Spawns robots, and counts armies."""

import math
from typing import NamedTuple

import numpy as np

from components.battle.army import Army
from components.battle.compass import Cell
from components.battle.field import Battlefield
from components.battle.robot import Robot
from components.core.body import Health, Shape, Team
from components.core.prefab import Recipe
from systems.core.storage.crowd import Crowd
from systems.core.storage.layout import text_code
from systems.core.world import World

RADIUS_IN_CELLS = 0.4


class Standing(NamedTuple):
    """An army's living robots and their total health."""

    army: Army
    alive: int
    health: float


def spawn_robot(
    world: World, recipe: Recipe, cell: Cell, *extra: object, army: str, **fields: str | float
) -> int:
    """Spawns a robot in the middle of a cell. `fields` are set on its `Robot`."""
    field = world.constant(Battlefield)
    parts = recipe.build(world.random.random)
    robot = next(part for part in parts if isinstance(part, Robot))
    for name, value in fields.items():
        setattr(robot, name, value)
    if Shape not in recipe.parts:
        parts.append(Shape.circle(field.cell_size * RADIUS_IN_CELLS))
    return world.spawn(field.centre(cell), Team(army), *parts, *extra)


def robots_of(world: World, army: str) -> Crowd:
    robots = world.columns(Robot, Health, Team)
    return robots.where(robots[Team].name == text_code(army))


def standings(world: World) -> list[Standing]:
    """Every army, in the level's order."""
    robots = world.columns(Robot, Health, Team)
    team, health = robots[Team].name, robots[Health].current
    return [
        Standing(army, len(own), math.fsum(own.tolist()))
        for _, (army,) in world.query(Army)
        for own in [health[team == text_code(army.name)]]
    ]


def head_counts(world: World) -> list[tuple[Army, int]]:
    """`standings` without the health, which costs more to add up."""
    team = world.columns(Robot)[Team].name
    return [(army, int(np.count_nonzero(team == text_code(army.name)))) for _, (army,) in world.query(Army)]


def record_army_sizes(world: World) -> None:
    """Records each army's starting size and health, from which its losses are measured."""
    for army, alive, health in standings(world):
        army.size, army.strength = alive, health
