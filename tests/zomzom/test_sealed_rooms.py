"""Random spawns land where there is a way to the player."""

import pytest

from components import Position, Shape
from components.arena.combat import Solid
from systems.arena.navigation.placement import random_places
from systems.arena.navigation.walls import walls_changed

# The room is all that lies right of x = 400.
ROOMS = ["@........#" + "." * 20, *[".........#" + "." * 20] * 7]
CROWD = {"prefab": "zombie", "count": 40}


def in_the_room(game, edge=380):
    return sum(zombie["x"] > edge for zombie in game.all("zombie"))


@pytest.mark.parametrize("where", [{}, {"rim": True}, {"area": [335, 0, 865, 320]}])
def test_nothing_lands_in_a_sealed_room(yard, where):
    game = yard(CROWD | where, map=ROOMS)
    assert (len(game.all("zombie")), in_the_room(game)) == (40, 0)


def test_an_area_that_is_wholly_sealed_off_is_still_used(yard):
    assert in_the_room(yard(CROWD | {"area": [600, 0, 400, 320]}, map=ROOMS)) == 40


@pytest.mark.parametrize(
    ("door", "more", "sealed"),
    [(".", {}, False), ("c", {}, False), ("=", {}, True), ("=", {"climbs": {}}, False)],
)
def test_a_door_that_can_be_passed_broken_or_climbed_opens_the_room(yard, door, more, sealed):
    legend = {"#": "wall", "@": "player", "c": "crate", "=": "sandbags"}
    game = yard(CROWD | more, map=[*ROOMS[:-1], ROOMS[-1].replace("#", door)], legend=legend)
    assert (in_the_room(game) == 0) is sealed


@pytest.mark.parametrize("x", [703, 710, 717])
def test_a_thin_wall_seals_a_room_against_the_smallest_body(yard, x):
    fence = {"prefab": "wall", "position": [x, 360], "shape": {"width": 1, "height": 720}}
    game = yard(CROWD | {"shape": {"radius": 1}, "area": [680, 0, 60, 100]}, fixtures=[fence])
    assert (len(game.all("zombie")), in_the_room(game, x)) == (40, 0)


def test_a_room_that_is_sealed_in_play_gets_no_more(yard):
    game = yard(CROWD | {"after": 0.1}, CROWD | {"prefab": "medkit"}, map=[*ROOMS[:-1], "." * 30])
    game.world.spawn(Position(380, 300), Shape.box(40, 40), Solid())
    game.step(10)
    assert (len(game.all("zombie")), in_the_room(game)) == (40, 0)


def test_a_room_that_a_moved_wall_seals_gets_no_more(yard):
    game = yard(CROWD | {"after": 0.1}, map=[*ROOMS[:-1], "." * 30])
    door = game.world.spawn(Position(100, 300), Shape.box(40, 40), Solid())
    random_places(game.world, 1, 10)
    game.world.get(door, Position).x = 380
    walls_changed(game.world)
    game.step(10)
    assert (len(game.all("zombie")), in_the_room(game)) == (40, 0)
