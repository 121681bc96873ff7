"""Finds which upright boxes overlap, using a grid, so that the cost is O(n), not O(n²)."""

from typing import NamedTuple

import numpy as np

from systems.core.storage.table import Floats, Ints, Mask
from systems.geometry.vectors import greatest, least

Pairs = tuple[Ints, Ints]

# Up to this many pairs, comparing them all is quicker than building a grid.
_FEW_PAIRS = 12_000
# Of more than this many, it pays to drop at once those that are far from all of the other side.
_MANY_BOXES = 1000
# With its border, cell numbers then fit 16 bits, which NumPy sorts in linear time.
_MOST_CELLS_A_SIDE = 250
_MOST_CELLS_A_BOX = 8
# Boxes this many times the mean size are handled apart, so that one boss does not coarsen the grid.
_OUTSIZE = 3
# A search that is thinned tries this many pairs, or this many for each box if that is more.
MOST_PAIRS = 250_000
_MOST_PAIRS_A_BOX = 16
# A margin for rounding errors, in pixels.
_SPARE = 1e-3


class Boxes(NamedTuple):
    """Centres and half sizes."""

    x: Floats
    y: Floats
    across: Floats
    down: Floats

    def take(self, places: Ints) -> "Boxes":
        return Boxes(self.x[places], self.y[places], self.across[places], self.down[places])


def overlapping(boxes: Boxes, some: Ints, others: Ints, *, thinned: bool = False) -> Pairs:
    """Each pair of one of `some` and one of `others`, both places in `boxes`, that overlap or touch.

    Args:
        thinned: Whether a pile of boxes gives only a sample of its pairs, in proportion to the boxes.
    """
    if len(some) > len(others):
        second, first = overlapping(boxes, others, some, thinned=thinned)
        return first, second
    if not len(some):
        return some, some
    few = boxes.take(some)
    if len(others) > _MANY_BOXES:
        others = others.compress(_within_reach(boxes, few).take(others))
    first, second = _pairs(few, boxes.take(others), thinned)
    return some[first], others[second]


def joined(pairs: list[Pairs]) -> Pairs:
    if len(pairs) == 1:
        return pairs[0]
    if not pairs:
        return np.empty(0, np.int64), np.empty(0, np.int64)
    return np.concatenate([first for first, _ in pairs]), np.concatenate([second for _, second in pairs])


def ranges(starts: Ints, ends: Ints) -> Pairs:
    """Expands the ranges into two arrays: each number's range index, and the number."""
    lengths = ends - starts
    source = np.arange(len(starts)).repeat(lengths)
    return source, np.arange(len(source)) + (ends - lengths.cumsum()).take(source)


def _within_reach(boxes: Boxes, few: Boxes) -> Mask:
    """Rules out the boxes that lie far to one side of all of the few."""
    across, down = 2 * greatest(boxes.across) + _SPARE, 2 * greatest(boxes.down) + _SPARE
    within = boxes.x >= least(few.x) - across
    within &= boxes.x <= greatest(few.x) + across
    within &= boxes.y >= least(few.y) - down
    within &= boxes.y <= greatest(few.y) + down
    return within


def _pairs(a: Boxes, b: Boxes, thinned: bool) -> Pairs:
    if len(a.x) > len(b.x):
        second, first = _pairs(b, a, thinned)
        return first, second
    if len(a.x) * len(b.x) <= _FEW_PAIRS or len(a.x) <= 2:
        first, second = _near(Boxes(*(array[:, None] for array in a)), b).nonzero()
        return first, second
    reach = _SPARE
    for side in (a, b):
        size = np.maximum(side.across, side.down)
        largest, usual = greatest(size), _OUTSIZE * float(np.add.reduce(size)) / len(size)
        if largest > usual:
            parts = (size > usual).nonzero()[0], (size <= usual).nonzero()[0]
            return joined([_pairs_of_part(a, b, part, thinned, of_first=side is a) for part in parts])
        reach += largest
    first, second = _in_neighbouring_cells(a, b, reach, thinned)
    near = _near(a.take(first), b.take(second)).nonzero()[0]
    return first[near], second[near]


def _pairs_of_part(a: Boxes, b: Boxes, part: Ints, thinned: bool, *, of_first: bool) -> Pairs:
    first, second = _pairs(a.take(part), b, thinned) if of_first else _pairs(a, b.take(part), thinned)
    return (part[first], second) if of_first else (first, part[second])


def _near(a: Boxes, b: Boxes) -> Mask:
    return (np.abs(a.x - b.x) <= a.across + b.across) & (np.abs(a.y - b.y) <= a.down + b.down)


def _in_neighbouring_cells(few: Boxes, many: Boxes, reach: float, thinned: bool) -> Pairs:
    """Sorts the many into a grid by centre, and pairs each of the few with those in the nine cells by it."""
    x, y = np.concatenate((few.x, many.x)), np.concatenate((few.y, many.y))
    left, top = least(x), least(y)
    width, height = greatest(x) - left, greatest(y) - top
    finest = (width * height / (_MOST_CELLS_A_BOX * len(many.x))) ** 0.5
    cell = max(reach, finest, max(width, height) / _MOST_CELLS_A_SIDE)
    columns, rows = int(width / cell) + 3, int(height / cell) + 3
    cells = ((y - top) / cell).astype(np.uint16) * columns + ((x - left) / cell).astype(np.uint16)
    # `many` is offset by a row and a column, so a cell of `few` is the top left of its nine neighbours.
    corners, filed = cells[: len(few.x)], cells[len(few.x) :]
    starts = np.bincount(filed + (columns + 2), minlength=columns * rows + 1).cumsum()
    # Within one row of the grid, neighbouring cells are neighbours in the sorted order too.
    runs = np.add.outer((0, columns, 2 * columns), corners).ravel()
    first, end = starts.take(runs), starts[3:].take(runs)
    filled = (first < end).nonzero()[0]
    first, end = first[filled], end[filled]
    most = max(MOST_PAIRS, _MOST_PAIRS_A_BOX * len(x))
    if thinned and int(np.add.reduce(end - first)) > most:
        run, place = _sampled(first, end, most)
    else:
        run, place = ranges(first, end)
    return (filled % len(corners))[run], filed.argsort(kind="stable")[place]


def _sampled(starts: Ints, ends: Ints, most: int) -> Pairs:
    """Like `ranges`, with the longest cut down until there are about `most` numbers in all.

    Each range begins where the one before left off, and wraps round, so that a pile is covered evenly.
    """
    sizes = ends - starts
    ordered = np.sort(sizes)
    totals = ordered.cumsum() + ordered * np.arange(len(sizes) - 1, -1, -1)
    whole = int(totals.searchsorted(most))
    longest = max((most - int(ordered[:whole].sum())) // (len(sizes) - whole), 1)
    run, _ = ranges(starts, starts + np.minimum(sizes, longest))
    return run, starts[run] + np.arange(len(run)) % sizes[run]
