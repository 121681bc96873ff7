"""Counts tilings, with NumPy, a whole generation of partial tilings at a time.

The cells are visited in order. All that matters of a partial tiling is then which of the next few cells it
fills and what stock it has left: one number, its key. Those with equal keys merge and add up their counts.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from systems.builder.puzzle import TilingPuzzle

Numbers = NDArray[Any]

# A larger generation is split and its parts are finished in turn, which bounds memory and the time between
# looks at the clock. Python's own integers, for keys or counts beyond 64 bits, are far slower and larger.
_LARGEST_GENERATION = 1_000_000
_LARGEST_SLOW_GENERATION = 50_000


class _Keys:
    """A key has the cells ahead in its low bits, then a field for each stock that can run out."""

    def __init__(self, puzzle: TilingPuzzle) -> None:
        area = puzzle.target.bit_count()
        self.window = max((form.mask.bit_length() for form in puzzle.forms), default=1)
        self.cells = (1 << self.window) - 1
        self.start, self.bits = 0, self.window
        # For each group, the mask of its field, and one piece of it. Both are 0 without a limit.
        self.fields: list[tuple[int, int]] = []
        for size, count in zip(puzzle.sizes, puzzle.left_after(), strict=True):
            width = count.bit_length() if count < area // size else 0
            self.fields.append((((1 << width) - 1) << self.bits, 1 << self.bits if width else 0))
            self.start |= count << self.bits if width else 0
            self.bits += width


def count_tilings(puzzle: TilingPuzzle, in_time: Callable[[], bool]) -> int | None:
    """The number of distinct tilings, or None if `in_time` turns false first."""
    layout = _Keys(puzzle)
    total, end = 0, puzzle.target.bit_length()
    waiting = [
        (0, np.array([layout.start], np.uint64 if layout.bits <= 64 else object), np.ones(1, np.uint64))
    ]
    while waiting:
        if not in_time():
            return None
        bit, keys, counts = waiting.pop()
        slow = object in (keys.dtype, counts.dtype)
        if bit == end or not len(keys):
            total += sum(counts.tolist())
        elif len(keys) > (_LARGEST_SLOW_GENERATION if slow else _LARGEST_GENERATION):
            half = len(keys) // 2
            waiting += [(bit, keys[:half].copy(), counts[:half].copy()), (bit, keys[half:], counts[half:])]
        else:
            if puzzle.target >> bit & 1:
                keys, counts = _cover_cell(puzzle, layout, bit, keys, counts)
            ahead = keys & layout.cells
            waiting.append((bit + 1, keys ^ ahead | ahead >> 1, counts))
    return total


def _cover_cell(
    puzzle: TilingPuzzle, layout: _Keys, bit: int, keys: Numbers, counts: Numbers
) -> tuple[Numbers, Numbers]:
    """Keeps the partial tilings that fill this cell, and extends the others in every way that does."""
    if counts.dtype != object and int(counts.max()) * len(counts) * (len(puzzle.forms) + 1) >> 64:
        counts = counts.astype(object)
    room, stock = puzzle.target >> bit, puzzle.left_after()
    empty = keys & 1 == 0
    new_keys, new_counts = [keys[:0]], [counts[:0]]
    open_keys, open_counts = keys[empty], counts[empty]
    for group, (field, one) in enumerate(layout.fields):
        masks = [form.mask for form in puzzle.forms if form.group == group and form.mask & room == form.mask]
        if not masks or not stock[group]:
            continue
        able = np.flatnonzero(open_keys & field) if field else slice(None)
        spent, their_counts = open_keys[able] - one, open_counts[able]
        for mask in masks:
            fits = np.flatnonzero(spent & mask == 0)
            new_keys.append(spent[fits] | mask)
            new_counts.append(their_counts[fits])
    grown, grown_counts = np.concatenate(new_keys), np.concatenate(new_counts)
    if min(puzzle.sizes) > 1:
        hopeful = ~_walls_in_a_cell(grown, room, layout, puzzle.stride)
        grown, grown_counts = grown[hopeful], grown_counts[hopeful]
    return _merged(np.concatenate([keys[~empty], grown]), np.concatenate([counts[~empty], grown_counts]))


def _walls_in_a_cell(keys: Numbers, room: int, layout: _Keys, stride: int) -> NDArray[np.bool_]:
    """Which keys leave an isolated free cell. The window's last line is skipped: it has unseen neighbours."""
    free = (keys & layout.cells) ^ (room & layout.cells)
    near = free << 1 | free >> 1 | free << stride | free >> stride
    lonely: NDArray[np.bool_] = (free ^ free & near) & (layout.cells >> stride) != 0
    return lonely


def _merged(keys: Numbers, counts: Numbers) -> tuple[Numbers, Numbers]:
    if not len(keys):
        return keys, counts
    order = np.argsort(keys)
    keys = keys[order]
    firsts = np.flatnonzero(np.concatenate([[True], keys[1:] != keys[:-1]]))
    return keys[firsts], np.add.reduceat(counts[order], firsts)
