"""The solver, and the placements that it and the bots choose from."""

import random

import pytest

from components.blocks.play import NO_TURN
from game import load_level
from game.level import catalogue
from game.modes.blocks import search
from systems.blocks.locking import PieceLocked
from systems.blocks.placements import landings
from systems.blocks.playfield import playfields
from systems.blocks.routes import route, turned

PUZZLES = [listing.id for listing in catalogue("blocks") if listing.group.startswith("Puzzles")]


@pytest.fixture
def puzzle(blocks):
    def start(board, queue, goal, rules="modern", **keys):
        return blocks(rules, board=board, queue=queue, goal=goal, **{"refill": False} | keys).game

    return start


def solve(game, count=False, seconds=600):
    return game.mode.solve(game, count, seconds)


def rubble(dice, width, rows):
    """Rows with overhangs and no full one."""
    marks = [[dice.choice("X..") for _ in range(width - 1)] + ["."] for _ in range(rows)]
    return ["".join(dice.sample(row, width)) for row in marks]


def test_there_are_graded_puzzles_of_each_kind():
    levels = [load_level(name) for name in PUZZLES]
    assert len(levels) >= 15
    assert {level.group for level in levels} == {"Puzzles: easy", "Puzzles: medium", "Puzzles: hard"}
    assert all(level.is_puzzle and level.has_undo for level in levels)
    for key in ("lines", "perfect_clears", "t_spin_lines"):
        assert sum(getattr(level.goal, key) is not None for level in levels) >= 3


@pytest.mark.parametrize("name", PUZZLES)
def test_the_taps_of_a_solution_win_the_puzzle(play, name):
    game = play(name)
    for move in solve(game).solution:
        for action in move["actions"]:
            game.tap(action)
        game.step()
        assert [list(cell) for cell in game.events_of(PieceLocked)[0].cells] == move["cells"]
    assert game.status == "won"


def test_hold_is_searched_only_where_there_is_one(puzzle):
    well = (["XXXXXXXXX."] * 4, "OI", {"quads": 1})
    assert solve(puzzle(*well, lose={"pieces": 1})).solution[0]["hold"]
    assert solve(puzzle(*well, lose={"pieces": 1}, hold=False)).solvable is False


def test_kicks_are_searched_only_where_the_rules_have_them(puzzle):
    slot = (["XXX.......", "XX........", "XX.XXXXXXX", "XX..XXXXXX", "XX.XXXXXXX"], "T", {"lines": 3})
    assert (solve(puzzle(*slot)).solvable, solve(puzzle(*slot, rules="classic")).solvable) == (True, False)


def test_solutions_are_counted_as_sequences_of_placements(puzzle):
    assert solve(puzzle(["XXXX......"] * 2, "OOO", {"perfect_clears": 1}), count=True).count == 6
    assert solve(puzzle([], "T", {"pieces": 1}), count=True).count == 34
    assert solve(puzzle([], "T", {"lines": 1}), count=True).count == 0


def test_a_search_that_runs_out_of_time_does_not_say_unsolvable(puzzle):
    verdict = solve(puzzle([], "SZSZSZT", {"t_spin_lines": 2}), seconds=0)
    assert (verdict.solvable, verdict.count) == (None, None)


def test_alternatives_and_limits(puzzle):
    well = (["XXXXXXXXX."] * 2, "OL")
    assert solve(puzzle(*well, {"any": [{"quads": 1}, {"lines": 2}]})).solvable
    assert solve(puzzle(*well, {"any": [{"quads": 1}, {"lines": 3}]})).solvable is False


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({}, 'no "goal"'),
        ({"goal": {"seconds": 5}}, 'toward "seconds"'),
        ({"goal": {"lines": 1}, "versus": "easy"}, '"versus"'),
    ],
)
def test_what_the_solver_cannot_decide_it_refuses(blocks, keys, words):
    with pytest.raises(ValueError, match=words):
        solve(blocks(**keys).game)


@pytest.mark.parametrize(
    ("keys", "solvable", "words"),
    [
        ({"goal": {"lines": 40}}, None, "endless pieces"),
        ({"goal": {"pieces": 1}}, True, "endless pieces"),
        ({"goal": {"score": 30}, "queue": "O", "refill": False}, None, "points for drops"),
    ],
)
def test_a_search_that_may_miss_solutions_gives_no_count_and_never_says_no(blocks, keys, solvable, words):
    verdict = solve(blocks(**keys).game, count=True)
    assert (verdict.solvable, verdict.count) == (solvable, None)
    assert words in verdict.doubt


@pytest.mark.parametrize(
    ("keys", "taps"),
    [
        ({"queue": "OI"}, ["hold"]),
        ({"queue": "OI", "hold": "T"}, []),
        ({"queue": "OI", "hold": "T"}, ["hold"]),
    ],
)
def test_a_queue_gives_one_turn_for_each_piece_however_hold_is_used(blocks, keys, taps):
    table = blocks(refill=False, **keys)
    assert table.tap(*taps, "hard_drop")["status"] == "playing"
    assert table.tap("hard_drop")["status"] == "lost"


def test_the_solver_may_swap_for_a_starting_hold_but_gains_no_turn_by_it(puzzle):
    assert solve(puzzle(["XXXXXX...."], "O", {"lines": 1}, hold="I")).solvable
    assert solve(puzzle(["XXXX......"], "O", {"lines": 1}, hold="I")).solvable is False


def test_seven_pieces_can_build_a_t_spin_triple(puzzle):
    board = ["X.........", "X.XXXX....", "X..XXX....", "X.XXXX...."]
    assert solve(puzzle(board, "TIOIISL", {"t_spin_lines": 3})).solution[-1]["clears"] == "T-spin triple"


@pytest.mark.parametrize(
    ("board", "queue", "goal"),
    [(["XXXXXXXXX."] * 3, "SZOTJLO", {"quads": 1}), (["XXXX......"] * 4, "SZOSZJ", {"perfect_clears": 1})],
)
def test_a_goal_that_the_shapes_rule_out_is_settled_at_the_first_piece(puzzle, board, queue, goal):
    game = puzzle(board, queue, goal)
    attempt = search.BeamSearch(game.level, playfields(game.world)[0].piece)
    assert [attempt.advance(), attempt.advance()] == [True, False]
    assert attempt.exhausted
    assert attempt.solution is None


def test_pruning_loses_no_solution(puzzle, monkeypatch):
    dice, solved = random.Random(2), 0
    goals = [{"perfect_clears": 1}, {"lines": 3}, {"t_spin_lines": 1}, {"combo": 1}]
    boards = [["XX..", "XX.."], ["X...", "XXX."], ["..X.", "X.XX"], []]
    for index in range(16):
        game = puzzle(boards[index // 4], dice.sample("OTJLI", 3), goals[index % 4], width=4, height=4)
        count = solve(game, count=True).count
        with monkeypatch.context() as patch:
            patch.setattr(search, "cells_lacking", lambda *_: 0)
            patch.setattr(search, "need_of", lambda goal, tally, supply: supply.pieces)
            assert solve(game, count=True).count == count
        solved += count > 0
    assert 4 < solved < 16


def one_move_at_a_time(kind, bits, start):
    """Every lock that single moves reach, found the slow and plain way."""
    seen, waiting = {(start, NO_TURN)}, [(start, NO_TURN)]
    for (turns, column, row), _ in waiting:
        slid = [(turns, column + dx, row + dy) for dx, dy in ((-1, 0), (1, 0), (0, 1))]
        moves = [(pose, NO_TURN) for pose in slid if kind.fits(bits, pose)]
        moves += [turned(kind, bits, (turns, column, row), quarters) for quarters in kind.quarters.values()]
        new = set(filter(None, moves)) - seen
        seen |= new
        waiting += new
    return {
        (kind.mask(pose), kind.spin(bits, pose, kick))
        for pose, kick in seen
        if not kind.room_below(bits, pose)
    }


@pytest.mark.parametrize("level", ["blocks/classic", "blocks/marathon", "blocks/pentominoes"])
def test_placements_are_exactly_those_that_single_moves_reach(play, level):
    dice = random.Random(level)
    for _ in range(3):
        field = playfields(
            play({"extends": level, "width": 7, "height": 7, "board": rubble(dice, 7, 6)}).world
        )[0]
        for kind in field.kinds.values():
            bits = field.pile.bits
            found = landings(kind, bits, kind.spawned(bits), every_spin=True)
            assert {landing[:2] for landing in found} == one_move_at_a_time(kind, bits, kind.spawned(bits))


def test_the_route_to_each_placement_works_in_the_real_game(blocks):
    game = blocks(width=7, height=7, board=rubble(random.Random(3), 7, 6), queue="T").game
    start, piece = game.snapshot(), playfields(game.world)[0].piece
    kind, bits, pose = piece.kind, piece.field.pile.bits, piece.pose
    found = landings(kind, bits, pose, every_spin=True)
    assert {landing.spin for landing in found} == {"", "mini", "full"}
    for landing in found:
        game.restore(start)
        for action in [*route(kind, bits, pose, NO_TURN, landing.mask, landing.spin), "hard_drop"]:
            game.tap(action)
        game.step()
        (locked,) = game.events_of(PieceLocked)
        assert (list(locked.cells), locked.spin) == (kind.cells(kind.pose_of(*landing[2:])), landing.spin)
