"""Draws a sandbox's tiles, however many, from arrays that are kept until the stack changes."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from components import Position, Shape
from components.tiles.table import Tile
from game.ui.layout import Rect
from game.ui.modes.tiles.places import BORDER
from game.ui.modes.tiles.sight import Sight
from game.ui.theme import rgba

if TYPE_CHECKING:
    from game.ui.canvas import Canvas
    from game.ui.modes.tiles.paints import Paints
    from systems.storage.crowd import Crowd
    from systems.storage.table import Floats

YELLOW = rgba("yellow")
# In pixels of the screen.
_EDGE, _MARK, _ROOM_FOR_A_MARK, _SMALLEST_WITH_AN_EDGE = 1.0, 13, 22, 5


class Heap:
    def __init__(self, tiles: Crowd, paints: Paints, area: Rect, zoom: float) -> None:
        """`tiles` are lowest first."""
        self._paints, self._zoom = paints, zoom
        boxes = boxes_of(tiles)
        sight = Sight(boxes, area)
        codes, which = np.unique(tiles[Tile].color, return_inverse=True)
        used = [paints.of(tiles.text(code)) for code in codes.tolist()]
        colors = np.array([(paint.edge, paint.fill, paint.ink) for paint in used], np.uint8).reshape(-1, 3, 4)

        # Each tile is its edge's colour, and then its own on a slightly smaller box.
        seen = boxes[sight.seen]
        sizes = np.repeat(seen[:, 2:] - seen[:, :2], 2, axis=0)
        edged = sizes[1::2].min(axis=1) * zoom >= _SMALLEST_WITH_AN_EDGE
        sizes[1::2][edged] -= 2 * _EDGE / zoom
        drawn = np.column_stack([edged, np.ones_like(edged)]).ravel()
        self._centres = np.repeat((seen[:, :2] + seen[:, 2:]) / 2, 2, axis=0)[drawn]
        self._sizes, self._colors = sizes[drawn], colors[which[sight.seen], :2].reshape(-1, 4)[drawn]

        marked, self._spots = sight.clear_spots(boxes, _ROOM_FOR_A_MARK / zoom)
        self._inks = colors[which[marked], 2]
        self._marks = np.array([paint.mark for paint in used], np.int64)[which[marked]]

    def draw(self, canvas: Canvas) -> None:
        (x, y), (width, height), size = self._centres.T, self._sizes.T, _MARK / self._zoom
        canvas.rects(x, y, width, height, self._colors)
        x, y = self._spots.T
        canvas.images(self._paints.textures, x, y, size, size, colors=self._inks, which=self._marks)


def boxes_of(tiles: Crowd) -> Floats:
    """Rows of left, top, right and bottom."""
    position, shape = tiles[Position], tiles[Shape]
    x, y, across, down = position.x, position.y, shape.width / 2, shape.height / 2
    return np.column_stack([x - across, y - down, x + across, y + down])


def draw_borders(canvas: Canvas, tiles: Crowd) -> None:
    """Four bars just outside each highlighted tile."""
    lit = tiles.where(tiles[Tile].highlighted > 0)
    x, y, width, height = lit[Position].x, lit[Position].y, lit[Shape].width, lit[Shape].height
    for side in (-0.5, 0.5):
        canvas.rects(x, y + side * (height + BORDER), width + 2 * BORDER, BORDER, YELLOW)
        canvas.rects(x + side * (width + BORDER), y, BORDER, height, YELLOW)
