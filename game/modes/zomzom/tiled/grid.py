"""The part of a map that becomes the arena, and its scale."""

import math
from dataclasses import dataclass
from itertools import product

from game.modes.zomzom.tiled.geometry import Box

Cell = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Grid:
    """Takes boxes in the map's pixels, and gives the level's cells and pixels."""

    first_column: int
    first_row: int
    columns: int
    rows: int
    tile_width: int
    tile_height: int
    cell_size: float

    @property
    def arena(self) -> Box:
        return Box(0, 0, self.columns * self.cell_size, self.rows * self.cell_size)

    def tile_box(self, cell: Cell) -> Box:
        x, y = (cell[0] + self.first_column) * self.tile_width, (cell[1] + self.first_row) * self.tile_height
        return Box(x, y, x + self.tile_width, y + self.tile_height)

    def in_level(self, box: Box) -> Box:
        return Box(*(side * self.cell_size for side in self._in_cells(box)))

    def touched(self, box: Box) -> list[Cell]:
        left, top, right, bottom = self._in_cells(box)
        return self._cells(math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom))

    def covered(self, box: Box) -> list[Cell]:
        """The cells whose centres are in a box. One that misses every centre has the cell of its own."""
        box = self._in_cells(box)
        left, top, right, bottom = (math.ceil(side - 0.5) for side in box)
        x, y = map(math.floor, box.centre)
        return self._cells(min(left, x), min(top, y), max(right, x + 1), max(bottom, y + 1))

    def _in_cells(self, box: Box) -> Box:
        width, height = self.tile_width, self.tile_height
        cells = Box(box.left / width, box.top / height, box.right / width, box.bottom / height)
        return cells.moved(-self.first_column, -self.first_row)

    def _cells(self, left: int, top: int, right: int, bottom: int) -> list[Cell]:
        columns = range(max(left, 0), min(right, self.columns))
        return list(product(columns, range(max(top, 0), min(bottom, self.rows))))
