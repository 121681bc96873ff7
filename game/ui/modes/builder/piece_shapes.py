"""Draws a polyomino as one rounded body, so that neighbours of one colour stay apart."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from components.core.body import Point, Position, Shape
from components.pointer.handling import SnapGrid
from game.ui.canvas import Canvas
from game.ui.theme import BLACK, WHITE, Color, mix
from systems.geometry.shapes import cos_sin

# A row for each rounded box, back to front, with the columns named below.
Boxes = NDArray[np.float64]
X, Y, WIDTH, HEIGHT, RADIUS, ANGLE = range(6)
PAINT = slice(6, 10)

# In minos: how far a layer lies inside the outline, and its corners' radius.
_RIM, _FACE, _STUD = (0.03, 0.2), (0.1, 0.13), (0.3, 0.08)


def boxes_of(position: Position, shape: Shape, color: Color) -> Boxes:
    boxes = _unturned(shape.minos, shape.width, color).copy()
    turn(boxes, shape.angle)
    boxes[:, :2] += position.x, position.y
    return boxes


def turn(boxes: Boxes, degrees: float) -> None:
    """About the origin, in place."""
    cos, sin = cos_sin(degrees)
    boxes[:, :2] = boxes[:, :2] @ ((cos, -sin), (sin, cos))
    boxes[:, ANGLE] += degrees


def joined(pieces: Iterable[Boxes]) -> Boxes:
    return np.concatenate([np.empty((0, PAINT.stop)), *pieces])


def draw_boxes(canvas: Canvas, boxes: Boxes, color: Color | None = None) -> None:
    paint: Any = boxes[:, PAINT] if color is None else color
    x, y, width, height, radius, angle = boxes[:, : PAINT.start].T
    canvas.rects(x, y, width, height, paint, angle=angle, radius=radius)


@lru_cache(maxsize=512)
def _unturned(minos: tuple[Point, ...], size: float, color: Color) -> Boxes:
    first_x, first_y = minos[0]
    cells = [(round((x - first_x) / size), round((y - first_y) / size)) for x, y in minos]
    blocks, singles = list(_blocks(cells)), [(x, y, 1, 1) for x, y in cells]
    layers = (
        (blocks, _RIM, mix(color, BLACK, 0.3)),
        (blocks, _FACE, color),
        (singles, _STUD, mix(color, WHITE, 0.28)),
    )
    return np.array([
        (
            first_x + (x + (columns - 1) / 2) * size, first_y + (y + (rows - 1) / 2) * size,
            (columns - 2 * inset) * size, (rows - 2 * inset) * size, radius * size, 0, *paint,
        )
        for parts, (inset, radius), paint in layers
        for x, y, columns, rows in parts
    ], np.float64)  # fmt: skip


def _blocks(cells: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int, int, int]]:
    """Overlapping boxes that make the outline, each as its first cell, columns and rows.

    They are whole runs of cells, since the smoothed edges of boxes that overlap add up to a bump.
    """
    filled = set(cells)
    for x, y in cells:
        columns = next(steps for steps in count(1) if (x + steps, y) not in filled)
        rows = next(steps for steps in count(1) if (x, y + steps) not in filled)
        if (x - 1, y) not in filled and (columns > 1 or len(filled) == 1):
            yield x, y, columns, 1
        if (x, y - 1) not in filled and rows > 1:
            yield x, y, 1, rows
        if columns > 1 and rows > 1 and (x + 1, y + 1) in filled:
            yield x, y, 2, 2


def edges_of(cells: Iterable[tuple[int, int]], grid: SnapGrid) -> NDArray[np.float64]:
    """The outline of some cells: the centre, width and height of each side, with no thickness."""
    filled, size = set(cells), grid.cell_size
    sides = [
        (
            grid.x + (x + 0.5 + dx / 2) * size,
            grid.y + (y + 0.5 + dy / 2) * size,
            abs(dy) * size,
            abs(dx) * size,
        )
        for x, y in filled
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))
        if (x + dx, y + dy) not in filled
    ]
    return np.array(sides)


def draw_edges(canvas: Canvas, edges: NDArray[np.float64], color: Color, thickness: float) -> None:
    x, y, width, height = edges.T
    canvas.rects(x, y, width + thickness, height + thickness, color, radius=thickness / 2)
