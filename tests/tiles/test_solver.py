"""The solver, held against a plain search over whole orders and single pixels."""

import json
from collections import Counter

import pytest

from components.tiles.table import Patch
from game.modes.tiles.generator import GRADES, generate
from systems.core.rng import Rng
from systems.tiles.puzzle import StackPuzzle
from systems.tiles.search import FewestMoves

SIDE = 5
PIXELS = [(x, y) for x in range(SIDE) for y in range(SIDE)]
TOOLS = ("raise", "lower", "remove", "remove_all")


def covering(patches):
    return {
        (x, y): {n for n, p in enumerate(patches) if 0 <= x - p.x < p.width and 0 <= y - p.y < p.height}
        for x, y in PIXELS
    }


def after_click(order, tool, here):
    under = [tile for tile in order if tile in here]
    gone = under if tool == "remove_all" else under[-1:]
    rest = [tile for tile in order if tile not in gone]
    return tuple({"raise": rest + gone, "lower": gone + rest}.get(tool, rest))


def look(patches, places, order):
    return [next((patches[tile].color for tile in reversed(order) if tile in here), None) for here in places]


def fewest_by_brute_force(patches, target, tools):
    places = {frozenset(here) for here in covering(patches).values()}
    goal, layer, moves = look(patches, places, target), {tuple(range(len(patches)))}, 0
    seen = set(layer)
    while layer:
        if any(look(patches, places, order) == goal for order in layer):
            return moves
        layer = {
            after_click(order, tool, here) for order in layer for tool in tools for here in places
        } - seen
        seen |= layer
        moves += 1
    return None


def random_puzzle(dice):
    patches = []
    for _ in range(4 + dice.below(3)):
        width, height = 1 + dice.below(SIDE), 1 + dice.below(SIDE)
        x, y = dice.below(SIDE - width + 1), dice.below(SIDE - height + 1)
        patches.append(Patch(x, y, width, height, dice.choice("abcd")))
    target = dice.shuffled(range(len(patches)))[dice.choice((0, 0, 1, 2, 3)) :]
    return patches, target, dice.shuffled(TOOLS)[: 1 + dice.below(4)]


def solved(patches, target, tools):
    search = FewestMoves(StackPuzzle(patches, target), tools, range(len(patches)))
    assert search.work_until(10_000_000)
    return search


def test_it_finds_the_fewest_moves_or_that_there_are_none(puzzles=250):
    answers = Counter()
    for seed in range(puzzles):
        patches, target, tools = random_puzzle(Rng(seed))
        solution, fewest = (
            solved(patches, target, tools).solution,
            fewest_by_brute_force(patches, target, tools),
        )
        assert (solution and len(solution.clicks)) == fewest, f"seed {seed}"
        answers[fewest] += 1
        order, cover = range(len(patches)), covering(patches)
        for click in solution.clicks if solution else ():
            order = after_click(order, click.tool, cover[click.x, click.y])
        assert not solution or look(patches, cover.values(), order) == look(patches, cover.values(), target)
    assert {None, 0, 1, 2, 3, 4} <= set(answers)


def test_it_counts_the_shortest_solutions():
    # Three separate pairs, each turned over by raising one tile or lowering the other, in any order.
    patches = [Patch(10 * pair + side, 0, 2, 1, "ab"[side]) for pair in range(3) for side in (0, 1)]
    assert solved(patches, [5, 4, 3, 2, 1, 0], ("raise", "lower")).solution.ways == 2**3 * 6


def test_a_search_in_small_steps_is_the_same_search():
    patches, target, _ = generate("medium", ("raise", "lower"), Rng(1))
    whole, stepped = (FewestMoves(StackPuzzle(patches, target), TOOLS, range(len(patches))) for _ in range(2))
    assert not whole.work_until(900)
    for total in range(0, 901, 9):
        stepped.work_until(total)
    assert whole.work == stepped.work


@pytest.mark.parametrize(("difficulty", "grade"), GRADES)
def test_generated_puzzles_come_from_the_seed_and_meet_their_grade(play, difficulty, grade):
    states = [play(f"tiles/endless-{difficulty}", seed).state() for seed in (1, 2, 3, 1)]
    assert states[0] == states[3]
    assert len({json.dumps(state["target"]) for state in states}) == 3
    assert all(
        state["par"] - grade.par in (0, 1) and len(state["tiles"]) == 2 * grade.pairs + 1 for state in states
    )


@pytest.mark.parametrize("tools", [("raise",), ("lower",), TOOLS])
def test_a_generated_puzzle_has_the_par_that_it_states(tools):
    for seed in range(3):
        patches, target, par = generate("easy", tools, Rng(seed))
        assert len(solved(patches, target, tools).solution.clicks) == par > 0
