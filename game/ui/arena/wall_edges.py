"""Makes walls that meet look like one mass: only its outside gets an outline, a lit edge and a front."""

import numpy as np

from game.ui.canvas import Canvas
from systems.core.storage.table import Floats, Mask

# As shares of a tile's shorter side.
_FRONT, _COPING, _OUTLINE = 0.26, 0.11, 0.04
_STONE, _LIT, _INK = (138, 147, 172, 255), (170, 178, 200, 255), (20, 20, 33, 255)
_SHADE = (14, 14, 34, 135)
# Edges meet if their middles are the same to this many parts of a pixel.
_PRECISION = 4


def draw_wall_edges(canvas: Canvas, tiles: Floats, tints: Floats) -> None:
    canvas.rects(*wall_edges(tiles, tints, canvas.pixel))


def wall_edges(tiles: Floats, tints: Floats, pixel: float) -> tuple[Floats, Floats, Floats, Floats, Floats]:
    """The arguments of `Canvas.rects`. Only tiles of one tint join.

    Args:
        tiles: Four rows: centre x, centre y, width and height.
    """
    x, y, width, height = tiles
    left, right, top, bottom = x - width / 2, x + width / 2, y - height / 2, y + height / 2
    side = np.minimum(width, height)
    front, coping, outline = side * _FRONT, side * _COPING, np.maximum(side * _OUTLINE, pixel)
    group = np.unique(tints @ (1 << 16, 1 << 8, 1, 0), return_inverse=True)[1]

    def keys(at_x: Floats, at_y: Floats) -> Floats:
        exact: Floats = (np.rint(at_x * _PRECISION) * 2**22 + np.rint(at_y * _PRECISION)) * 256 + group % 256
        return exact

    def bare(mine: Floats, theirs: Floats) -> Mask:
        return ~np.isin(mine, theirs)

    tops, bottoms, lefts, rights = keys(x, top), keys(x, bottom), keys(left, y), keys(right, y)
    north, south, west, east = (
        bare(tops, bottoms),
        bare(bottoms, tops),
        bare(lefts, rights),
        bare(rights, lefts),
    )
    # The top of the wall ends here. Below it is the front, if that shows.
    brow = bottom - front * south
    strips: list[Floats] = []

    def strip(chosen: Mask, x0: Floats, y0: Floats, x1: Floats, y1: Floats, color: tuple[int, ...]) -> None:
        box = np.array([(x0 + x1) / 2, (y0 + y1) / 2, x1 - x0, y1 - y0]).T[chosen]
        strips.append(np.hstack([box, tints[chosen] * color / 255]))

    # At an inner corner the coping runs on into this tile, to meet that of the wall beside it.
    south_west = ~south & ~west & bare(keys(x - width, bottom), tops)
    south_east = ~south & ~east & bare(keys(x + width, bottom), tops)
    north_west = ~north & ~west & bare(keys(x - width, top), bottoms)
    north_east = ~north & ~east & bare(keys(x + width, top), bottoms)
    strip(south, left, brow, right, bottom, _SHADE)
    strip(south, left, brow - coping, right, brow, _STONE)
    strip(east, right - coping, top, right, brow, _STONE)
    strip(south_east, right - coping, bottom - front - coping, right, bottom, _STONE)
    strip(south_west, left, bottom - front - coping, left + coping, bottom, _LIT)
    strip(west, left, top, left + coping, brow, _LIT)
    strip(north, left, top, right, top + coping, _LIT)
    strip(north_west, left, top, left + coping, top + coping, _LIT)
    strip(north_east, right - coping, top, right, top + coping, _LIT)
    strip(north, left - outline * west, top - outline, right + outline * east, top, _INK)
    strip(south, left - outline * west, bottom, right + outline * east, bottom + outline, _INK)
    strip(west, left - outline, top, left, bottom, _INK)
    strip(east, right, top, right + outline, bottom, _INK)
    rows = np.vstack(strips)
    return rows[:, 0], rows[:, 1], rows[:, 2], rows[:, 3], rows[:, 4:]
