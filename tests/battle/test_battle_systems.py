"""The battle systems alone, as another mode would use them."""

from collections import deque

import numpy as np
import pytest

from components import Cell, Health, Position, Shape, Team
from components.arena.combat import Solid
from components.battle.compass import OFFSETS
from components.battle.field import Battlefield, RoundClock
from components.battle.robot import LONGEST_STRIDE, Robot
from systems import BattleResolution, System
from systems.battle.choose_orders import ChooseOrders
from systems.battle.events import RobotAttacked, RobotFell
from systems.battle.flood import FAR
from systems.battle.terrain import Terrain, terrain_of
from systems.core.rng import Rng

FIELD = Battlefield(columns=9, rows=5, cell_size=40, left=100, top=60, ticks_per_round=10)


def robot(world, column, row):
    return world.spawn(FIELD.centre(Cell(column, row)), Health(30), Team("allies"), Robot())


def test_resolution_is_harmless_in_a_bare_world(world):
    world.run(BattleResolution)
    bystander = world.spawn(Position(5, 5), Health(3), Team("red"))
    world.run(ChooseOrders, BattleResolution, ticks=3)
    assert (world.get(bystander, Position), world.get(bystander, Health).current) == (Position(5, 5), 3)


def test_robots_fight_what_is_no_robot_and_leave_its_death_to_others(world):
    world.provide(FIELD)
    world.spawn(RoundClock())
    ally = robot(world, 0, 0)
    zombie = world.spawn(Position(231, 71), Shape.circle(9), Health(15), Team("zombies"))
    world.run(ChooseOrders, BattleResolution, ticks=20)
    assert world.grid.cell_of(world.get(ally, Position)).column == 2
    assert world.get(zombie, Health).current == 15
    world.run(ChooseOrders, BattleResolution, ticks=1)
    assert world.get(zombie, Health).current == 5
    world.run(ChooseOrders, BattleResolution, ticks=40)
    assert world.get(zombie, Health).current == -5
    assert world.single(RoundClock).round == 7


def test_a_robot_killed_between_rounds_is_removed_at_once(world):
    world.provide(FIELD)
    world.spawn(RoundClock(wait_ticks=5))
    ally = robot(world, 0, 0)
    world.get(ally, Health).current = 0
    world.run(BattleResolution)
    assert world.events(RobotFell) == [RobotFell(ally, "allies", "robot", 120, 80)]
    assert ally not in world


def test_a_blow_misses_one_who_is_moved_after_the_orders_are_chosen(world):
    class Shoving(System):
        def process(self):
            world.get(zombie, Position).x += 80

    world.provide(FIELD)
    robot(world, 0, 0)
    zombie = world.spawn(FIELD.centre(Cell(1, 0)), Health(15), Team("zombies"))
    world.run(ChooseOrders, Shoving, BattleResolution)
    assert [(blow.target, blow.column, blow.damage) for blow in world.events(RobotAttacked)] == [(0, 1, 0)]
    assert world.get(zombie, Health).current == 15


def test_the_terrain_follows_walls_that_come_move_and_go(world):
    def blocked():
        terrain = terrain_of(world)
        return [(x, y) for y in range(5) for x in range(9) if not terrain.is_open(Cell(x, y))]

    world.provide(FIELD)
    assert blocked() == []
    wall = world.spawn(FIELD.centre(Cell(3, 1)), Shape.box(120, 40), Solid())
    assert blocked() == [(2, 1), (3, 1), (4, 1)]
    world.get(wall, Position).y += 40
    assert blocked() == [(2, 2), (3, 2), (4, 2)]
    world.despawn(wall)
    assert blocked() == []


def rough_ground(seed):
    terrain = Terrain(Battlefield(columns=17, rows=11))
    walls = np.flatnonzero(Rng(seed).randoms(terrain.size) < 0.35)
    terrain.block(walls, low=np.zeros(len(walls), bool))
    return terrain, np.flatnonzero(terrain.open)


@pytest.mark.parametrize("seed", range(8))
def test_distances_equal_those_of_a_plain_search(seed):
    terrain, cells = rough_ground(seed)
    expected = dict.fromkeys(cells[:2].tolist(), 0)
    queue = deque(expected)
    while queue:
        cell = queue.popleft()
        for across, down in OFFSETS:
            target = cell + across + down * terrain.width
            gap = terrain.open[cell + across] or terrain.open[cell + down * terrain.width]
            if terrain.open[target] and gap and target not in expected:
                expected[target] = expected[cell] + 1
                queue.append(target)
    found = terrain.distances(terrain.marked(cells[:2]), cells)
    assert found[cells].tolist() == [expected.get(cell, FAR) for cell in cells.tolist()]


def steps_in_the_open(terrain, cells, goals):
    (column, row), (goal_column, goal_row) = terrain.column_row(cells[:, None]), terrain.column_row(goals)
    return np.maximum(abs(column - goal_column), abs(row - goal_row)).min(axis=1)


@pytest.mark.parametrize("seed", range(8))
def test_open_ground_has_true_distances_wherever_a_walker_can_stride(seed):
    terrain, dice = Terrain(Battlefield(columns=23, rows=60)), Rng(seed)
    top = dice.below(48)
    goals, walkers = np.reshape(
        [terrain.number(dice.below(23), top + dice.below(12)) for _ in range(6)], (2, 3)
    )
    ground, found = np.flatnonzero(terrain.open), terrain.distances(terrain.marked(goals), walkers)
    expected = steps_in_the_open(terrain, ground, goals)
    in_reach = steps_in_the_open(terrain, ground, walkers) <= LONGEST_STRIDE
    in_reach &= expected <= steps_in_the_open(terrain, walkers, goals).max() + 1
    assert found.reach_all_walkers
    assert found[ground[in_reach]].tolist() == expected[in_reach].tolist()


def test_open_ground_is_searched_for_64_steps():
    terrain = Terrain(Battlefield(columns=70, rows=1))
    cells = np.flatnonzero(terrain.open)
    found = terrain.distances(terrain.marked(cells[:1]), cells)
    assert found[cells].tolist() == [*range(65), *[FAR] * 5]
    assert not found.reach_all_walkers


def test_distances_run_past_what_a_byte_holds():
    terrain = Terrain(Battlefield(columns=700, rows=1))
    terrain.block(np.array([terrain.number(699, 0)]), low=np.array([False]))
    cells = np.flatnonzero(terrain.open)
    assert terrain.distances(terrain.marked(cells[:1]), cells)[cells].tolist() == list(range(699))


@pytest.mark.parametrize("seed", range(3))
def test_sight_is_the_same_both_ways(seed):
    terrain, cells = rough_ground(seed)
    here, there = (pairs.ravel() for pairs in np.meshgrid(cells, cells))
    across, down = np.subtract(terrain.column_row(there), terrain.column_row(here))
    seen = terrain.in_sight(here, across, down)
    assert 0 < seen.mean() < 0.5
    assert (seen == terrain.in_sight(there, -across, -down)).all()
