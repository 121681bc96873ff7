"""The modern rule set: spawning, kicks, hold, gravity and locking."""

import json
from pathlib import Path

import pytest

from components.well.well import Settled
from systems.rotation import Turned

SRS_CASES = [
    json.loads(line) for line in Path(__file__).with_name("srs.jsonl").read_text("utf-8").splitlines()
]
FLOOR_T = ("T", 0, 3, 18)


def at_level(level):
    return {"extends": "modern", "start_level": level}


def ticks_to_lock(table, act=lambda tick: (), limit=10_000):
    for tick in range(1, limit):
        if table.tap(*act(tick)).game.progress.counts.get("pieces"):
            return tick
    return None


@pytest.mark.parametrize("case", SRS_CASES, ids=range(len(SRS_CASES)))
def test_srs(play, case):
    game = play(
        {"mode": "blocks", "rules": "modern", "height": 10, "board": case["board"], "piece": case["piece"]}
    )
    game.tap(case["action"])
    game.step()
    assert game.state()["piece"]["cells"] == case["cells"]
    assert [turned.kick for turned in game.events_of(Turned)] == [case["kick"]] * (case["kick"] is not None)


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("I", [[3, 0], [4, 0], [5, 0], [6, 0]]),
        ("O", [[4, -1], [4, 0], [5, -1], [5, 0]]),
        ("T", [[3, 0], [4, -1], [4, 0], [5, 0]]),
        ("S", [[3, 0], [4, -1], [4, 0], [5, -1]]),
        ("Z", [[3, -1], [4, -1], [4, 0], [5, 0]]),
        ("J", [[3, -1], [3, 0], [4, 0], [5, 0]]),
        ("L", [[3, 0], [4, 0], [5, -1], [5, 0]]),
    ],
)
def test_a_piece_spawns_above_the_well_and_falls_a_row_for_no_points(blocks, name, cells):
    table = blocks(queue=name)
    assert (table.cells, table["score"]) == (cells, 0)


@pytest.mark.parametrize(
    ("width", "height"), [(4, 1), (4, 30), (5, 4), (7, 9), (13, 6), (64, 70), (1000, 1000)]
)
def test_the_default_keys_work_in_a_well_of_any_size(blocks, width, height):
    row = "X" * (width - 4) + "...."
    keys = {"board": [row], "queue": ["T"], "refill": False, "hold": "O", "piece": ("I", 0, width - 4, -3)}
    table = blocks(width=width, height=height, **keys).tap("hard_drop")
    assert (table["board"], table["score"]) == (["." * width] * height, 900 + 2 * (height + 2))
    assert (table.left, table["next"]) == ((width - 3) // 2, [])
    assert table.tap("hold").left == (width - 2) // 2


def test_bags_of_seven_follow_the_queue_with_five_previews(blocks):
    table, names = blocks(queue="OO", height=100), []
    for _ in range(23):
        names.append(table["piece"]["name"])
        previews = table["next"]
        table.tap("hard_drop")
        assert (len(previews), previews) == (5, [table["piece"]["name"], *table["next"][:4]])
    assert names[:2] == ["O", "O"]
    assert [sorted(names[start : start + 7]) for start in (2, 9, 16)] == [sorted("IOTSZJL")] * 3


def test_o_never_moves_when_it_turns(blocks):
    table = blocks(piece=("O", 0, 0, 18))
    assert table.tap("rotate_cw", "rotate_180").cells == [[0, 18], [0, 19], [1, 18], [1, 19]]


def test_a_half_turn_kicks_up_off_the_floor(blocks):
    assert blocks(piece=FLOOR_T).tap("rotate_180").cells == [[3, 18], [4, 18], [4, 19], [5, 18]]


def test_hold_works_once_for_each_piece(blocks):
    table = blocks(queue="TSZ").tap("hold", "hold")
    assert (table["piece"]["name"], table["hold"], table["next"][0]) == ("S", "T", "Z")
    table.tap("hard_drop", "hold")
    assert (table["piece"]["name"], table["hold"]) == ("T", "Z")


def test_a_held_piece_comes_back_unturned_at_the_top(blocks):
    table = blocks(queue="TSZ")
    fresh = table.cells
    assert table.tap("rotate_cw", "left", "soft_drop", "hold", "hard_drop", "hold").cells == fresh


def test_a_level_can_take_the_hold_away_or_add_one(blocks):
    assert blocks(queue="TS", hold=False).tap("hold")["piece"]["name"] == "T"
    assert blocks("classic", queue="TS", hold="I").tap("hold")["piece"]["name"] == "I"


def test_without_refill_the_held_piece_comes_last_and_then_the_game_is_lost(blocks):
    table = blocks(queue="TS", refill=False).tap("hold", "hard_drop")
    assert (table.tap("hold")["piece"]["name"], table["hold"]) == ("T", None)
    assert (table.tap("hard_drop")["status"], table.game.progress.cause) == ("lost", "ran out of pieces")


def test_the_last_piece_can_still_win(blocks):
    table = blocks(board=["XXX....XXX"], queue="I", refill=False, goal={"lines": 1})
    assert table.tap("hard_drop")["status"] == "won"


@pytest.mark.parametrize(
    ("level", "ticks", "rows"),
    [(1, 59, 0), (1, 60, 1), (5, 600, 28), (10, 60, 15), (19, 2, 40), (500, 2, 40)],
)
def test_gravity(blocks, level, ticks, rows):
    assert blocks(at_level(level), height=50, piece=("O", 0, 4, 0)).wait(ticks).top == rows


def test_a_piece_does_not_fall_through_a_thin_pile_at_the_highest_gravity(blocks):
    table = blocks(at_level(19), board=["....X....."] + [".........."] * 9, queue="O")
    assert table.wait(5).top == 8


def test_a_resting_piece_locks_after_half_a_second(blocks):
    assert ticks_to_lock(blocks(piece=FLOOR_T)) == 30


def test_soft_drop_does_not_lock(blocks):
    table = blocks(piece=FLOOR_T)
    table.game.press("soft_drop")
    assert ticks_to_lock(table) == 30


def test_moves_restart_the_timer_fifteen_times_and_still_work_after_that(blocks):
    table = blocks(piece=FLOOR_T)
    wiggle = lambda tick: [] if tick % 20 else ["left" if tick % 40 else "right"]  # noqa: E731
    assert ticks_to_lock(table, wiggle) == 15 * 20 + 29
    assert table.pile == ["....T.....", "...TTT...."]


def test_a_failed_move_gains_no_time(blocks):
    assert ticks_to_lock(blocks(piece=("T", 0, 0, 18)), lambda tick: ["left"]) == 30


def test_the_timer_waits_in_the_air_and_a_new_lowest_row_renews_everything(blocks):
    table = blocks(board=["XXXX......"], piece=("O", 0, 3, 17)).wait(1)
    table.tap(*["left", "right"] * 10).wait(25).tap("right").wait(20)
    assert (table["pieces"], table.top) == (0, 17)
    table.tap("soft_drop").wait(20).tap("right")
    assert ticks_to_lock(table) == 29


@pytest.mark.parametrize("name", "ITO")
@pytest.mark.parametrize("turns", [["rotate_cw"], ["rotate_cw", "rotate_ccw"], ["rotate_180"]])
def test_turning_does_not_keep_a_piece_alive_for_ever(blocks, name, turns):
    table = blocks(piece=(name, 0, 3, 18))
    assert ticks_to_lock(table, lambda tick: [] if tick % 5 else [turns[tick // 5 % len(turns)]], 1500)


def test_nor_does_kicking_it_up_each_time_before_it_lands(blocks):
    table = blocks(at_level(5), piece=("I", 0, 3, 19))
    assert ticks_to_lock(table, lambda tick: ["soft_drop", "soft_drop", "rotate_cw", "rotate_ccw"], 200)
    assert [row.count("I") for row in table["board"][-1:]] == [4]


def test_nor_does_hold(blocks):
    assert ticks_to_lock(blocks(at_level(19), queue="OO"), lambda tick: [] if tick % 20 else ["hold"]) == 50


def test_a_piece_falls_on_when_the_floor_beneath_it_goes(blocks):
    table = blocks(at_level(19), board=["....X....."] * 3, piece=("O", 0, 4, 15)).wait(25)
    for mino in [entity for entity, _ in table.game.world.query(Settled)]:
        table.game.world.despawn(mino)
    assert (table.wait(10).top, table["pieces"]) == (18, 0)


def test_a_full_top_row_clears_and_the_rows_above_the_well_come_down(blocks):
    table = blocks(width=5, height=3, board=[".XXXX", "X.XXX", "X.XXX"], piece=("I", 1, 0, -3))
    assert table.tap("hard_drop")["board"] == ["I....", "X.XXX", "X.XXX"]
    assert (table["status"], len(table.game.world.query(Settled))) == ("playing", 11)


def test_block_out(blocks):
    table = blocks(height=4, board=["....X....."] * 3, piece=("I", 1, 4, -3), queue="T").tap("hard_drop")
    assert (table["status"], table["piece"], table.game.progress.cause) == ("lost", None, "topped out")


def test_block_out_by_hold(blocks):
    table = blocks(height=4, board=["......X..."] * 3, piece=("I", 1, 6, -3), queue="OI").tap("hard_drop")
    assert (table["status"], table.tap("hold")["status"]) == ("playing", "lost")


@pytest.mark.parametrize(("rows", "status"), [(3, "playing"), (4, "lost")])
def test_lock_out_needs_all_four_cells_above_the_well(blocks, rows, status):
    table = blocks(height=4, board=["X........."] * rows, piece=("O", 0, 0, -2))
    assert table.tap("hard_drop")["status"] == status


def test_play_does_not_go_on_after_the_game_is_lost(blocks):
    table = blocks(height=4, board=["X........."] * 4, piece=("O", 0, 0, -2)).tap("hard_drop", "hard_drop")
    lost = table.game.state()
    assert table.tap("left", "hold", "hard_drop").wait(200).game.state() == lost
    assert lost["pieces"] == 1
