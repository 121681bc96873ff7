"""The base rules, as `blocks/classic` has them."""

from collections import Counter
from pathlib import Path

import pytest

from components import Position, Shape
from components.blocks.play import FallingPiece, Skill
from components.well.well import Settled
from game import load_level
from game.modes.blocks.bot import BlocksBot
from game.modes.blocks.mode import MODE
from systems.rotation import Turned


@pytest.fixture
def classic(blocks):
    def start(rules=None, **keys):
        return blocks(rules or {}, extends="blocks/classic", **keys)

    return start


def test_pieces_fall_one_at_a_time_and_settle_on_the_floor_or_the_pile(classic):
    table = classic(queue="OO").wait(30 * 19 + 24)
    assert table["board"] == [".........."] * 18 + ["....OO...."] * 2
    assert len(table.game.world.query(FallingPiece, Position, Shape)) == 1
    assert table.wait(30 * 17 + 24).pile == ["....OO...."] * 4
    assert len(table.game.world.query(Settled, Position, Shape)) == 8


def test_each_kind_has_its_own_colour():
    pieces = load_level("blocks/classic").rules.pieces
    assert sorted(pieces) == sorted("IOTSZJL")
    assert len({piece.color for piece in pieces.values()}) == 7


def test_pieces_are_drawn_at_random_and_not_from_a_bag(classic):
    table, names = classic(height=250), []
    for _ in range(70):
        names.append(table["piece"]["name"])
        table.tap("hard_drop")
    assert set(names) == set("IOTSZJL")
    assert set(Counter(names).values()) != {10}


def test_the_time_to_fall_a_row_is_level_data(classic):
    table = classic({"fall_seconds": 0.1}, piece=("O", 0, 4, 0))
    assert (table.wait(5).top, table.wait(1).top, table.wait(60).top) == (0, 1, 11)


@pytest.mark.parametrize("action", ["rotate_cw", "rotate_ccw"])
@pytest.mark.parametrize(("name", "forms"), {"O": 1, "I": 2, "S": 2, "Z": 2, "J": 4, "L": 4, "T": 4}.items())
def test_number_of_forms(classic, name, forms, action):
    table = classic(piece=(name, 0, 3, 5))
    seen = [str(table.tap(action).cells) for _ in range(8)]
    assert len(set(seen)) == forms
    assert seen[forms:] == seen[:-forms]


def test_pieces_turn_through_the_shared_rotation(classic):
    table = classic(piece=("T", 0, 3, 5)).tap("rotate_ccw")
    piece = table["piece"]["id"]
    assert table.cells == [[3, 6], [4, 5], [4, 6], [4, 7]]
    assert table.game.events_of(Turned) == [Turned(piece)]
    assert table.game.world.get(piece, Shape).angle == 90


@pytest.mark.parametrize("action", ["left", "right", "rotate_cw", "rotate_ccw"])
def test_a_move_or_turn_into_the_wall_or_the_pile_does_not_happen(classic, action):
    table = classic(board=[".X........"] * 4, piece=("I", 1, 0, 15))
    assert table.tap(action).cells == [[0, 15], [0, 16], [0, 17], [0, 18]]


def test_the_keys():
    level = load_level("blocks/classic")
    keys = {key: binding.action for binding in MODE.bindings(level) for key in binding.keys}
    assert keys == {
        "LEFT": "left",
        "RIGHT": "right",
        "UP": "rotate_ccw",
        "DOWN": "rotate_cw",
        "SPACE": "soft_drop",
        "ENTER": "hard_drop",
        "Q": "leave",
    }


def test_soft_drop_speeds_up_the_fall_and_no_drop_scores(classic):
    table = classic(piece=("O", 0, 4, 0))
    table.game.press("soft_drop")
    assert table.wait(15).top == 10
    assert table.tap("hard_drop")["score"] == 0


@pytest.mark.parametrize(("rows", "points"), [(1, 10), (2, 40), (3, 80), (4, 160)])
def test_rows_at_once_score(classic, rows, points):
    table = classic(board=["XXXXXXXXX."] * rows, piece=("I", 1, 9, 0)).tap("hard_drop")
    assert (table["score"], table["lines"], table.pile) == (points, rows, [".........I"] * (4 - rows))


def test_full_rows_that_are_not_adjacent_vanish_and_the_rows_above_come_down(classic):
    table = classic(width=6, board=["X.....", "XXXXX.", "XX.XX.", "XXXXX."], piece=("I", 1, 5, 0))
    assert table.tap("hard_drop").pile == ["X....I", "XX.XXI"]


def test_there_is_no_hold_and_no_half_turn(classic):
    table = classic(piece=("T", 0, 3, 5))
    before = table.cells
    assert (table.tap("hold", "rotate_180").cells, table["hold"]) == (before, None)


@pytest.mark.parametrize(("rows", "status"), [(18, "playing"), (19, "lost")])
def test_the_game_is_lost_when_the_pile_reaches_past_the_top(classic, rows, status):
    table = classic(board=["XX........"] * rows, piece=("O", 0, 0, -2))
    assert table.tap("hard_drop")["status"] == status


def test_a_clear_that_brings_the_pile_back_into_the_well_saves_the_game(classic):
    table = classic(width=4, height=3, board=["..XX", "XX.X", "XX.X"], piece=("O", 0, 0, -2))
    assert (table.tap("hard_drop")["status"], table["board"]) == ("playing", ["OO..", "XX.X", "XX.X"])


def test_the_four_rows_level_is_won_with_its_one_piece(play):
    game = play(Path(__file__).with_name("four-rows.json"))
    for action in ["rotate_cw", *["right"] * 4, "hard_drop"]:
        game.tap(action)
    game.step()
    assert (game.status, game.progress.score) == ("won", 160)


def test_the_bot_plans_its_way_through_a_run_of_bad_pieces(classic):
    board = ["ZZ....ZZZ.", "SZZ..OOZZ.", "SS...OOZS.", "IS..IJJSSS", *["IOO.IJSSSS"] * 4]
    table = classic(board=board, queue="TOJOSZTOZSTSZSSSS")
    table.game.attach(BlocksBot(table.game, Skill()))
    assert table.wait(30)["status"] == "playing"


@pytest.mark.parametrize("seed", range(1, 11))
def test_the_bot_clears_500_lines(play, seed):
    game = play("blocks/classic", seed)
    game.attach(BlocksBot(game, Skill()))
    game.step(1300)
    assert game.status == "playing"
    assert game.state()["lines"] >= 500
