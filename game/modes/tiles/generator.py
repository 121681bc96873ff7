"""Draws puzzles from a seed: a symmetrical ornament, dealt in an order whose par the solver has proved."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from components.tiles.table import Patch, Tool
from systems.dice import Dice
from systems.tiles.puzzle import Puzzle, topmost
from systems.tiles.search import FewestMoves

_CELLS, _CELL_SIZE = 20, 20
_PALETTES = (
    ("#26547c", "#ef476f", "#ffd166", "#06d6a0", "#fcf6ec", "#8367c7"),
    ("#264653", "#2a9d8f", "#e9c46a", "#f4a261", "#d1495b", "#f6f1e7"),
    ("#3d348b", "#7678ed", "#f7b801", "#f35b04", "#b8f2e6", "#e86aa6"),
    ("#1d4e89", "#00b2ca", "#7dcfb6", "#fbe7c6", "#f79256", "#b23a48"),
)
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
    for _ in count():
        picture = _ornament(grade.pairs, dice)
        goal = range(len(picture))
        puzzle = Puzzle(picture, goal)
        every_tile_shows = len({topmost(region.tiles, goal) for region in puzzle.regions}) == len(picture)
        if every_tile_shows:
            for _ in range(_DEALS_OF_ONE_PICTURE):
                yield picture, puzzle, dice.shuffled(goal)


def _ornament(pairs: int, dice: Dice) -> list[Patch]:
    """A square in the middle and pairs that overlap it, the larger below. Each pair has its own colour."""
    colors = dice.shuffled(dice.choice(_PALETTES))
    half = 4 + dice.below(4)
    layers = [[_patch(_CELLS // 2 - half, _CELLS // 2 - half, 2 * half, 2 * half, colors[0])]]
    for color in colors[1 : pairs + 1]:
        layers.append(_pair(color, dice))
    layers.sort(key=lambda layer: -layer[0].width * layer[0].height)
    return [patch for layer in layers for patch in layer]


def _pair(color: str, dice: Dice) -> list[Patch]:
    """Two tiles that together look the same in a mirror, and upside down."""
    length, thickness = 2 * (3 + dice.below(8)), 2 + dice.below(4)
    along, across = (_CELLS - length) // 2, 2 + dice.below(_CELLS // 2 - thickness - 2)
    far = _CELLS - across - thickness
    match dice.below(3):
        case 0:
            boxes = [(along, y, length, thickness) for y in (across, far)]
        case 1:
            boxes = [(x, along, thickness, length) for x in (across, far)]
        case _:
            thickness = min(2 * (thickness - 1), length - 2)
            middle = (_CELLS - thickness) // 2
            boxes = [(along, middle, length, thickness), (middle, along, thickness, length)]
    return [_patch(*box, color) for box in boxes]


def _patch(column: int, row: int, columns: int, rows: int, color: str) -> Patch:
    return Patch(column * _CELL_SIZE, row * _CELL_SIZE, columns * _CELL_SIZE, rows * _CELL_SIZE, color)
