"""Draws puzzles from a seed: a symmetrical ornament, dealt in an order whose par the solver has proved."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from components.tiles.table import Patch, Tool
from systems.dice import Dice
from systems.tiles.puzzle import Puzzle, topmost
from systems.tiles.search import FewestMoves

# A name, then a column, a row, a width and a height in cells.
_Bar = tuple[str, int, int, int, int]

_MIDDLE, _CELL_SIZE = 10, 20
_COLORS = ("red", "yellow", "green", "blue", "purple", "ivory")
_DEALS_OF_ONE_PICTURE = 8
# In the solver's units of work. After the second, the deal that came nearest to the grade will do.
_WORK_FOR_A_DEAL, _WORK_FOR_ALL = 60_000, 500_000


class Grade(NamedTuple):
    # Each pair is a tile and its mirror image; one more tile lies in the middle.
    pairs: int
    par: int
    # Moves beyond those that the tiles plainly out of place call for.
    detours: int


GRADES = (("easy", Grade(2, 3, 0)), ("medium", Grade(3, 5, 2)), ("hard", Grade(4, 7, 3)))


class Deal(NamedTuple):
    patches: list[Patch]
    target: list[int]
    par: int


def generate(difficulty: str, tools: Sequence[Tool], dice: Dice) -> Deal:
    grade = dict(GRADES)[difficulty]
    best: tuple[int, Deal] | None = None
    work = 0
    for picture, puzzle, order in _deals(grade, dice):
        search = FewestMoves(puzzle, tools, order)
        search.work_until(_WORK_FOR_A_DEAL)
        work += search.work + 300
        if search.solution and (par := len(search.solution.clicks)):
            detours = par - (search.first_estimate or 0)
            miss = 2 * abs(par - grade.par) + max(0, grade.detours - detours)
            if best is None or miss < best[0]:
                target = [order.index(tile) for tile in range(len(picture))]
                best = miss, Deal([picture[tile] for tile in order], target, par)
        if best and (best[0] == 0 or work > _WORK_FOR_ALL):
            return best[1]
    raise AssertionError("The deals never end.")


def _deals(grade: Grade, dice: Dice) -> Iterator[tuple[list[Patch], Puzzle, list[int]]]:
    while True:
        picture = _ornament(grade.pairs, dice)
        goal = range(len(picture))
        puzzle = Puzzle(picture, goal)
        every_tile_shows = len({topmost(region.tiles, goal) for region in puzzle.regions}) == len(picture)
        if every_tile_shows:
            for _ in range(_DEALS_OF_ONE_PICTURE):
                yield picture, puzzle, dice.shuffled(goal)


def _ornament(pairs: int, dice: Dice) -> list[Patch]:
    """A square in the middle and pairs that overlap it, the larger below. Each pair has its own colour."""
    half = 3 + dice.below(6)
    layers = [[("square", _MIDDLE - half, _MIDDLE - half, 2 * half, 2 * half)]]
    while len(layers) <= pairs:
        layers += dice.choice((_frame, _corners, _cross))(dice)
    layers = sorted(layers[: pairs + 1], key=lambda layer: -layer[0][3] * layer[0][4])
    return [
        Patch(x * _CELL_SIZE, y * _CELL_SIZE, width * _CELL_SIZE, height * _CELL_SIZE, color, name)
        for layer, color in zip(layers, dice.shuffled(_COLORS), strict=False)
        for name, x, y, width, height in layer
    ]


def _frame(dice: Dice) -> list[list[_Bar]]:
    half, thickness = 5 + dice.below(6), 2 + dice.below(3)
    near = 2 + dice.below(_MIDDLE - thickness - 3)
    start, far = _MIDDLE - half, 2 * _MIDDLE - near - thickness
    return [
        [("top bar", start, near, 2 * half, thickness), ("low bar", start, far, 2 * half, thickness)],
        [("left bar", near, start, thickness, 2 * half), ("right bar", far, start, thickness, 2 * half)],
    ]


def _corners(dice: Dice) -> list[list[_Bar]]:
    side = 5 + dice.below(4)
    near = dice.below(_MIDDLE - side)
    far = 2 * _MIDDLE - near - side
    return [
        [("top left", near, near, side, side), ("low right", far, far, side, side)],
        [("top right", far, near, side, side), ("low left", near, far, side, side)],
    ]


def _cross(dice: Dice) -> list[list[_Bar]]:
    long, short = 6 + dice.below(5), 1 + dice.below(4)
    start, side = _MIDDLE - long, _MIDDLE - short
    return [[("beam", start, side, 2 * long, 2 * short), ("post", side, start, 2 * short, 2 * long)]]
