"""`check` says why a level cannot be won, and says nothing of one that can."""

import pytest

from game import load_level

LEGEND = {"E": "exit", "b": "battery", "k": "red_key", "D": "red_door", "d": "door", "c": "crate"}
LEGEND |= {"s": "sandbags", "w": "walker", "T": "teleporter", "z": "s_zom"}
REACH = {"reached": True}
TWO_STAGES = [{"until": {"seconds": 2}}, {"until": {"collected": 1}}]


def corridor(row, goal=REACH, **keys):
    level = {"mode": "zomzom", "legend": LEGEND, "map": [row], "stages": []}
    return level | ({"goal": goal} if goal else {}) | keys


def spawning(goal, *spawn, **keys):
    return {"mode": "zomzom", "goal": goal, "stages": [{"spawn": list(spawn)}]} | keys


def does(*actions, **keys):
    return [{"when": {"seconds": 3}, "do": list(actions)} | keys]


def gap_of(width):
    shape = {"width": 20, "height": 400}
    walls = [{"prefab": "wall", "position": [900, y], "shape": shape} for y in (193, 593 + width)]
    return spawning(REACH, {"prefab": "exit", "position": [1200, 100]}, fixtures=walls)


def puzzle(goal, **keys):
    return {"mode": "blocks", "refill": False, "queue": "IO", "board": ["XXXXXX...."], "goal": goal} | keys


TILES = {"mode": "tiles", "tiles": [{"name": "a"}, {"name": "b", "x": 50, "color": "blue"}]}
THREE = [{"name": name, "x": 30 * at, "color": name} for at, name in enumerate(("red", "green", "blue"))]

HOPELESS = [
    (spawning({"collected": 4}, {"prefab": "battery", "count": 3}), "only 3 things to collect"),
    (spawning({"collected": 7}, {"prefab": "battery", "count": 2, "every": 1, "times": 3}), "only 6"),
    (spawning({"bosses": 1}, {"prefab": "walker"}), "no boss"),
    (spawning({"bosses": 2}, {"prefab": "warlord"}), "only 1 boss"),
    (spawning({"kills": 5}, {"prefab": "splitter"}), "only 4 enemies"),
    (spawning({"any": [{"bosses": 1}, REACH]}, {"prefab": "walker"}), "no boss"),
    (spawning({"cleared": True}, {"prefab": "walker", "every": 2}), "for ever"),
    (spawning({"stages": 1}), "only 0 of the stages"),
    (spawning({"collected": 3}, triggers=does({"spawn": {"prefab": "battery"}}, times=2)), "only 2"),
    (corridor("@...."), 'no "exit"'),
    (corridor("@..#.E"), '"exit" at column 5, row 0'),
    (corridor("@..s.E"), "shut the player off"),
    (corridor("@..D.k.E"), "locked doors"),
    (corridor("@b.#.b", {"collected": 2}), '"battery" at column 5'),
    (corridor("@..#.w", {"cleared": True}), '"walker" at column 5'),
    (corridor("@...z", {"cleared": True}), "comes back"),
    (gap_of(28), "wide enough"),
    (corridor("@.b", None, stages=TWO_STAGES), "earlier is lost"),
    (corridor("@.E", None, stages=[TWO_STAGES[0], {"until": REACH}]), "earlier is lost"),
    (
        corridor("@..", None, stages=[TWO_STAGES[0] | {"spawn": [{"prefab": "battery"}]}, TWO_STAGES[1]]),
        "stage has no",
    ),
    (spawning({"seconds": 60}, lose={"seconds": 30}), '"lose" ends the game first'),
    ({"mode": "siege", "goal": {"bosses": 1}}, "no boss"),
    ({"mode": "siege", "goal": {"kills": 13}}, "only 12 enemies"),
    (puzzle({"lines": 2}), "only 1 row"),
    (puzzle({"pieces": 3}), "only 2 pieces"),
    (puzzle({"perfect_clears": 1}, board=["XXXXXXX..."]), "whole rows"),
    ({"mode": "blocks", "goal": {"lines": 40}, "lose": {"pieces": 50}}, "only 20 rows"),
    ({"mode": "blocks", "goal": {"garbage_lines": 1}}, "0 rows of garbage"),
    ({"mode": "builder", "target": ["XXXX"], "stock": {"O": 1}}, "No arrangement"),
    ({"mode": "builder", "stock": 1, "goal": {"pieces": 8}}, "only 7 pieces"),
    (TILES | {"tools": ["raise"], "goal": {"removed": 1}}, "removes a tile"),
    (TILES | {"tiles": THREE, "target": ["blue", "green", "red"], "lose": {"moves": 1}}, "too soon"),
    ({"mode": "battle", "goal": {"rounds": 9}, "lose": {"rounds": 5}}, '"lose" ends the game first'),
    (
        {"mode": "battle", "armies": [{"name": "a", "robots": 0}, {"name": "b"}, {"name": "c"}]}
        | {"goal": {"winner": "a"}},
        "has no robots",
    ),
]
DROPS_A_KEY = {"prefab": "walker", "cell": [1, 0], "drops": [{"prefab": "red_key"}]}
SOUND = [
    spawning({"collected": 4}, {"prefab": "battery", "count": 4}),
    spawning({"collected": 40}, {"prefab": "battery", "every": 1}),
    spawning({"collected": 40}, {"prefab": "battery", "resets": {}}),
    spawning({"collected": 2}, {"prefab": "walker", "drops": [{"prefab": "battery", "count": 2}]}),
    spawning({"kills": 99}, {"prefab": "nest"}),
    spawning({"bosses": 1}, {"prefab": "walker", "becomes": {"prefab": "warlord"}}),
    spawning({"any": [{"bosses": 1}, {"kills": 1}]}, {"prefab": "walker"}),
    spawning({"not": {"bosses": 1}, "seconds": 5}),
    spawning({"bosses": 1}, triggers=does({"spawn": {"prefab": "queen"}})),
    spawning({"bosses": 1}, triggers=does({"end": "won"})),
    spawning({"kills": 99}, stages=[{"spawn": [{"prefab": "walker"}], "until": {"kills": 1}}], repeat={}),
    *(corridor(row) for row in ("@..c.E", "@..d.E", "@k.D.E", "@T.#.T.E")),
    corridor("@..D.E", fixtures=[DROPS_A_KEY]),
    corridor("@..#.E", triggers=does({"remove": "wall"})),
    corridor("@..s.E", player={"climbs": {}}),
    corridor("@..s.w", {"cleared": True}),
    gap_of(32),
    corridor("@.bb", None, stages=[TWO_STAGES[1]] * 2),
    corridor("@.#.b", None, stages=TWO_STAGES, triggers=does({"remove": "wall"})),
    puzzle({"perfect_clears": 1}),
    {"mode": "builder", "target": ["XXXX"], "stock": {"I": 1}},
]


def warnings_of(level):
    return " ".join(warning.message for warning in load_level(level).warnings)


@pytest.mark.parametrize(("level", "why"), HOPELESS, ids=[why for _, why in HOPELESS])
def test_a_level_that_cannot_be_won_is_told_why(level, why):
    assert why in warnings_of(level)


@pytest.mark.parametrize("level", SOUND)
def test_a_level_that_can_be_won_gets_no_warning(level):
    assert warnings_of(level) == ""


def test_a_caption_that_never_shows_gets_a_warning():
    assert "never shows" in warnings_of(spawning({"seconds": 1}, {"sprite": "gravestone", "caption": "Hi"}))
    assert warnings_of(spawning({"seconds": 1}, {"prefab": "shotgun"}, {"prefab": "generator"})) == ""


def test_a_map_without_stages_is_told_who_joins_it():
    assert '"s_zom"' in warnings_of({"mode": "zomzom", "map": ["@.."]})
    assert (
        warnings_of({"mode": "zomzom", "map": ["@.."], "stages": []}) == warnings_of({"mode": "zomzom"}) == ""
    )
