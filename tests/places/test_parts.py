"""Keys, doors, switches, plates, teleporters, signs and respawn points."""

import json
from pathlib import Path

import pytest

from components.arena.combat import Solid
from game import load_level
from game.testing import assert_event, assert_no_event
from tests.places.rooms import column, every, kill, put, room, walk, when


def shut(game, prefab):
    return [game.world.has(door["id"], Solid) for door in every(game, prefab)]


def test_a_locked_door_needs_the_key_of_its_colour(play):
    game = play(room("r.@b.R.."))
    assert_event(walk(game, "right", 5), "DoorLocked", key="red")
    assert (column(game), game.state()["keys"]) == (4, ["blue"])
    walk(game, "left", 5)
    walk(game, "right", 8)
    assert (column(game), game.state()["keys"]) == (7, ["blue", "red"])


def test_like_doors_that_touch_open_together(play):
    game = play(room("@D.D", "#D#D", "#R##"))
    walk(game, "right", 1)
    assert (shut(game, "door"), shut(game, "red_door")) == ([False, True, False, True], [True])


def test_an_enemy_opens_no_door_and_comes_through_once_it_is_open(play):
    game = play(room("s.@.S.w.", "....#...", "....#..."), seed=1)
    game.step(120)
    assert every(game, "walker")[0]["x"] > 200
    walk(game, "left", 2)
    game.step(120)
    assert every(game, "walker")[0]["x"] < 160


def test_paths_follow_a_door_that_opens_out_of_the_straight_line(play):
    game = play(room("@.s.#.w.", "....#...", "....#...", "....S...", "....S..."), seed=1)
    game.step(30)
    put(game, 2)
    game.step(240)
    assert every(game, "walker")[0]["x"] < 160


def test_random_spawns_keep_out_of_a_room_until_its_door_opens(play):
    rows = ("@s.......S..........", ".........#..........")
    spawn = {"spawn": {"prefab": "medkit", "count": 40}}
    game = play(
        room(*rows, triggers=[when("start", spawn), when({"flag": "switch"}, spawn, after=0.1)]), seed=1
    )
    game.step()
    assert max(each["x"] for each in every(game, "medkit")) < 360
    walk(game, "right", 1)
    game.step(10)
    assert max(each["x"] for each in every(game, "medkit")) > 400


@pytest.mark.parametrize(("toggles", "flags"), [(False, ["switch"]), (True, [])])
def test_a_second_touch_clears_only_a_switch_that_toggles(play, toggles, flags):
    game = play(room("@.s..S", prefabs={"switch": {"switch": {"toggles": toggles}}}))
    walk(game, "right", 4)
    assert (game.state()["flags"], shut(game, "switch_door")) == (["switch"], [False])
    walk(game, "left", 4)
    assert (game.state()["flags"], shut(game, "switch_door")) == (flags, [toggles])


def test_a_solid_switch_is_thrown_once_by_leaning_on_it(play):
    game = play(room("@s", prefabs={"switch": {"solid": {}, "switch": {"toggles": True}}}))
    assert [type(event).__name__ for event in walk(game, "right", 6)].count("Switched") == 1


def test_a_plate_stays_down_for_its_seconds_and_its_door_shuts_on_nobody(play):
    game = play(room("@.p..P.", ".....P.", prefabs={"plate": {"plate": {"seconds": 1}}}))
    put(game, 2)
    game.step(200)
    put(game, 5)
    game.step(59)
    assert game.state()["flags"] == ["plate"]
    game.step()
    assert (game.state()["flags"], shut(game, "plate_door")) == ([], [False, False])
    put(game, 6)
    assert shut(game, "plate_door") == [True, True]


def test_teleporters_of_one_prefab_lead_to_each_other_and_wait_until_stepped_off(play):
    game = play(room("@t#.t."))
    walk(game, "right", 0.5)
    game.step(60)
    assert column(game) == 4
    walk(game, "right", 1)
    assert_event(walk(game, "left", 0.5), "Teleported", x=60)


def test_a_teleporter_can_lead_to_an_area(play):
    level = room(
        "@t#...", prefabs={"teleporter": {"teleporter": "far"}}, areas={"far": {"cells": [3, 0, 3, 1]}}
    )
    assert_event(walk(play(level), "right", 1), "Teleported", x=180, y=20)


def test_a_sign_speaks_as_it_is_touched_and_then_falls_silent(play):
    game = play(room("@n", prefabs={"sign": {"sign": "Keep out."}}))
    walk(game, "right", 1)
    assert game.state()["message"] == "Keep out."
    game.step(600)
    assert_no_event(game, "Said")
    assert game.state()["message"] is None


def test_a_new_life_begins_at_the_respawn_point_with_keys_and_doors_as_they_were(play):
    game = play(room("@rRc..."))
    walk(game, "right", 7)
    kill(game, game.state()["player"])
    assert (column(game), game.state()["keys"], shut(game, "red_door")) == (3, ["red"], [False])


def test_a_level_s_own_door_and_key_do_not_become_the_game_s(play):
    own = {"door": {"solid": {}, "health": 50}, "red_key": {"pickup": {}, "counts": "collected"}}
    game = play(room("@rD.", prefabs=own))
    walk(game, "right", 3)
    assert (column(game), game.state()["keys"], game.progress.counts["collected"]) == (1, [], 1)
    assert game.level.prefabs["red_door"] == load_level(room("@")).prefabs["red_door"]


@pytest.mark.parametrize("mode", ["zomzom", "battle", "siege"])
def test_no_newer_built_in_prefab_changes_a_released_level_s_own(mode):
    released = json.loads((Path(__file__).parents[1] / "release/1.0.0.json").read_text(encoding="utf-8"))
    built_in = load_level({"mode": mode}).prefabs
    newer = sorted(built_in.keys() - set(released["prefabs"][mode]))
    level = load_level({"mode": mode, "prefabs": {name: {"sprite": "tree"} for name in [*newer, "mine"]}})
    assert [name for name in newer if level.prefabs[name] != level.prefabs["mine"]] == []


def test_a_part_is_changed_by_extending_its_own_name():
    changed = load_level(room("@D", prefabs={"door": {"extends": "door", "health": 50}}))
    assert len(changed.prefabs["door"].parts) == len(load_level(room("@")).prefabs["door"].parts) + 1
    replaced = load_level(room("@", prefabs={"door": {"health": 50}}))
    assert any('add "extends": "door"' in warning.message for warning in replaced.warnings)


def test_siege_has_the_parts_and_the_triggers(play):
    fixtures = [{"prefab": "red_key", "cell": [1, 0]}, {"prefab": "red_door", "cell": [2, 0]}]
    triggers = [when({"enter": "yard"}, {"set": "through"})]
    level = {"mode": "siege", "player": {"cell": [0, 0]}, "fixtures": fixtures, "triggers": triggers}
    game = play(level | {"areas": {"yard": {"cells": [3, 0, 2, 1]}}})
    walk(game, "right", 4)
    assert game.state()["flags"] == ["through"]


def test_a_twin_restored_at_any_time_plays_on_alike(play):
    level = room(
        *("..s.S.t.", ".@p.P.*.", "rn.cR.t."),
        prefabs={"switch": {"switch": {"toggles": True}}, "plate": {"plate": {"seconds": 0.2}}},
        areas={"east": {"cells": [5, 0, 3, 3]}, "west": {"cells": [0, 0, 2, 3]}},
        triggers=[
            when({"enter": "east"}, {"teleport": "west"}, {"say": "Back."}, after=0.5, times=0),
            when({"flag": "plate"}, {"spawn": {"prefab": "spawnling", "tag": "x"}}, times=5),
            when({"gone": "x"}, {"set": "quiet"}, times=0),
        ],
    )
    game, twin = play(level, seed=3), play(level, seed=3)
    for turn in range(60):
        twin.restore(json.loads(json.dumps(game.snapshot())))
        for each in (game, twin):
            walk(each, ("right", "up", "left", "down", "right", "down", "up")[turn % 7], 1 + turn % 3)
        assert twin.state() == game.state()
        assert not list(game.mode.violations(game.world))
    assert game.progress.flags


def test_a_door_that_can_be_shot_down_stops_no_bullet_while_open(play):
    game = play(
        room(
            "@D...*",
            prefabs={"door": {"extends": "door", "health": 50}, "battery": {"pickup": {"shootable": True}}},
        )
    )
    walk(game, "right", 0.5)
    game.click(220, 20)
    game.step(30)
    assert every(game, "battery") == []
