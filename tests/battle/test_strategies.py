"""The built-in strategies, and fairness."""

from collections import Counter

import pytest

from components import Health, Position, Team
from game import Game, load_level
from game.modes.battle.parts import BUILT_IN_STRATEGIES
from game.modes.battle.tournament import ARENAS, entrants_from, fight, round_robin
from systems.battle.events import RobotAttacked, RobotGuarded, RobotStepped

MAZE = [
    ".#.....#...",
    ".#.###.#.#.",
    ".#.#...#.#.",
    ".#.#.###.#.",
    "...#.....#.",
]
# For each built-in strategy, one that holds its own against it.
RIVALS = {
    "ambush": "hunt",
    "hunt": "flank",
    "flank": "ambush",
    "kite": "ambush",
    "phalanx": "ambush",
    "charge": "hunt",
    "guard": "charge",
}


def versus(play, strategy, ours, theirs, **level):
    """Red follows the strategy, against robots that never move."""
    armies = [
        {"name": "Red", "strategy": strategy, "robots": ours},
        {"name": "Blue", "strategy": "guard", "robots": theirs},
    ]
    return play({"mode": "battle", "armies": armies} | level)


def cells(game, army="Red"):
    found = game.world.query(Position, Team)
    return [tuple(game.world.grid.cell_of(position)) for _, (position, team) in found if team.name == army]


def test_three_armies_of_a_hundred_fight_to_the_last(play):
    game = play("battle/classic")
    assert [army["alive"] for army in game.state()["armies"]] == [100, 100, 100]
    game.step(1000)
    state = game.state()
    assert state["round"] == state["tick"] < 200
    assert [army["name"] for army in state["armies"] if army["alive"]] == [state["winner"]]


@pytest.mark.parametrize("strategy", sorted(set(BUILT_IN_STRATEGIES) - {"guard"}))
def test_a_strategy_finds_its_way_through_a_maze(play, strategy):
    ours = [{"cell": [0, 0]}, {"cell": [0, 1], "prefab": "scout"}, {"cell": [0, 2], "prefab": "medic"}]
    game = versus(play, strategy, ours, [{"cell": [10, 4], "health": 10}], map=MAZE, max_rounds=120)
    game.step(120)
    assert (game.state()["winner"], game.progress.cause) == ("Red", "last army standing")


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("prefab", ["robot", "scout", "medic", "archer"])
def test_chargers_that_mirror_each_other_round_a_pillar_meet_in_the_end(play, prefab, seed):
    armies = [
        {"name": name, "robots": [{"cell": cell, "prefab": prefab}]}
        for name, cell in (("A", [0, 2]), ("B", [4, 2]))
    ]
    game = play(
        {"mode": "battle", "map": [".....", ".###.", ".###.", ".###.", "....."], "armies": armies}, seed
    )
    game.step(1000)
    assert game.progress.cause in ("last army standing", "no army left")


@pytest.mark.parametrize("arena", ["open-field", "ruins", "bridges"])
def test_charging_armies_of_every_kind_end_by_elimination(play, arena):
    data = load_level(f"battle/{arena}").resolved()
    game = play(data | {"armies": [army | {"strategy": "charge"} for army in data["armies"]]})
    game.step(300)
    assert game.progress.cause == "last army standing"


def test_two_robots_find_each_other_on_a_field_wider_than_the_search(play):
    game = versus(
        play,
        "charge",
        [{"cell": [0, 0], "prefab": "scout"}],
        [{"cell": [199, 9], "health": 1}],
        size=[200, 10],
    )
    game.step(102)
    assert game.state()["winner"] == "Red"


def test_guard_stays_put_and_hits_back(play):
    game = versus(play, "guard", [{"cell": [0, 0]}, {"cell": [5, 5]}], [{"cell": [1, 1]}])
    game.step(3)
    assert cells(game) == [(0, 0), (5, 5)]
    assert game.state()["armies"][1]["health"] == 20


def test_ambush_takes_cover_and_sets_off_when_its_wait_is_over(play):
    strategy = {"extends": "ambush", "wait": 6}
    game = versus(play, strategy, [{"cell": [3, 0]}], [{"cell": [11, 0]}], map=["+..........."])
    game.step(6)
    assert cells(game) == [(0, 0)]
    game.step(2)
    assert cells(game) == [(2, 0)]


@pytest.mark.parametrize(("strategy", "column"), [("kite", 4), ("charge", 5)])
def test_kite_backs_off_between_shots(play, strategy, column):
    game = versus(play, strategy, [{"cell": [5, 0], "prefab": "archer"}], [{"cell": [8, 0]}], size=[9, 1])
    game.step(2)
    assert cells(game) == [(column, 0)]


@pytest.mark.parametrize(("strategy", "column"), [("hunt", 9), ("charge", 5), ({"target": "weakest"}, 9)])
def test_a_target_is_sought_past_a_nearer_enemy(play, strategy, column):
    theirs = [{"cell": [3, 0]}, {"cell": [19, 0], "prefab": "archer"}]
    game = versus(play, strategy, [{"cell": [7, 0]}], theirs, size=[20, 1])
    game.step(2)
    assert cells(game) == [(column, 0)]


def test_flank_widens_the_line_and_phalanx_narrows_it(play):
    def width(strategy):
        game = versus(play, strategy, [{"cell": [0, row]} for row in range(16, 24)], [{"cell": [39, 20]}])
        game.step(4)
        rows = [row for _, row in cells(game)]
        return max(rows) - min(rows)

    assert width("phalanx") < 7 < width("flank")


def test_in_a_phalanx_the_first_guards_while_the_rest_strike(play):
    game = versus(play, "phalanx", [{"cell": [0, 0], "count": 3}], [{"cell": [1, 0]}])
    first, *rest = game.world.grid[0, 0]
    game.step()
    assert game.events_of(RobotGuarded) == [RobotGuarded(first)]
    assert [hit.robot for hit in game.events_of(RobotAttacked)][:2] == rest


def test_a_medic_repairs_unasked(play):
    hurt = {"cell": [2, 0], "health": {"current": 20, "maximum": 50}}
    game = versus(play, "guard", [{"cell": [0, 0], "prefab": "medic"}, hurt], [{"cell": [30, 30]}])
    game.step(2)
    assert game.world.get(game.world.grid[2, 0][0], Health).current == 40
    assert not game.events_of(RobotStepped)


@pytest.mark.parametrize(("armies", "limit"), [(2, 10.83), (3, 13.82)])
def test_identical_armies_win_equally_often_whatever_their_place(armies, limit):
    """`limit` is the chi-squared figure that a fair game exceeds once in a thousand times."""
    level = load_level({
        "mode": "battle",
        "size": [6, 4],
        "prefabs": {"robot": {"health": 20}},
        "armies": [{"name": f"Army {place}", "robots": 5} for place in range(armies)],
    })  # fmt: skip
    wins = Counter()
    for seed in range(300):
        with Game(level, seed) as game:
            game.step(1000)
            wins[game.progress.facts.get("winner")] += 1
    counts = [wins[army.name] for army in level.armies]
    expected = sum(counts) / armies
    assert sum(counts) > 200
    assert sum((count - expected) ** 2 / expected for count in counts) < limit


@pytest.mark.parametrize("strategy", BUILT_IN_STRATEGIES)
def test_no_built_in_strategy_beats_all_the_others(strategy):
    schedule = round_robin(entrants_from([strategy, RIVALS[strategy]]), map(load_level, ARENAS), seeds=(1, 2))
    wins = Counter(fight(bout).winner for bout in schedule)
    assert wins[1] >= max(wins[0], 1)


def test_starting_sides_and_cells_come_from_the_seed(play):
    def start(seed):
        return cells(play({"mode": "battle", "starts": [[0, 0, 5, 40], [35, 0, 5, 40]]}, seed))

    assert start(1) == start(1) != start(2)
    assert {max(start(seed))[0] < 5 for seed in range(6)} == {True, False}


def test_nobody_starts_walled_in(play):
    ground = ["...#........", "...#........", "####........", "............"]
    for seed in range(4):
        game = play({"mode": "battle", "map": ground}, seed)
        assert not [cell for cell in game.world.grid if cell.column < 4 and cell.row < 3]
