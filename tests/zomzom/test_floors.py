"""Hazards and slow ground in the layer under the map."""

import json

import pytest

from game import LevelError, load_level

LEGEND = {"~": "floor_lava", "m": "floor_mud", "=": ["floor_lava", "floor_planks"], ",": "floor_crypt"}
LAVA = {"shape": {"width": 40, "height": 40}, "touch": {"health": -10}}


@pytest.fixture
def floored(yard):
    def start(floor, *spawn, at=(20, 20), **keys):
        return yard(*spawn, **{"floor": floor, "floor_legend": LEGEND, "player": {"position": at}} | keys)

    return start


def test_a_hazard_hurts_once_where_four_tiles_meet_and_again_every_half_second(floored):
    game = floored(["~~~~"] * 4, at=(80, 80), floor_legend={"~": "lava"}, prefabs={"lava": LAVA})
    game.step(30)
    assert game.player["health"] == 90
    game.step()
    assert game.player["health"] == 80


def test_the_same_tiles_on_the_map_get_a_warning_that_points_to_the_floor():
    level = load_level({"mode": "zomzom", "prefabs": {"lava": LAVA}, "legend": {"~": "lava"}, "map": ["~~"]})
    assert any('Draw it in "floor"' in str(warning) for warning in level.warnings)


def test_running_over_many_tiles_hurts_no_more_than_standing_on_one(floored):
    standing, running = floored(["~" * 30]), floored(["~" * 30])
    running.axis("move", 1, 0)
    for game in (standing, running):
        game.step(100)
    assert running.player["x"] > 300
    assert running.player["health"] == standing.player["health"] == 20


def test_a_death_names_the_tile(floored):
    game = floored(["~"])
    game.step(600)
    assert (game.status, game.progress.cause) == ("lost", "floor_lava")


@pytest.mark.parametrize(("tile", "pixels"), [(".", 240), (",", 240), ("=", 240), ("m", 108)])
def test_the_topmost_ground_sets_the_pace(floored, tile, pixels):
    game = floored([tile * 10])
    game.axis("move", 1, 0)
    game.step(60)
    assert (game.player["x"] - 20, game.player["health"]) == (pytest.approx(pixels), 100)


def test_a_roamer_regains_its_speed_after_mud(floored):
    roamer = {"prefab": "s_zom", "position": [20, 60], "velocity": [120, 0]}
    game = floored(["." * 20, ".m" + "." * 18], roamer, at=(700, 20))
    game.step(120)
    before = game.one("s_zom")["x"]
    game.step(60)
    assert before < 240
    assert game.one("s_zom")["x"] - before == pytest.approx(120)


@pytest.mark.parametrize(("lava", "health"), [({}, 10), ({"extends": "floor_lava", "team": "zombies"}, 30)])
def test_a_hazard_hurts_enemies_unless_it_is_on_their_team(floored, lava, health):
    game = floored([".....~"], {"prefab": "walker", "position": [220, 20]}, prefabs={"floor_lava": lava})
    game.step()
    assert game.one("walker")["health"] == health


def test_an_enemy_that_finds_paths_walks_round_lava(floored):
    game = floored(["....~~...."] * 3 + ["." * 10] * 2, {"prefab": "walker", "position": [380, 20]})
    while game.player["health"] == 100 and game.tick < 900:
        assert game.one("walker")["health"] == 30
        game.step()
    assert game.player["health"] < 100


def test_nothing_is_spawned_at_random_on_a_hazard(floored):
    game = floored(["." * 5 + "~" * 10 + "." * 10] * 10, {"prefab": "medkit", "count": 60})
    assert [kit for kit in game.all("medkit") if 200 <= kit["x"] < 600] == []


def test_a_restored_game_burns_as_the_first_does(floored):
    first, second = floored(["~~"]), floored(["~~"])
    first.step(20)
    second.restore(json.loads(json.dumps(first.snapshot())))
    for game in (first, second):
        game.step(15)
    assert first.player["health"] == 60
    assert first.state() == second.state()


def test_a_large_floor_adds_an_entity_for_each_kind_and_not_each_cell(floored):
    small, large = floored([",~m"]), floored([",~m," * 50] * 200)
    assert len(large.world) == len(small.world)


def test_siege_has_floors_too(play):
    level = load_level("siege/first-night").resolved()
    game = play(
        level
        | {
            "floor": ["~" * 10] * 10,
            "floor_legend": {"~": "hot"},
            "prefabs": level["prefabs"] | {"hot": LAVA},
            "player": level["player"] | {"position": [30, 30]},
        }
    )
    before = game.state()["player"]["health"]
    game.step()
    assert game.state()["player"]["health"] == before - 10


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"floor": ["~?"]}, '"\\?" is not in "floor_legend"'),
        ({"floor": ["~~", "~~", "~"]}, "This row has 1 cell"),
        ({"floor": [""]}, "are empty"),
        ({"floor": ["w"], "floor_legend": {"w": "wall"}}, 'since it has "solid"'),
        ({"floor": ["w"], "floor_legend": {"w": "floor_larva"}}, 'Did you mean "floor_lava"'),
        ({"floor": ["~" * 9], "size": [100, 100]}, "too small"),
        ({"music": "seige"}, 'Did you mean "siege"'),
    ],
)
def test_a_slip_is_named(keys, message):
    with pytest.raises(LevelError, match=message):
        load_level({"mode": "zomzom", "floor_legend": LEGEND} | keys)
