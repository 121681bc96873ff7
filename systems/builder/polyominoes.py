"""Shapes made of cells, and the ways that a player can lay them down."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from components import Shape
from components.builder.pieces import Cells

# A level may turn by any angle. A quarter turn that takes more right clicks than this is out of reach.
_MOST_CLICKS = 360


@dataclass(frozen=True, slots=True)
class PiecePose:
    """A piece after a flip, or none, and some right clicks. `cells` keep their order, from (0, 0)."""

    cells: Cells
    flipped: bool
    clicks: int


def cells_of(rows: Sequence[str]) -> Cells:
    return tuple((x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "X")


def rows_of(cells: Iterable[tuple[int, int]]) -> tuple[str, ...]:
    filled = normalized(cells)
    width, height = size_of(filled)
    rows = [["."] * width for _ in range(height)]
    for x, y in filled:
        rows[y][x] = "X"
    return tuple("".join(row) for row in rows)


def in_reading_order(cells: Iterable[tuple[int, int]]) -> Cells:
    return tuple(sorted(cells, key=lambda cell: (cell[1], cell[0])))


def normalized(cells: Iterable[tuple[int, int]]) -> Cells:
    """The cells moved to the origin and sorted, so that equal outlines compare equal."""
    ordered = in_reading_order(cells)
    left, top = min(x for x, _ in ordered), ordered[0][1]
    return tuple((x - left, y - top) for x, y in ordered)


def size_of(cells: Cells) -> tuple[int, int]:
    """The columns and rows of cells that start at 0."""
    return max(x for x, _ in cells) + 1, max(y for _, y in cells) + 1


def neighbours(x: int, y: int) -> Cells:
    return (x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)


def is_connected(cells: Cells) -> bool:
    unreached, edge = set(cells[1:]), [cells[0]]
    while edge:
        reached = unreached.intersection(neighbours(*edge.pop()))
        unreached -= reached
        edge += reached
    return not unreached


def shape_of(cells: Cells, mino_size: float, flipped: bool = False) -> Shape:
    """A polyomino about the centre of its bounds."""
    width, height = size_of(cells)
    across = -mino_size if flipped else mino_size
    minos = tuple(
        ((x - (width - 1) / 2) * across + 0.0, (y - (height - 1) / 2) * mino_size) for x, y in cells
    )
    return Shape.polyomino(minos, mino_size)


@lru_cache(maxsize=256)
def poses(cells: Cells, turn_degrees: float, flip: bool) -> tuple[PiecePose, ...]:
    """The fewest flips and clicks for each outline that the piece can have on a grid."""
    found: dict[Cells, PiecePose] = {}
    first_x, first_y = cells[0]
    for flipped in (False, True)[: 1 + flip]:
        for quarters, clicks in _quarter_turns(turn_degrees).items():
            turned = [(first_x - x if flipped else x - first_x, y - first_y) for x, y in cells]
            for _ in range(quarters):
                turned = [(y, -x) for x, y in turned]
            found.setdefault(normalized(turned), PiecePose(tuple(turned), flipped, clicks))
    return tuple(found.values())


def _quarter_turns(turn_degrees: float) -> dict[int, int]:
    """The fewest right clicks that make each number of quarter turns."""
    fewest: dict[int, int] = {}
    for clicks in range(_MOST_CLICKS + 1):
        quarters = clicks * turn_degrees / 90
        if abs(quarters - round(quarters)) < 1e-6:
            fewest.setdefault(round(quarters) % 4, clicks)
    return fewest


def can_add_up_to(total: int, stock: Iterable[tuple[int, int | None]]) -> bool:
    """Whether a choice from the stock, given as (size, how many or None), has exactly this total size."""
    sums, within = 1, (2 << total) - 1
    for size, count in stock:
        left, batch = total // size if count is None else min(count, total // size), 1
        # Batches of 1, 2, 4, ... and the rest add up to every number of copies.
        while left:
            batch = min(batch, left)
            sums |= (sums << size * batch) & within
            left, batch = left - batch, batch * 2
    return bool(sums >> total)
