"""The shipped puzzles, and what a designer is told about their own."""

from functools import cache
from itertools import groupby, pairwise

import pytest

from game import LevelError, load_level
from game.level import catalogue
from systems.tiles.hints import THINKING_TICKS
from systems.tiles.puzzle import StackPuzzle, members
from systems.tiles.search import WORK_PER_TICK, FewestMoves
from tests.tiles.test_solver import after_click

NAMES = [listing.id for listing in catalogue("tiles")]


@cache
def puzzles():
    return [level for level in map(load_level, NAMES) if level.target is not None]


def search_of(level, tools):
    return FewestMoves(StackPuzzle(level.patches(), level.target_order()), tools, range(len(level.tiles)))


def test_every_par_is_the_solvers_and_a_hint_has_time_to_spare():
    assert len(puzzles()) >= 15
    for level in puzzles():
        search = search_of(level, level.tools)
        assert search.work_until(THINKING_TICKS * WORK_PER_TICK // 4), level.id
        assert (len(search.solution.clicks), level.warnings) == (level.par, ()), level.id


def test_par_rises_within_each_group():
    for _, levels in groupby(puzzles(), lambda level: level.group):
        assert all(first.par < second.par for first, second in pairwise(levels))


def test_tools_come_in_one_at_a_time_and_each_is_needed_at_once():
    known = set()
    for level in puzzles():
        new = set(level.tools) - known
        assert len(new) <= 1, level.id
        known |= new
        if new - {"highlight"}:
            search = search_of(level, tuple(set(level.tools) - new))
            assert search.work_until(100_000) and search.solution is None, level.id
    assert len(known) == 5


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"target": ["lawn", "pnod"]}, 'no tile named "pnod". Did you mean "pond"?'),
        ({"target": ["lawn", "lawn"]}, '"lawn" is here twice'),
        ({"target": ["lawn", "pond"]}, "look like this already"),
        ({"tiles": [{}, {}]}, 'Give each tile a "name"'),
        ({"tiles": [{"name": "dot"}] * 2}, '"dot" is here twice'),
        ({"tiles": []}, 'A puzzle has 1 to 24 "tiles", not 0'),
        ({"tiles": [{}] * 25}, "not 25"),
        ({"tiles": [{"color": f"#0000{blue}"} for blue in range(10, 23)]}, "at most 12 colours, not 13"),
        ({"random_tiles": 3}, '"random_tiles" would do nothing'),
        ({"generate": "easy"}, '"tiles" would do nothing'),
        ({"target": None, "par": 2}, '"par" would do nothing'),
        ({"target": None, "sides": [9, 3]}, "write [3, 9]"),
        ({"target": None, "random_tiles": 100_000}, "100,000"),
        (
            {"target": None, "tiles": None, "generate": "easy", "tools": ["remove"]},
            'needs "raise" or "lower"',
        ),
        ({"tools": ["raise", "raise"]}, '"raise" is here twice'),
        ({"goal": {"any": [{"score": 5}]}}, "keeps no score"),
    ],
)
def test_a_fault_says_what_to_change(pond, change, words):
    with pytest.raises(LevelError) as error:
        load_level(pond | change)
    assert words in str(error.value)


@pytest.mark.parametrize(
    ("change", "words"),
    [({"par": 3}, "has 2 moves, not 3"), ({"tools": ["raise"]}, "No series of moves")],
)
def test_a_wrong_par_or_an_impossible_picture_is_a_warning(pond, change, words):
    [warning] = load_level(pond | change).warnings
    assert words in str(warning)


def greedy_moves(level):
    """How long a player takes who always makes the move that leaves least wrong; None if they get stuck."""
    puzzle = StackPuzzle(level.patches(), level.target_order())
    places = [set(members(region.tiles)) for region in puzzle.regions]
    tools, order = [tool for tool in level.tools if tool != "highlight"], tuple(range(len(level.tiles)))

    def wrong_area(order):
        return sum((r - x) * (b - y) for region in puzzle.wrong_regions(order) for x, y, r, b in region.boxes)

    for moves in range(1, level.par + 1):
        choices = {after_click(order, tool, here) for tool in tools for here in places} - {order}
        order = min(sorted(choices), key=wrong_area)
        if not wrong_area(order):
            return moves
    return None


def test_greed_makes_par_in_the_first_puzzle_and_in_none_of_the_last_group():
    assert greedy_moves(puzzles()[0]) == puzzles()[0].par
    assert [greedy_moves(level) for level in puzzles() if level.group == puzzles()[-1].group] == [None] * 4
