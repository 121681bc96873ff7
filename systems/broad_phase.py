"""Finds which upright boxes overlap, at a cost that grows with their number and not with its square."""

from typing import NamedTuple

import numpy as np

from systems.storage.table import Floats, Ints

Pairs = tuple[Ints, Ints]

# Up to this many pairs, comparing them all is quicker than building a grid.
_FEW_PAIRS = 12_000
# Of more than this many, it pays to drop at once those that are far from all of the other side.
_MANY_BOXES = 1000
# Cell numbers then fit 16 bits, which NumPy sorts in linear time.
_MOST_CELLS_A_SIDE = 255
# Boxes this many times the mean size are handled apart, so that one boss does not coarsen the grid.
_OUTSIZE = 3


class Boxes(NamedTuple):
    """Centres and half sizes."""

    x: Floats
    y: Floats
    across: Floats
    down: Floats

    def take(self, places: Ints) -> "Boxes":
        return Boxes(self.x[places], self.y[places], self.across[places], self.down[places])

    def hull(self) -> "Boxes":
        """One box round them all, with a pixel to spare for rounding."""
        left, right = (self.x - self.across).min(), (self.x + self.across).max()
        top, bottom = (self.y - self.down).min(), (self.y + self.down).max()
        return Boxes((left + right) / 2, (top + bottom) / 2, (right - left) / 2 + 1, (bottom - top) / 2 + 1)


def overlapping(boxes: Boxes, some: Ints, others: Ints) -> Pairs:
    """Each pair of one of `some` and one of `others`, both places in `boxes`, that overlap or touch."""
    if len(some) > len(others):
        second, first = overlapping(boxes, others, some)
        return first, second
    if not len(some):
        return some, some
    few = boxes.take(some)
    if len(others) > _MANY_BOXES:
        others = others.take(_near(few.hull(), boxes).take(others).nonzero()[0])
    many = boxes.take(others)
    if len(some) * len(others) <= _FEW_PAIRS or len(some) <= 2:
        first, second = _near(Boxes(*(array[:, None] for array in few)), many).nonzero()
        return some[first], others[second]
    size = np.maximum(many.across, many.down)
    largest, usual = float(size.max()), _OUTSIZE * float(size.sum()) / len(size)
    if largest > usual:
        outsize = size > usual
        return joined([overlapping(boxes, some, others[part]) for part in (outsize, ~outsize)])
    first, second = _sharing_cells(few, many, largest)
    near = _near(few.take(first), many.take(second)).nonzero()[0]
    return some[first[near]], others[second[near]]


def joined(pairs: list[Pairs]) -> Pairs:
    return np.concatenate([first for first, _ in pairs]), np.concatenate([second for _, second in pairs])


def _near(a: Boxes, b: Boxes) -> np.ndarray[tuple[int, ...], np.dtype[np.bool_]]:
    return (np.abs(a.x - b.x) <= a.across + b.across) & (np.abs(a.y - b.y) <= a.down + b.down)


def _sharing_cells(few: Boxes, many: Boxes, margin: float) -> Pairs:
    """Sorts the many into a grid by centre, and pairs each of the few with those in the cells it reaches."""
    left, top = many.x.min(), many.y.min()
    width, height = many.x.max() - left, many.y.max() - top
    cell = max(margin, (width * height / len(many.x)) ** 0.5, max(width, height) / _MOST_CELLS_A_SIDE, 1e-6)
    columns, rows = int(width / cell) + 1, int(height / cell) + 1
    numbers = ((many.y - top) / cell).astype(np.uint16) * columns + ((many.x - left) / cell).astype(np.uint16)
    by_cell = numbers.argsort(kind="stable")
    starts = np.bincount(numbers + 1, minlength=columns * rows + 1).cumsum()

    def span(centres: Floats, reach: Floats, count: int) -> tuple[Ints, Ints]:
        reach = reach + margin
        ends = np.array([(centres - reach) / cell, (centres + reach) / cell + 1])
        first, end = np.minimum(np.maximum(ends, 0), count).astype(np.int64)
        return first, end

    first_column, end_column = span(few.x - left, few.across, columns)
    owner, row = ranges(*span(few.y - top, few.down, rows))
    # Within one row of the grid, neighbouring cells are neighbours in the sorted order too.
    run, place = ranges(
        starts[row * columns + first_column[owner]], starts[row * columns + end_column[owner]]
    )
    return owner[run], by_cell[place]


def ranges(starts: Ints, ends: Ints) -> Pairs:
    """Every number in each range, beside the place of the range that it is from."""
    lengths = ends - starts
    source = np.arange(len(starts)).repeat(lengths)
    return source, np.arange(len(source)) + (ends - lengths.cumsum()).take(source)
