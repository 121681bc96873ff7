"""The building ground now: which cells are free or enclosed, and which lines are nearly full."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from components import Position, Shape
from components.arena.combat import Solid
from components.siege.play import Core
from components.well.well import Square, Well
from systems.arena.navigation.walls import walls_of
from systems.builder.polyominoes import neighbours
from systems.core.storage.memo import read_only
from systems.core.world import World
from systems.geometry.shapes import part_at
from systems.siege.castles import castle_of, castles
from systems.well.pile import pile_of

# A cell is taken by anything solid that comes this near its centre, as a share of its side.
_REACH = 0.45


class WallLine(NamedTuple):
    """A row or a column that nothing but walls stands in, and the cells that it lacks."""

    cells: tuple[Square, ...]
    missing: tuple[Square, ...]


class Survey:
    """Get it with `survey_of`. Its sets are for look-ups only: iterate over `cells`, whose order is fixed."""

    def __init__(self, world: World, castle: int = 0) -> None:
        self.entity, (self.well,) = world.query(Well)[castle]
        well = self.well
        self.cells = [(column, row) for row in range(well.height) for column in range(well.width)]
        x, y = np.array([well.centre_of(*cell) for cell in self.cells]).T
        covered = walls_of(world).cover(x, y, well.cell_size * _REACH).tolist()
        self.walls = frozenset(cell for cell, _ in pile_of(world, self.entity).minos())
        self.free = frozenset(cell for cell, taken in zip(self.cells, covered, strict=True) if not taken)
        self.cores = frozenset(
            cell
            for _, (_, position, shape) in world.query(Core, Position, Shape)
            for cell in self.cells
            if cell not in self.free and part_at(position, shape, *well.centre_of(*cell))
        )
        inside = enclosed_cells(well, self.free | self.cores)
        self.enclosed = inside - self.cores
        self.sealed = bool(self.cores) and self.cores <= inside
        self.lines = [
            WallLine(cells, tuple(cell for cell in cells if cell in self.free))
            for cells in _rows_and_columns(well)
            if all(cell in self.free or cell in self.walls for cell in cells)
        ]

    def fits(self, cells: Iterable[Square]) -> bool:
        return self.free.issuperset(cells)

    def completed_by(self, cells: Iterable[Square]) -> list[WallLine]:
        filled = set(cells)
        return [line for line in self.lines if filled.issuperset(line.missing)]

    def enclosed_after(self, cells: Iterable[Square]) -> frozenset[Square]:
        """What a piece on these cells would leave enclosed, once the lines that it fills have gone."""
        filled = set(cells)
        gone = {cell for line in self.completed_by(filled) for cell in line.cells}
        return enclosed_cells(self.well, (self.free - filled) | gone | self.cores) - self.cores


def survey_of(world: World, seat: int = 0) -> Survey:
    return surveys_of(world)[castle_of(world, seat)]


def surveys_of(world: World) -> list[Survey]:
    """Each castle's."""
    return world.index(_surveys, Solid, Well)


@read_only
def _surveys(world: World) -> list[Survey]:
    return [Survey(world, castle) for castle in castles(world)]


def enclosed_cells(well: Well, passable: frozenset[Square]) -> frozenset[Square]:
    """The passable cells that cannot be reached from outside. Walls that meet at a corner block the way."""
    edge = [(x, y) for x, y in passable if x in (0, well.width - 1) or y in (0, well.height - 1)]
    unreached = set(passable).difference(edge)
    while edge:
        reached = unreached.intersection(neighbours(*edge.pop()))
        unreached -= reached
        edge += reached
    return frozenset(unreached)


def _rows_and_columns(well: Well) -> list[tuple[Square, ...]]:
    rows = [tuple((column, row) for column in range(well.width)) for row in range(well.height)]
    return [*rows, *zip(*rows, strict=True)]
