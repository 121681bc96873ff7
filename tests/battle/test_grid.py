"""`world.grid`: the queue of each cell."""

import pytest

from components import Cell, Grid, Health, Position, Team


def test_a_robot_has_a_position_a_team_and_health_and_is_found_by_either_index(skirmish):
    battle = skirmish(Red=[(2, 3), (2, 3)], Blue=[(9, 9)])
    world, (first, second, _) = battle.world, battle.ids
    assert (world.get(first, Team), world.get(first, Health)) == (Team("Red"), Health(50))
    assert isinstance(world.grid, Grid)
    assert world.grid[Cell(2, 3)] == world.grid[world.get(first, Position)] == [first, second]
    assert list(world.grid[Cell(0, 0)]) == list(world.grid[Cell(-1, 99)]) == []
    assert list(world.grid) == [Cell(2, 3), Cell(9, 9)]


def test_a_queue_is_in_order_of_arrival(skirmish):
    battle = skirmish(Red=[(1, 0), (0, 1), (1, 1)], Blue=[(9, 9)])
    above, beside, resident, _ = battle.ids
    battle.round(Red="w m1,0 w")
    battle.round(Red="m0,1 w w")
    assert battle.world.grid[Cell(1, 1)] == [resident, beside, above]


def test_the_seed_orders_those_who_arrive_or_start_together(skirmish):
    arrivals, starts = set(), set()
    for seed in range(10):
        battle = skirmish(seed, Red=[(0, 0), (5, 5)], Blue=[(2, 0), (5, 5)])
        battle.round(Red="m1,0 w", Blue="m-1,0 w")
        arrivals.add(battle.world.get(battle.world.grid[1, 0][0], Team).name)
        starts.add(battle.world.get(battle.world.grid[5, 5][0], Team).name)
    assert arrivals == starts == {"Red", "Blue"}


@pytest.mark.parametrize(
    "remove",
    [
        lambda grid, robot: grid[Cell(2, 3)].remove(robot),
        lambda grid, robot: grid.remove(robot),
        lambda grid, robot: grid.remove(Cell(2, 3)),
        lambda grid, robot: grid.remove(Cell(2, 3), robot),
        lambda grid, robot: grid.remove(robot, Position(80, 112)),
    ],
)
def test_remove_takes_a_robot_out_of_the_battle(skirmish, remove):
    battle = skirmish(Red=[(2, 3), (2, 3)], Blue=[(9, 9)])
    first, second, _ = battle.ids
    queue = battle.world.grid[Cell(2, 3)]
    remove(battle.world.grid, first)
    battle.round()
    assert (queue, first in battle.world) == ([second], False)
    assert battle.game.state()["armies"][0]["alive"] == 1


def test_removing_one_who_is_not_there_is_an_error_and_changes_nothing(skirmish):
    battle = skirmish(Red=[(2, 3)], Blue=[(9, 9)])
    with pytest.raises(ValueError, match="does not hold"):
        battle.world.grid[Cell(2, 3)].remove(battle.ids[1])
    with pytest.raises(ValueError, match="not on the grid"):
        battle.world.grid.remove(999)
    assert battle.health() == [50, 50]


def test_the_grid_cannot_be_assigned(skirmish):
    world = skirmish(Red=[(2, 3)], Blue=[(9, 9)]).world
    with pytest.raises(TypeError):
        world.grid[Cell(2, 3)] = []
    with pytest.raises(TypeError):
        world.grid[Cell(2, 3)][0] = 7
    with pytest.raises(AttributeError):
        world.grid = None


def test_the_grid_follows_a_position_that_is_assigned(skirmish):
    battle = skirmish(Red=[(2, 3)], Blue=[(9, 9)])
    grid = battle.world.grid
    assert grid[2, 3] == battle.ids[:1]
    battle.world.get(battle.ids[0], Position).x += 32
    assert (grid[2, 3], grid[3, 3]) == ([], battle.ids[:1])
