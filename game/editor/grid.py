"""Shapes on a grid, and changes to rows of characters. Cells are (column, row) from the top left."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

Cell = tuple[int, int]
Rows = Sequence[str]


class Box(NamedTuple):
    """A rectangle of cells."""

    column: int
    row: int
    columns: int
    rows: int

    @staticmethod
    def between(start: Cell, end: Cell) -> Box:
        (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))
        return Box(left, top, right - left + 1, bottom - top + 1)

    def contains(self, column: int, row: int) -> bool:
        return 0 <= column - self.column < self.columns and 0 <= row - self.row < self.rows

    def moved(self, across: int, down: int) -> Box:
        return self._replace(column=self.column + across, row=self.row + down)

    def cells(self) -> Iterator[Cell]:
        return product(range(self.column, self.column + self.columns), range(self.row, self.row + self.rows))

    def outline(self) -> Iterator[Cell]:
        right, bottom = self.column + self.columns - 1, self.row + self.rows - 1
        yield from product(range(self.column, right + 1), (self.row, bottom))
        yield from product((self.column, right), range(self.row, bottom + 1))


def bounds(rows: Rows) -> Box:
    return Box(0, 0, len(rows[0]) if rows else 0, len(rows))


def line(start: Cell, end: Cell) -> list[Cell]:
    across, down = end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(down), 1)
    return [
        (start[0] + round(across * n / steps), start[1] + round(down * n / steps)) for n in range(steps + 1)
    ]


def flooded(rows: Rows, start: Cell, character: str) -> list[str]:
    """Fills the cells like `start` that join it by their sides, a run at a time."""
    result, old, seeds = list(rows), rows[start[1]][start[0]], [start]
    while seeds and old != character:
        column, row = seeds.pop()
        text = result[row]
        if text[column] != old:
            continue
        left, right = len(text[:column].rstrip(old)), len(text) - len(text[column:].lstrip(old))
        result[row] = text[:left] + character * (right - left) + text[right:]
        for near in (row - 1, row + 1):
            at = result[near].find(old, left, right) if 0 <= near < len(result) else -1
            while at >= 0:
                seeds.append((at, near))
                at = result[near].find(old, len(text) - len(result[near][at:].lstrip(old)), right)
    return result


def painted(rows: Rows, cells: Iterable[Cell], character: str) -> list[str]:
    """Cells outside the rows are left out."""
    changed: dict[int, list[str]] = {}
    for column, row in cells:
        if 0 <= row < len(rows) and 0 <= column < len(rows[row]):
            if row not in changed:
                changed[row] = list(rows[row])
            changed[row][column] = character
    return ["".join(changed[index]) if index in changed else text for index, text in enumerate(rows)]


def stamped(rows: Rows, stamp: Rows, at: Cell) -> list[str]:
    """`stamp` laid over the rows with its top left at `at`, and cut off at their edges."""
    result, left = list(rows), max(at[0], 0)
    for row, piece in enumerate(stamp, at[1]):
        if 0 <= row < len(rows):
            shown = piece[left - at[0] :]
            result[row] = (rows[row][:left] + shown + rows[row][left + len(shown) :])[: len(rows[row])]
    return result


def cropped(rows: Rows, box: Box, empty: str) -> list[str]:
    """What lies in `box`, with `empty` wherever it reaches past the rows."""
    return stamped([empty * box.columns] * box.rows, rows, (-box.column, -box.row))
