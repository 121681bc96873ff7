"""The bot finds its way about places, and says where it could not."""

import json
import random
from pathlib import Path

import pytest

from game import Game, load_level
from game.playtest.runs import play_seeds
from game.playtest.summary import Summary
from game.testing import assert_winnable
from game.unattended import play_observed

LEGEND = {
    "E": "exit", "D": "door", "r": "red_key", "R": "red_door", "b": "blue_key", "B": "blue_door",
    "g": "green_key", "G": "green_door", "s": "switch", "S": "switch_door", "p": "plate", "P": "plate_door",
    "t": "teleporter", "u": "other_teleporter", "x": "toggle", "c": "crate", "z": "walker", "l": "lever",
    "W": "gate", "*": "embers", "=": "sandbags", "w": "wall_switch", "o": "battery",
}  # fmt: skip
FLOOR = {"~": "floor_lava", "m": "floor_mud"}
PREFABS = {
    "other_teleporter": {"extends": "teleporter"},
    "toggle": {"extends": "switch", "switch": {"toggles": True}},
    "wall_switch": {"extends": "wall", "switch": "switch"},
    "lever": {"pickup": {}},
    "gate": {"extends": "wall"},
    "embers": {"shape": {"width": 40, "height": 40}, "touch": {"health": -1}},
}


def place(picture, **keys):
    """One picture holds both the map and the floor."""
    rows = picture.split()
    level = {"mode": "zomzom", "player": {"prefab": "survivor"}, "stages": [], "goal": {"reached": True}}
    level["map"] = ["".join("." if cell in FLOOR else cell for cell in row) for row in rows]
    level["floor"] = ["".join(cell if cell in FLOOR else "." for cell in row) for row in rows]
    level["legend"] = {cell: prefab for cell, prefab in LEGEND.items() if cell in picture}
    level["floor_legend"] = {cell: prefab for cell, prefab in FLOOR.items() if cell in picture}
    return load_level(level | {"prefabs": PREFABS} | keys)


def play(level, seconds=60):
    with Game(level, 1) as game:
        _, stuck = play_observed(game, seconds * 60)
        return game.status, game.progress.counts.get("damage", 0), stuck and str(stuck)


def cells(column, row, columns=1, rows=1):
    return {"cells": [column, row, columns, rows]}


OPEN_GATE = [{"remove": "gate"}]
PLACES = {
    "a door": place("@.#.. ..D.. ..#.E"),
    "keys in turn": place("b.#...#.. ..R.@.B.. ..#...#.. ###.r.#.E"),
    "a switch": place("s...#.. ..@.S.. ....#.E"),
    "a switch on a wall": place("#w###.. ....#.. ..@.S.. ....#.E"),
    "a plate": place("p.....#.. ....@.P.. ......#.E"),
    "the plate that is near enough": place("@p" + "." * 36 + "p..P.E"),
    "teleporters in a chain": place("@..#...#... ..t#t.u#u.. ...#...#..E"),
    "there and back by teleporter": place("E#...#... .R.@t#t.r .#...#..."),
    "back from a teleporter's cell": place("E#...#t .R.@t#r"),
    "past a teleporter": place(".......#. @..t..E#t .......#."),
    "a toggle": place("x...#.. ..@.S.. ....#.E"),
    "over a toggle and back": place("r.x.@.S.R.E"),
    "round lava": place("...~~~... @..~~~..E ...~~~... ........."),
    "a winding bridge": place("@.~~~~~~~ ~.~...~~~ ~.~.~.~.E ~...~...~ ~~~~~~~~~"),
    "round hazards on the map": place("...***... @..***..E ...***... ........."),
    "between hazards on the map": place("@.***** *.*...* *...*.E *******"),
    "a teleporter over lava": place("@.~~~~~ ..~~t.E t.~~~~~"),
    "through mud": place("@mmmmm.E"),
    "through crates": place("@..#... ...cc.. ...#..E"),
    "all that is to collect": place("o.#.o @.D.E", goal={"reached": True, "collected": 2}),
    "an enemy behind a door": place("r..#.... .@.R.... ...#...z", goal={"cleared": True}),
    "a lever": place("l..#.. .@.W.E", triggers=[{"when": {"taken": "lever"}, "do": OPEN_GATE}]),
    "a crate to break": place("c...#.. ..@.W.E", triggers=[{"when": {"gone": "crate"}, "do": OPEN_GATE}]),
    "a flag for a trigger": place("s..#.. .@.W.E", triggers=[{"when": {"flag": "switch"}, "do": OPEN_GATE}]),
    "an area that needs a flag first": place(
        "s.....#.. ..@...W.E",
        areas={"altar": cells(2, 0, 2, 2)},
        triggers=[{"when": {"enter": "altar"}, "if": {"flag": "switch"}, "do": OPEN_GATE}],
    ),
    "a pickup that needs a flag first": place(
        "s....l#.. ....@.W.E",
        triggers=[{"when": {"taken": "lever"}, "if": {"flag": "switch"}, "do": OPEN_GATE}],
    ),
    "round a pit": place(
        "....... @.....E .......",
        areas={"pit": cells(2, 0, 2, 2)},
        triggers=[{"when": {"enter": "pit"}, "do": [{"end": "lost"}]}],
    ),
    "an area that teleports": place(
        "@...#... ....#..E",
        areas={"well": cells(3, 1), "beyond": cells(5, 0)},
        triggers=[{"when": {"enter": "well"}, "do": [{"teleport": "beyond"}], "times": 0}],
    ),
    "small cells": place("r...#.... ....R.... .@..R.... ....R..E. ....#....", cell_size=16),
}


@pytest.mark.parametrize("name", PLACES)
def test_the_bot_wins_unhurt(name):
    assert play(PLACES[name]) == ("won", 0, None)


def test_it_opens_a_door_that_has_a_sleeper_close_behind_it():
    sleeper = {"walker": {"chase": {"sight": 30}}}
    assert play(place(".....#..... @....D.z..E .....#.....", prefabs=sleeper), 20)[0] == "won"
    beside = place(".....#.z... @....D....E .....#.z...", prefabs=sleeper)
    assert play(beside, 20)[0] == "won"


def test_it_crosses_lava_when_it_must_and_where_it_is_narrowest():
    status, damage, _ = play(place("@.~~~~~~.E ..~~~~~~.. ..~~~~~~.. ....~..... ..~~~~~~.."))
    assert (status, damage) == ("won", 20)


@pytest.mark.parametrize("difficulty", ["normal", "hard"])
def test_it_wins_the_vault(difficulty):
    assert_winnable(load_level(Path(__file__).with_name("vault.json"), options={"difficulty": difficulty}))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["siege/first-night", "zomzom/keep-the-lights-on", "zomzom/powder-yard"])
def test_a_line_of_story_does_not_make_it_forget_how_to_fight(name):
    assert_winnable(
        load_level({"extends": name, "triggers": [{"when": "start", "do": [{"say": "Hold on."}]}]})
    )


def test_it_wins_the_manuals_example_unhurt():
    page = (Path(__file__).parents[2] / "docs" / "floors.md").read_text("utf-8")
    level = load_level(json.loads(page.split("```json")[1].split("```")[0]))
    assert (level.warnings, play(level)) == ((), ("won", 0, None))


def dungeon(seed, across=4, down=3):
    """A tree of rooms. Each lock's key lies in a room that was joined before it, so all can be solved."""
    draw = random.Random(seed)
    grid = [["#"] * (6 * across + 1) for _ in range(6 * down + 1)]
    rooms, locks = [(0, 0)], draw.sample(["rR", "bB", "gG", "sS", "tt", "uu"], 6)

    def put(room, what):
        spots = [(6 * room[0] + x, 6 * room[1] + y) for x in (1, 2, 4, 5) for y in (1, 5)]
        x, y = draw.choice([(x, y) for x, y in spots if grid[y][x] == "."])
        grid[y][x] = what

    for x, y in ((x, y) for x in range(6 * across) for y in range(6 * down) if x % 6 and y % 6):
        grid[y][x] = draw.choice("~~m.") if x % 6 == y % 6 == 3 else "."
    put(rooms[0], "@")
    while len(rooms) < across * down:
        (x, y), (dx, dy) = draw.choice(rooms), draw.choice([(1, 0), (0, 1), (-1, 0), (0, -1)])
        if (new := (x + dx, y + dy)) in rooms or not (0 <= new[0] < across and 0 <= new[1] < down):
            continue
        key, door = locks.pop() if locks and draw.random() < 0.6 else (None, draw.choice(".Dc"))
        if key:
            put(draw.choice(rooms), key)
        if key == door:
            put(new, door)
        else:
            grid[6 * y + 3 + 3 * dy][6 * x + 3 + 3 * dx] = door
        rooms.append(new)
    put(rooms[-1], "E")
    return " ".join(map("".join, grid))


@pytest.mark.parametrize(
    "seed", [*range(4), *(pytest.param(n, marks=pytest.mark.slow) for n in range(4, 40))]
)
def test_it_solves_generated_dungeons_unhurt(seed):
    assert play(place(dungeon(seed)), 180) == ("won", 0, None), dungeon(seed).replace(" ", "\n")


@pytest.mark.parametrize("seed", [40, *(pytest.param(n, marks=pytest.mark.slow) for n in range(41, 50))])
def test_it_solves_them_with_enemies_about(seed):
    horde = [{"spawn": [{"prefab": "walker", "count": 3, "every": 4}]}]
    assert play(place(dungeon(seed), stages=horde), 180)[0] == "won", dungeon(seed).replace(" ", "\n")


LOCKED_IN = "@.R.r ..#.E"
NO_WAY = "at cell [0, 0], with no way to the exit at cell [4, 1] or the red_key at cell [4, 0]"


def test_playtest_says_where_the_bot_is_stuck_and_what_it_was_after():
    summary = Summary("Locked in", list(play_seeds(place(LOCKED_IN), [1, 2], 120, workers=1)))
    assert f"     2  {NO_WAY} (seeds 1, 2)" in summary.lines()
    data = json.loads(json.dumps(summary.to_data()))
    assert (data["stuck"], data["results"][0]["stuck"]["cell"]) == (2, [0, 0])


def test_the_kit_says_so_too(monkeypatch):
    monkeypatch.setattr("game.testing.levels._BOT_TICKS", 60)
    with pytest.raises(AssertionError) as failure:
        assert_winnable(place(LOCKED_IN))
    assert f"The bot is stuck {NO_WAY}." in str(failure.value)


def test_endless_kills_do_not_hide_that_there_is_no_way_on():
    horde = [{"spawn": [{"prefab": "walker", "every": 5}]}]
    assert (
        "with no way to the exit"
        in play(place("@.........#... ..........#.E. ..........#...", stages=horde), 31)[2]
    )


def test_a_bot_that_is_only_short_of_time_is_not_stuck():
    assert play(PLACES["keys in turn"], 1) == ("playing", 0, None)


def test_a_level_that_runs_out_of_things_to_do_is_stuck():
    assert play(place("@..D.", goal={"kills": 1}), 32)[2] == "at cell [0, 0], with nothing left to do"


def test_playtest_records_where_the_bot_died():
    (run,) = play_seeds(place("@" + "~" * 30 + "E"), [1], 1200, workers=1)
    assert [death.what for death in run.deaths] == ["killed by the floor_lava"] * 2
    assert all(death.cell == (death.x // 40, 0) and death.x > 200 for death in run.deaths)
    assert "Where the bot died most" in Summary("", [run]).lines()
