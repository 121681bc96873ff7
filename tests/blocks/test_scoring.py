"""T-spins, chains, perfect clears and garbage."""

import pytest

from components.blocks.play import Tally
from game import load_level
from systems.blocks.playfield import playfields
from systems.blocks.scoring import PieceScored, award

DOUBLE = {"board": ["XX........", "X...XXXXXX", "XX.XXXXXXX"], "piece": ("T", 1, 2, 17)}
TRIPLE = {
    "board": ["XX........", "X.........", "X.XXXXXXXX", "X..XXXXXXX", "X.XXXXXXXX"],
    "piece": ("T", 0, 1, 15),
}
MINI = {"board": [".XXXXXXXXX"], "piece": ("T", 0, 0, 17)}
QUAD = {"board": ["X........."] + ["XXXXXXXXX."] * 4, "piece": ("I", 1, 9, 16)}


def last_award(table):
    return table.game.events_of(PieceScored)[-1].award


@pytest.fixture(scope="module")
def modern():
    return load_level({"mode": "blocks", "rules": "modern"}).rules


@pytest.mark.parametrize(
    ("keys", "spin", "rows", "points"),
    [(DOUBLE, "full", 2, 1200), (TRIPLE, "full", 3, 1600), (MINI, "mini", 1, 200)],
)
def test_t_spins(blocks, keys, spin, rows, points):
    table = blocks(**keys).tap("rotate_cw", "hard_drop")
    assert (last_award(table).spin, table["lines"], table["score"]) == (spin, rows, points)
    assert table["counts"]["t_spins"] == 1


def test_a_t_spin_counts_when_the_timer_locks_it_and_after_a_failed_move(blocks):
    assert blocks(**DOUBLE).tap("rotate_cw", "left", "soft_drop").wait(30)["score"] == 1200


def test_the_fifth_kick_makes_a_mini_full(blocks):
    board = ["XX........", "X.........", "X.XXXXXXX.", "X..XXXXXX.", "X..XXXXXX."]
    table = blocks(board=board, piece=("T", 0, 1, 15)).tap("rotate_cw", "hard_drop")
    assert (last_award(table).spin, table["score"]) == ("full", 400)


def test_no_t_spin_after_a_later_drop(blocks):
    keys = {"board": DOUBLE["board"], "piece": ("T", 0, 1, 10)}
    assert last_award(blocks(**keys).tap("rotate_cw", "hard_drop")).spin == ""
    assert last_award(blocks(**keys).tap("rotate_cw", *["soft_drop"] * 9, "hard_drop")).spin == ""
    assert blocks(**keys).tap("rotate_cw").wait(600)["counts"].get("t_spins") is None


def test_no_t_spin_after_a_later_move(blocks):
    table = blocks(board=["X.........", ".........."], piece=("T", 1, 2, 17))
    table.tap("rotate_ccw", "soft_drop", "rotate_cw", "rotate_ccw", "soft_drop", "left", "left", "hard_drop")
    assert (table.pile, last_award(table).spin) == (["XT........", "TTT......."], "")


@pytest.mark.parametrize(
    ("spin", "points", "sent"),
    [
        ("", [0, 100, 300, 500, 800], [0, 0, 1, 2, 4]),
        ("mini", [100, 200, 400], [0, 0, 1]),
        ("full", [400, 800, 1200, 1600], [0, 2, 4, 6]),
    ],
)
def test_the_table(modern, spin, points, sent):
    awards = [award(Tally(), modern, rows, spin, False) for rows in range(len(points))]
    assert ([each.points for each in awards], [each.attack for each in awards]) == (points, sent)


def test_a_perfect_clear_is_added(modern):
    awards = [award(Tally(), modern, rows, "", True) for rows in (1, 2, 3, 4)]
    assert [(each.points, each.attack) for each in awards] == [(900, 10), (1500, 11), (2300, 12), (2800, 14)]
    assert award(Tally(chain=1), modern, 4, "", True).points == 1200 + 3200
    assert award(Tally(chain=1), modern, 2, "full", True).points == 1800 + 1200


def test_back_to_back_outlasts_empty_locks_and_ends_at_an_easy_clear(modern):
    tally = Tally()
    locks = [(4, ""), (0, "full"), (1, "mini"), (0, ""), (1, ""), (0, ""), (2, "full")]
    awards = [award(tally, modern, rows, spin, False) for rows, spin in locks]
    assert [(each.points, each.attack) for each in awards[::2]] == [(800, 4), (300, 1), (100, 0), (1200, 4)]


def test_combos_and_the_level_before_the_clear(modern):
    tally = Tally()
    awards = [award(tally, modern, 1, "", False) for _ in range(14)]
    assert [each.attack for each in awards] == [0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5]
    assert [each.points for each in awards[8:11]] == [500, 550, 2 * 600]
    award(tally, modern, 0, "", False)
    assert (award(tally, modern, 1, "", False).combo, tally.counts["combo"]) == (0, 13)


def test_drops_are_not_multiplied_by_the_level(blocks):
    table = blocks({"extends": "modern", "start_level": 3}, board=QUAD["board"], piece=("I", 1, 9, 10))
    assert table.tap("soft_drop", "hard_drop")["score"] == 1 + 2 * 5 + 3 * 800


def test_minos_above_the_well_spoil_a_perfect_clear(blocks):
    table = blocks(width=5, height=1, board=[".XXXX"], piece=("I", 1, 0, -3)).tap("hard_drop")
    assert not last_award(table).perfect


def test_garbage_waits_and_rises_with_one_gap_at_a_lock_that_clears_nothing(blocks):
    table = blocks(versus="player", queue="O", **QUAD).tap("hard_drop")
    assert (table["rival"]["incoming"], table["rival"]["board"][-1]) == (4, "XXXXXXXXX.")
    table.tap("hard_drop", player=1)
    assert (table["rival"]["incoming"], table["incoming"], table["score"]) == (0, 0, 800)
    playfields(table.game.world)[0].incoming.attacks += [2, 1]
    rows = table.tap("hard_drop").pile
    assert rows[:2] == ["....OO....", "X...OO...."]
    assert [row.count("X") for row in rows[2:]] == [9, 9, 9]
    assert rows[2] == rows[3]


@pytest.mark.parametrize(("waiting", "left", "sent"), [([3, 2], [1], 0), ([1, 1], [], 2)])
def test_garbage_earned_cancels_the_oldest_first_and_the_rest_is_sent(blocks, waiting, left, sent):
    table = blocks(versus="player", **QUAD)
    incoming = playfields(table.game.world)[0].incoming
    incoming.attacks += waiting
    assert (table.tap("hard_drop")["rival"]["incoming"], incoming.attacks) == (sent, left)


def test_a_player_who_is_buried_loses(blocks):
    table = blocks(versus="player")
    playfields(table.game.world)[1].incoming.attacks.append(500)
    assert table.tap("hard_drop", player=1)["status"] == "won"


def test_two_players_get_the_same_pieces_and_draw_if_both_idle(blocks):
    table = blocks(versus="player", height=4)
    assert table["next"] == table["rival"]["next"]
    assert table.wait(3000)["status"] == "draw"


def test_each_rival_is_faster_and_fiercer_than_the_last(blocks):
    counts = [
        blocks(versus=strength).wait(1100)["rival"]["counts"] for strength in ("easy", "medium", "hard")
    ]
    for key in ("pieces", "lines", "attack"):
        easy, medium, hard = (each.get(key, 0) for each in counts)
        assert easy < medium < hard


def test_dug_rows_are_made_up_until_the_total_is_spent(blocks):
    table = blocks(garbage={"rows": 3, "total": 5}, goal={"garbage_lines": 5})
    gaps = [row.index(".") for row in table.pile]
    assert len(gaps) == 3
    assert gaps[0] != gaps[1] != gaps[2]
    table.game.attach(table.game.mode.bot(table.game))
    assert table.wait(3000)["status"] == "won"
    assert "X" not in "".join(table["board"])


def test_timed_garbage_waits_like_an_attack(blocks):
    table = blocks(garbage={"every": 0.5})
    assert (table.wait(29)["incoming"], table.wait(31)["incoming"]) == (0, 2)
