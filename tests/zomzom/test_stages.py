"""Waves, stages, upgrades, and the faults of a level."""

from math import dist

import pytest

from components import Health
from components.arena.player import Perks
from game import LevelError, load_level

ZOMBIE = {"prefab": "zombie"}
BRIEF = {"until": {"seconds": 0.1}}


def test_a_wave_comes_after_its_wait_and_then_as_often_as_it_says(yard):
    game = yard(ZOMBIE | {"count": 2, "after": 0.5, "every": 0.25, "times": 3})
    counts = []
    for ticks in (29, 1, 15, 15, 60):
        game.step(ticks)
        counts.append(len(game.all("zombie")))
    assert counts == [0, 2, 4, 6, 6]


def test_a_limit_tops_the_crowd_up_and_no_more(yard):
    game = yard(ZOMBIE | {"count": 2, "every": 0.05, "limit": 5})
    game.step(30)
    assert len(game.all("zombie")) == 5


def test_random_places_lie_in_their_area_or_on_its_rim(yard):
    area = {"count": 40, "area": [100, 100, 200, 100]}
    game = yard(ZOMBIE | area, {"prefab": "medkit", "rim": True} | area)
    assert all(100 <= each["x"] <= 300 and 100 <= each["y"] <= 200 for each in game.state()["entities"])
    assert all(each["x"] in (100, 300) or each["y"] in (100, 200) for each in game.all("medkit"))


@pytest.mark.parametrize(
    ("where", "least"), [({}, 160), ({"area": [635, 355, 10, 10]}, 31), ({"position": [640, 360]}, 31)]
)
def test_nothing_spawns_on_the_player(yard, where, least):
    game = yard(ZOMBIE | {"count": 200, "after": 0.05} | where)
    game.step(3)
    gaps = [dist((each["x"], each["y"]), (640, 360)) for each in game.all("zombie")]
    assert len(gaps) == 200
    assert min(gaps) >= least


def test_until_counts_seconds_from_the_stages_start_and_the_last_stage_wins(yard):
    game = yard(stages=[{"until": {"seconds": 0.5}}] * 2)
    game.step(59)
    assert (game.state()["stage"], game.status) == (2, "playing")
    game.step()
    assert game.status == "won"


def test_a_stage_is_not_cleared_while_more_are_to_come(yard):
    game = yard(stages=[{"spawn": [ZOMBIE | {"after": 0.5}], "until": {"cleared": True}}])
    game.step(40)
    assert game.status == "playing"
    game.part("zombie", Health).current = 0
    game.step()
    assert game.status == "won"


@pytest.mark.parametrize(("keep", "left"), [(False, {"wall", "tree"}), (True, {"wall", "tree", "zombie"})])
def test_a_new_stage_clears_all_but_the_map_and_fixtures(yard, keep, left):
    stages = [{"spawn": [ZOMBIE]} | BRIEF, {"keep": keep}]
    game = yard(stages=stages, size=[900, 900], map=["#"], fixtures=[{"prefab": "tree"}])
    game.step(10)
    assert {entity["prefab"] for entity in game.state()["entities"]} == left


@pytest.mark.parametrize(("prefab", "goal"), [("exit", {"reached": True}), ("battery", {"collected": 1})])
def test_reaching_and_collecting_win(yard, prefab, goal):
    game = yard({"prefab": prefab, "position": [740, 360]}, goal=goal)
    game.click(740, 360)
    game.step(30)
    assert game.status == "playing"
    game.press("right")
    game.step(30)
    assert game.status == "won"


def test_repeated_stages_grow_in_number_and_health(yard):
    stages = [BRIEF, {"spawn": [ZOMBIE | {"count": 4}]} | BRIEF]
    game = yard(stages=stages, repeat={"more": 0.5, "tougher": 0.25})
    game.step(18)
    assert (game.state()["stage"], [each["health"] for each in game.all("zombie")]) == (4, [30] * 8)


def test_the_next_stage_waits_for_a_choice_of_three_upgrades(yard):
    pool = ["hollow_points", "hair_trigger", "big_heart", "riot_gear"]
    game = yard(stages=[BRIEF, {}], upgrades=pool)
    game.step(60)
    offer = game.state()["offer"]
    assert (len(set(offer) & set(pool)), game.state()["stage"]) == (3, 1)
    game.tap("choose_2")
    game.tap("choose_1")
    game.step()
    assert (game.state()["offer"], game.state()["stage"]) == ([], 2)
    assert game.part("player", Perks) == Perks(**game.level.prefabs[offer[1]].parts[Perks])


def spawning(spawn):
    return {"stages": [{"spawn": [ZOMBIE | spawn]}]}


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        (spawning({"position": [2000, 10]}), "x = 2,?000, outside the arena"),
        (spawning({"area": [1200, 0, 100, 100]}), "outside the arena"),
        (spawning({"position": [1, 1], "rim": True}), "random places"),
        (spawning({"times": 2}), 'needs "every"'),
        (spawning({"pathfind": {}}), 'nothing without "chase"'),
        (spawning({"solid": {}, "roam": {}}), "stands still"),
        (spawning({"dash": {}}), "Only the player"),
        ({"stages": [{"spawn": [ZOMBIE | {"count": 60_000}] * 2}]}, "entity limit"),
        ({"stages": [{"background": "flor_grass"}]}, "floor_grass"),
        ({"player": {"position": [5, 900]}}, "y = 900, outside"),
        ({"player": {"health": None}}, 'needs "health"'),
        ({"map": ["@.@"]}, "already starts"),
        ({"map": ["...."], "size": [100, 100]}, "too small for the map"),
        ({"stages": [{"until": {"score": 5}}], "repeat": {}}, "end at once"),
        ({"stages": [BRIEF], "repeat": {"last": 2}}, "more than the number of stages"),
        ({"stages": [BRIEF, {}], "upgrades": ["wall"]}, "to give"),
    ],
)
def test_what_play_would_ignore_is_a_fault(keys, words):
    with pytest.raises(LevelError, match=words):
        load_level({"mode": "zomzom"} | keys)


@pytest.mark.parametrize(
    ("stages", "words"),
    [
        ([{}, {}], "no stage after it"),
        ([{"spawn": [{"prefab": "s_zom"}], "until": {"cleared": True}}], "reset"),
    ],
)
def test_a_stage_that_cannot_end_gets_a_warning(stages, words):
    (warning,) = load_level({"mode": "zomzom", "stages": stages}).warnings
    assert words in str(warning)
