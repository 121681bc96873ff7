"""Walls stop bodies and bullets, and chasers find their way round or through."""

from math import dist

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components import Health, Position, Shape, Team, Velocity
from components.arena.combat import Solid
from game import Game, load_level
from game.unattended import attach_bot
from systems.arena.navigation.walls import walls_of

HUNTER = {"prefab": "zombie", "chase": {"speed": 300}, "pathfind": {}, "health": 1000}


def wall(x, y, width, height, **more):
    return {"prefab": "wall", "position": [x, y], "shape": {"width": width, "height": height}} | more


def gap_to_player(game, prefab="zombie"):
    return dist(*((entity["x"], entity["y"]) for entity in (game.one(prefab), game.player)))


def test_a_body_slides_along_a_row_of_tiles_without_snagging(yard):
    game = yard(map=["##########", "@.........", ".........."])
    game.press("up")
    game.press("right")
    game.step(90)
    assert (game.player["x"], game.player["y"]) == pytest.approx((20 + 1.5 * 240 / 2**0.5, 55))


@pytest.mark.parametrize("speed", [240, 3000, 100_000])
def test_no_speed_takes_a_body_through_a_thin_wall(yard, speed):
    game = yard(wall(700, 360, 1, 720), player={"walks": speed})
    game.press("right")
    game.step(20)
    assert game.player["x"] == pytest.approx(684.5)


def test_a_body_does_not_squeeze_through_a_gap_narrower_than_itself(yard):
    game = yard(wall(700, 174, 10, 348), wall(700, 546, 10, 348))
    game.press("right")
    game.step(40)
    assert game.player["x"] < 695
    game.release("right")
    game.press("left")
    game.step(10)
    assert game.player["x"] < 655


def test_a_roamer_bounces_off_a_wall(yard):
    game = yard(wall(200, 100, 40, 200), {"prefab": "s_zom", "position": [150, 100], "velocity": [120, 30]})
    game.step(20)
    assert game.part("s_zom", Velocity) == Velocity(-120, 30)


def test_a_body_that_a_wall_is_built_on_steps_out(yard):
    game = yard()
    for x in (600, 640, 680):
        for y in (320, 360, 400):
            game.world.spawn(Position(x, y), Shape.box(40, 40), Solid())
    game.step()
    assert list(game.mode.violations(game.world)) == []
    assert 75 <= dist((game.player["x"], game.player["y"]), (640, 360)) < 110


@pytest.mark.parametrize("speed", [600, 60_000])
def test_no_bullet_skips_a_thin_wall(yard, speed):
    victim = {"prefab": "zombie", "position": [730, 360]}
    game = yard(wall(700, 360, 1, 100), victim, prefabs={"bullet": {"bullet": {"speed": speed}}})
    game.click(800, 360)
    game.step(20)
    assert (game.one("zombie")["health"], game.all("bullet")) == (20, [])


@pytest.mark.parametrize("kind", [{"solid": {"low": True}}, {"team": "survivors", "health": 5}])
def test_bullets_pass_over_low_walls_and_those_of_their_own_team(yard, kind):
    game = yard(wall(700, 360, 40, 40, **kind), {"prefab": "zombie", "position": [780, 360]})
    game.click(800, 360)
    game.step(20)
    assert (game.one("zombie")["health"], len(game.all("wall"))) == (10, 1)


@pytest.mark.parametrize(("finds_paths", "arrives"), [({}, True), (None, False)])
def test_only_a_pathfinder_gets_through_a_maze(yard, finds_paths, arrives):
    maze = ["..#.....#..", "..#.###.#..", "..#.#@#.#..", "..#.#...#..", "....#####.."]
    game = yard(HUNTER | {"position": [20, 20], "pathfind": finds_paths}, map=maze)
    game.step(200)
    assert (gap_to_player(game) < 20) is arrives


@pytest.mark.parametrize("x", [500, 507, 511.5])
def test_a_pathfinder_rounds_a_thin_wall_that_is_off_the_grid(yard, x):
    game = yard(wall(x, 363, 2, 301), HUNTER | {"position": [x - 18, 360]})
    game.step(120)
    assert gap_to_player(game) < 20


def test_a_large_body_passes_by_the_gap_that_is_too_small_for_it(yard):
    giant = HUNTER | {"position": [60, 60], "shape": {"radius": 35}}
    game = yard(giant, map=["...#....", "......@.", "...#....", "...#....", "........", "........"])
    game.step(120)
    assert gap_to_player(game) < 20


def test_paths_follow_walls_that_come_and_go(yard):
    game = yard(HUNTER | {"position": [20, 60]}, map=["....#....", "....#...@", "....#....", "........."])
    game.step()
    plug = game.world.spawn(Position(180, 140), Shape.box(40, 40), Solid())
    game.step(90)
    assert game.one("zombie")["x"] < 160
    game.world.despawn(plug)
    game.step(90)
    assert gap_to_player(game) < 20


@pytest.mark.parametrize(("health", "chewed"), [(10, True), (500, False)])
def test_a_gnawer_goes_through_a_wall_only_where_that_is_quicker(yard, health, chewed):
    game = yard(
        HUNTER | {"position": [20, 20], "gnaw": {"damage": 10, "every": 0.25}},
        map=["..c.@", *["..#.."] * 7, "....."],
        legend={"c": "crate", "#": "wall", "@": "player"},
        prefabs={"crate": {"health": health}},
    )
    game.step(170)
    assert gap_to_player(game) < 20
    assert [crate["health"] for crate in game.all("crate")] == ([] if chewed else [health])


def test_a_gnawer_picks_the_weakest_wall_and_never_bites_its_own_teams(yard):
    game = yard(HUNTER | {"position": [20, 20], "gnaw": {}}, map=["....@", ".....", "....."])
    walls = [
        game.world.spawn(Position(100, y), Shape.box(40, 40), Solid(), Health(health), Team(team))
        for y, health, team in ((20, 400, "survivors"), (60, 400, "zombies"), (100, 20, "survivors"))
    ]
    game.step(120)
    assert [wall in game.world for wall in walls] == [True, True, False]
    assert game.world.get(walls[1], Health).current == 400


def test_a_solid_target_is_reached_and_hurt(yard):
    core = {"prefab": "generator", "position": [300, 100], "solid": {}}
    game = yard(core, wall(200, 100, 20, 120), HUNTER | {"position": [100, 100]})
    game.step(90)
    assert game.one("generator")["health"] < 500


def test_a_crowd_spreads_out_instead_of_stacking(yard):
    heap = {"prefab": "zombie", "count": 60, "position": [400, 360], "chase": {}, "spread": {}, "touch": None}
    game = yard(heap)
    game.step(300)
    places = np.array([(zombie["x"], zombie["y"]) for zombie in game.all("zombie")])
    apart = np.linalg.norm(places[:, None] - places, axis=2) + np.eye(60) * 1e9
    assert np.median(apart.min(axis=1)) > 16
    assert np.linalg.norm(places - (640, 360), axis=1).min() < 30


boxes = st.tuples(st.integers(0, 400), st.integers(0, 400), st.integers(1, 150), st.integers(1, 150))


@settings(max_examples=15)
@given(st.lists(boxes, min_size=1, max_size=6), st.sampled_from([1.0, 20.0, 70.0, 300.0]))
def test_the_index_misses_no_wall_that_is_within_reach(walls, reach):
    with Game(load_level({"mode": "zomzom", "stages": [{"spawn": [wall(*box) for box in walls]}]})) as game:
        index = walls_of(game.world)
        x, y = (axis.ravel() for axis in np.meshgrid(*[np.arange(-400.0, 900.0, 13)] * 2))
        reaches = np.where(np.arange(len(x)) % 2, reach, 5.0)
        found = set(zip(*(side.tolist() for side in index.near(x, y, reaches)), strict=True))
        for place in range(len(walls)):
            near = (index.distances(np.full(len(x), place), x, y) < reaches).nonzero()[0]
            assert {(point, place) for point in near.tolist()} <= found


@settings(max_examples=10)
@given(st.lists(boxes, min_size=1, max_size=6))
def test_nothing_ends_a_tick_inside_a_wall_or_outside_the_arena(walls):
    crowd = [
        {"prefab": "a_zom", "count": 8, "roam": {"speed": {"between": [50, 2000]}}},
        {"prefab": "runner", "count": 8},
    ]
    level = {"mode": "zomzom", "size": [500, 500], "fixtures": [wall(*box) for box in walls]}
    with Game(load_level(level | {"stages": [{"spawn": crowd}]}), seed=1) as game:
        for _ in range(25):
            game.step()
            assert list(game.mode.violations(game.world)) == []


@pytest.mark.parametrize("speed", [240, 900])
def test_the_arenas_edge_does_not_press_a_body_into_a_round_wall(yard, speed):
    game = yard({"prefab": "tree", "position": [100, 20]}, player={"position": [200, 15], "walks": speed})
    game.press("up")
    game.press("left")
    for _ in range(40):
        game.step()
        assert list(game.mode.violations(game.world)) == []


@pytest.mark.parametrize("x", [503, 507, 510, 513, 517])
@pytest.mark.parametrize("side", [-1, 1])
def test_a_small_pathfinder_rounds_a_thin_wall_that_it_and_its_target_both_touch(yard, x, side):
    midge = HUNTER | {"position": [x + 3 * side, 360], "shape": {"radius": 2}, "touch": None}
    player = {"position": [x - 3 * side, 350], "shape": {"radius": 2}}
    game = yard(wall(x, 363, 1, 101), midge, player=player)
    game.step(60)
    assert gap_to_player(game) < 4


def blast(x, y, **more):
    return {"prefab": "blast", "position": [x, y], "blast": {"damage": 5} | more}


@pytest.mark.parametrize(
    ("kind", "options", "health"),
    [
        ({}, {}, 20),
        ({"solid": {"low": True}}, {}, 15),
        ({"health": 99}, {}, 15),
        ({}, {"through_walls": True}, 15),
    ],
)
def test_only_a_tall_unbreakable_wall_is_cover_from_a_blast(yard, kind, options, health):
    behind, before = ({"prefab": "zombie", "position": [x, 100]} for x in (215, 185))
    game = yard(wall(200, 100, 2, 80, **kind), behind, before, blast(160, 100, **options))
    game.step()
    assert [zombie["health"] for zombie in game.all("zombie")] == [health, 15]


def test_a_blast_does_not_slip_between_two_tiles_but_passes_a_walls_end(yard):
    zombies = ({"prefab": "zombie", "position": place} for place in ([240, 100], [190, 170]))
    game = yard(wall(200, 80, 40, 40), wall(200, 120, 40, 40), *zombies, blast(160, 100))
    game.step()
    assert [zombie["health"] for zombie in game.all("zombie")] == [20, 15]


def test_a_rocket_that_bursts_on_a_wall_spares_what_is_behind_it(yard):
    zombies = ({"prefab": "zombie", "position": place, "health": 99} for place in ([780, 360], [730, 410]))
    game = yard(wall(760, 360, 2, 200), *zombies, player={"gun": {"bullet": "rocket"}})
    game.click(800, 360)
    game.step(30)
    assert [zombie["health"] for zombie in game.all("zombie")] == [99, 54]


def test_the_bot_sets_out_in_an_arena_too_large_to_map(yard):
    far = {"prefab": "zombie", "position": [900_000, 500_000]}
    game = yard(wall(5, 5, 40, 40), far, {"prefab": "medkit"}, size=[1_000_000, 1_000_000])
    attach_bot(game.game)
    game.step(15)
    assert game.player["x"] > 500_010
