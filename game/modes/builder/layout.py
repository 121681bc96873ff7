"""Lays out the bands, the models and the target, with the largest mino size at which all fit."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from components.builder.pieces import PieceKind
from components.builder.table import Bands
from components.core.body import Point, Position, Shape
from components.pointer.handling import SnapGrid
from systems.builder.polyominoes import size_of
from systems.geometry.shapes import bounds

# A saved picture gives its places in minos of this layout, so these numbers are part of its format.
WIDTH, HEIGHT, BIN_TOP = 1280, 684, 608
_PICTURE_MINO, _LARGEST_MINO = 32, 48
# For the largest targets. Halves keep every place exact.
_TINY_MINOS = (0.5, 0.25)
_MARGIN, _MODEL_GAP, _LEAST_SLOT = 24, 20, 44
_ABOVE_MODELS, _BELOW_MODELS = 14, 34
_LEAST_SHELF, _MOST_SHELF = 128, 260
_ABOVE_TARGET, _BELOW_TARGET = 48, 16


@dataclass(frozen=True, slots=True)
class Layout:
    bands: Bands
    grid: SnapGrid
    models: list[Point]


def lay_out(kinds: Sequence[PieceKind], target: Sequence[str] | None) -> Layout:
    columns, rows = (len(target[0]), len(target)) if target else (0, 0)
    for size in (*range(_LARGEST_MINO if target else _PICTURE_MINO, 0, -1), *_TINY_MINOS):
        models, top = _shelve(kinds, size)
        spare_height = BIN_TOP - top - _ABOVE_TARGET - _BELOW_TARGET - rows * size
        if top <= _MOST_SHELF and spare_height >= 0 and columns * size <= WIDTH - 2 * _MARGIN:
            break
    x, y = ((WIDTH - columns * size) // 2, top + _ABOVE_TARGET + spare_height // 2) if target else (0, top)
    grid = SnapGrid(float(x), float(y), float(size), (0.0, float(top), float(WIDTH), float(BIN_TOP)))
    return Layout(Bands(WIDTH, HEIGHT, top, BIN_TOP, size), grid, models)


def _shelve(kinds: Sequence[PieceKind], size: float) -> tuple[list[Point], int]:
    """Each model's centre, in as few lines as hold them, and the height of the top band."""
    lines: list[list[tuple[float, float]]] = [[]]
    for kind in kinds:
        columns, rows = size_of(kind.cells)
        slot = max(columns * size, _LEAST_SLOT) + _MODEL_GAP
        if sum(width for width, _ in lines[-1]) + slot > WIDTH - _MARGIN:
            lines.append([])
        lines[-1].append((slot, rows * size))
    heights = [max(height for _, height in line) for line in lines]
    needed = _ABOVE_MODELS + sum(heights) + _BELOW_MODELS * len(lines)
    top = max(math.ceil(needed), _LEAST_SHELF)
    centres: list[Point] = []
    y = _ABOVE_MODELS + top - needed
    for line, height in zip(lines, heights, strict=True):
        spare = WIDTH - sum(width for width, _ in line)
        gap = min(spare // (len(line) + 1), 2 * size)
        x = (spare - gap * (len(line) - 1)) // 2
        for width, own_height in line:
            centres.append((x + width / 2, y + height - own_height / 2))
            x += width + gap
        y += height + _BELOW_MODELS
    return centres, top


def placed_at(grid: SnapGrid, shape: Shape, corner: Point) -> Position:
    """The position that puts the top left of the shape's bounds at `corner`, given in cells."""
    left, top, _, _ = bounds(Position(), shape)
    return Position(grid.x + corner[0] * grid.cell_size - left, grid.y + corner[1] * grid.cell_size - top)


def corner_of(grid: SnapGrid, position: Position, shape: Shape) -> Point:
    """The reverse of `placed_at`."""
    left, top, _, _ = bounds(position, shape)
    return round((left - grid.x) / grid.cell_size, 6), round((top - grid.y) / grid.cell_size, 6)
