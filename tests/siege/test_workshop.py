"""Spending pieces: robots, upgrades, blocks, demolition and goods."""

import pytest

from components import Health, Position
from components.arena.combat import Blast, Bullet
from components.siege.play import Core, Garrisoned
from components.well.well import Settled
from game import Game, load_level
from game.level import LevelError
from game.testing import Monkey
from systems.siege.quotes import cells_for_next_robot
from systems.siege.workshop import WorkRefused
from tests.siege.conftest import STRAGGLER

KEEP = [
    "........",
    "..XXXX..",
    ".X....X.",
    ".X.CC.X.",
    ".X.CC.X.",
    ".X....X.",
    "..XXXX..",
    "........",
]
WORKSHOP = {
    "robots": [
        {"prefab": "sentry", "cost": 3, "upgrades": [{"prefab": "sentry_2", "cost": 4}]},
        {"prefab": "mason", "cost": 2},
    ],
    "goods": [
        {"prefab": "granite", "cost": 2, "cost_step": 1, "stock": 2},
        {"prefab": "black_powder", "cost": 1},
    ],
    "block": 2,
    "demolish": 0,
}


@pytest.fixture
def castle(site):
    def start(ground=KEEP, *, pieces=20, **keys):
        return site(ground, pieces=pieces, workshop=WORKSHOP, **keys)

    return start


def use(castle, tool, *cells):
    """Returns why it was refused, if it was."""
    castle.game.click(0, 0, "right")
    castle.game.tap(tool)
    for cell in cells:
        castle.game.click(*castle.at(*cell))
    castle.game.step()
    return [refused.reason for refused in castle.game.events_of(WorkRefused)]


def robots(castle):
    return [(at.x, at.y) for _, (_, at) in castle.world.query(Garrisoned, Position)]


def test_enclosed_ground_makes_room_for_robots_that_the_player_chooses_and_places(castle):
    castle = castle()
    assert (castle["enclosed"], castle["robots"]) == (12, 0)
    assert use(castle, "recruit_1", (0, 0), (3, 3)) == ["Only on enclosed ground", "No room"]
    assert use(castle, "recruit_1", (2, 2), (2, 2)) == ["No room"]
    assert use(castle, "recruit_2", (5, 5), (5, 2)) == ["Enclose more ground first"]
    assert [post["prefab"] for post in castle["posts"]] == ["sentry", "mason"]
    assert robots(castle) == [castle.at(2, 2), castle.at(5, 5)]
    assert castle["pieces"] == 20 - 3 - 2


@pytest.mark.parametrize(("good", "kind"), [("power_cell", Core), ("mortar_mix", Settled)])
def test_a_repair_is_sold_only_when_there_is_something_to_mend(site, good, kind):
    castle = site(KEEP, pieces=20, workshop={"goods": [{"prefab": good, "cost": 5}]})
    assert (use(castle, "buy_1"), castle["pieces"]) == (["Nothing to mend"], 20)
    _, (_, health) = castle.world.query(kind, Health)[0]
    health.current -= 1
    assert (use(castle, "buy_1"), castle["pieces"], health.current) == ([], 15, health.maximum)


def test_the_ground_for_one_more_robot_must_first_hold_those_that_outlasted_a_breach(castle):
    castle = castle()
    use(castle, "recruit_1", (2, 2), (5, 5))
    assert cells_for_next_robot(castle.world) == 3
    use(castle, "demolish", (2, 1))
    assert (castle["enclosed"], cells_for_next_robot(castle.world)) == (0, 15)


def test_a_robot_is_upgraded_moved_and_sold_for_half_of_all_that_it_cost(castle):
    castle = castle()
    use(castle, "recruit_1", (2, 2))
    assert use(castle, "upgrade", (2, 2), (2, 2)) == ["Fully upgraded"]
    use(castle, "move_robot", (2, 2), (5, 4))
    assert (castle["posts"][0]["prefab"], robots(castle)) == ("sentry_2", [castle.at(5, 4)])
    assert castle["pieces"] == 13
    use(castle, "demolish", (5, 4))
    assert (castle["posts"], castle["robots"], castle["pieces"]) == ([], 0, 16)


def test_spending_empties_the_tray_and_never_goes_into_debt(castle):
    castle = castle(pieces=4)
    assert use(castle, "recruit_1", (2, 2), (5, 5)) == ["Not enough pieces"]
    assert (castle["pieces"], len(castle["tray"]), castle["robots"]) == (1, 1, 1)


def test_a_robot_holds_its_post_and_returns_to_it_at_dawn_when_destroyed(castle):
    castle = castle(spawn=[{"prefab": "zombie", "position": [20, 20], "expires": 2}])
    use(castle, "recruit_1", (2, 2))
    use(castle, "upgrade", (2, 2))
    castle.nightfall()
    castle.game.step(60)
    assert robots(castle) == [castle.at(2, 2)]
    castle.world.query(Garrisoned, Health)[0][1][1].current = 0
    castle.game.step(30)
    assert (castle["phase"], castle["posts"][0]["manned"]) == ("night", False)
    castle.game.step(60)
    assert (castle["phase"], castle["posts"][0]["tier"], robots(castle)) == ("day", 2, [castle.at(2, 2)])


def test_a_wall_built_on_a_post_moves_it_to_a_vacant_cell(castle):
    castle = castle()
    use(castle, "recruit_1", (2, 2), (3, 2))
    use(castle, "block", (2, 2))
    assert robots(castle) == [castle.at(2, 3), castle.at(3, 2)]


def test_demolition_opens_the_wall_and_a_block_closes_it(castle):
    castle = castle()
    assert use(castle, "demolish", (2, 1), (3, 3)) == ["Point at a wall or a robot"]
    assert (castle["ground"][1], castle["enclosed"], castle["pieces"]) == ("...XXX..", 0, 20)
    use(castle, "block", (2, 1))
    assert (castle["enclosed"], castle["pieces"]) == (12, 18)


def test_a_piece_that_made_room_for_a_robot_cannot_be_taken_back(castle):
    castle = castle(["........", "........", *KEEP[2:]])
    castle.build(3, 1)
    use(castle, "recruit_1", (2, 2))
    castle.game.tap("take_back")
    castle.game.step()
    assert castle["enclosed"] == 12


def test_a_block_completes_a_line_and_powder_adds_to_its_blast(castle):
    castle = castle(["XXXXXXX.", *KEEP[1:]])
    use(castle, "buy_2")
    use(castle, "block", (7, 0))
    assert castle["lines"] == 1
    assert {blast.damage for _, (blast,) in castle.world.query(Blast)} == {50}


def test_a_good_grows_dearer_until_it_is_sold_out_and_granite_helps_old_walls_and_new(castle):
    castle = castle()
    assert [use(castle, "buy_1") for _ in range(3)] == [[], [], ["Sold out"]]
    assert castle["pieces"] == 20 - 2 - 3
    castle.build(3, 0)
    assert [health.maximum for _, (_, health) in castle.world.query(Settled, Health)] == [
        pytest.approx(225)
    ] * 20


def test_a_hand_holds_a_tool_or_a_piece_and_by_night_a_tool_holds_fire_for_one_use(castle):
    castle = castle()
    castle.game.tap("take_1")
    castle.game.tap("next_tool")
    castle.game.step()
    assert (castle["tools"], castle.held()) == (["recruit_1"], [])
    castle.game.tap("take_1")
    castle.game.step()
    assert (castle["tools"], castle.held()) == ([None], ["I"])
    castle.nightfall()
    use(castle, "block", (3, 3))
    assert (castle["tools"], castle.world.query(Bullet)) == (["block"], [])
    use(castle, "block", (0, 0))
    assert castle["tools"] == [None]


def test_without_a_workshop_its_keys_do_nothing(site):
    castle = site(KEEP)
    for action in ("demolish", "block", "recruit_1", "next_tool", "buy_1"):
        use(castle, action, (2, 1))
    assert (castle["enclosed"], castle["pieces"], castle["tools"]) == (12, 3, [None])


def test_the_ground_widens_round_the_castle_and_lines_grow_with_it(castle):
    nights = [
        {"pieces": 9, "spawn": [STRAGGLER], "until": {"seconds": 0.1}},
        {"widen": 1, "spawn": [STRAGGLER]},
    ]
    castle = castle(["XXXXXXX.", *KEEP[1:]], stages=nights, salvage={"stacks": 0})
    castle.nightfall()
    castle.game.step(12)
    assert castle["ground"][:3] == ["..........", ".XXXXXXX..", "...XXXX..."]
    use(castle, "block", (8, 1))
    castle.build(1, 9)
    assert (castle["lines"], castle["enclosed"], castle["ground"][9]) == (0, 12, "XXXX......")


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"stages": [{"widen": 6, "spawn": [STRAGGLER]}]}, "room to widen by 5 in all"),
        ({"workshop": {"robots": [{"upgrades": [{"prefab": "ghoul"}]}]}}, '"ghoul" needs "robot"'),
        ({"workshop": {"goods": [{"prefab": "ghoul"}]}}, '"ghoul" has no "salvage"'),
    ],
)
def test_a_designer_is_told_what_cannot_work(keys, words):
    with pytest.raises(LevelError, match=words):
        load_level({"mode": "siege"} | keys)


@pytest.mark.parametrize("seed", range(3))
def test_random_play_breaks_no_rule_and_a_snapshot_restores_it(castle, seed):
    castle, monkey = castle(pieces=60), Monkey(seed)
    game = castle.game
    use(castle, "recruit_1", (2, 2), (5, 5))
    for tick in range(150):
        monkey(game)
        game.click(*castle.at(tick * 5 % 8, tick * 3 % 7))
        game.step()
        assert not list(game.mode.violations(game.world))
    with Game(game.level, game.seed) as twin:
        twin.restore(game.snapshot())
        assert twin.hash == game.hash
