"""Occlusion culling for stacked boxes, so that thousands of buried tiles cost nothing to paint.

Boxes are rows of left, top, right and bottom in whole pixels, lowest first.
"""

import numpy as np
from numpy.typing import NDArray

from systems.core.storage.table import Floats, Ints

_CELLS_ACROSS = 240
_FIRST_BATCH = 64


def unburied(boxes: Ints, size: tuple[int, int]) -> Ints:
    """The indexes of the boxes that may be visible. The test uses a coarse grid, and may keep too many."""
    cell = -(-max(size) // _CELLS_ACROSS)
    down, up = boxes // cell, -(-boxes // cell)
    touched, filled = np.hstack([down[:, :2], up[:, 2:]]), np.hstack([up[:, :2], down[:, 2:]])
    open_cells = np.ones((-(-size[1] // cell), -(-size[0] // cell)), np.bool_)
    seen, end, count = [np.zeros(0, np.int64)], len(boxes), _FIRST_BATCH
    while end > 0:
        batch = np.arange(max(0, end - count), end)
        batch = batch[_count_within(open_cells, touched[batch]) > 0]
        seen.append(batch)
        end, count = end - count, count * 3 // 2
        for left, top, right, bottom in filled[batch].tolist() if end > 0 else ():
            open_cells[top:bottom, left:right] = False
    return np.concatenate(seen[::-1])


def _count_within(cells: NDArray[np.bool_], boxes: Ints) -> Ints:
    sums = np.pad(cells.cumsum(0, dtype=np.int32).cumsum(1, dtype=np.int32), ((1, 0), (1, 0)))
    left, top, right, bottom = boxes.T
    counts: Ints = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
    return counts


def clear_spots(boxes: Ints, shown: NDArray[np.int32], side: int) -> tuple[Ints, Floats]:
    """The boxes that show a square of this side in their middle or a corner, and its centre on each.

    `shown` has twice the index of the topmost box at each pixel.
    """
    roomy = np.flatnonzero((boxes[:, 2:] - boxes[:, :2]).min(axis=1) > side)
    near, far = boxes[roomy, :2] + side / 2, boxes[roomy, 2:] - side / 2
    probes = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]) * side * 0.33
    spots = np.full((len(roomy), 2), np.nan)
    for share in ((1, 1), (0, 1), (1, 0), (0, 0), (0.5, 0.5)):
        centres = near + (far - near) * share
        pixels = (centres + probes[:, None]).astype(np.intp)
        clear = (shown[pixels[..., 1], pixels[..., 0]] == 2 * roomy).all(axis=0)
        spots[clear] = centres[clear]
    found = ~np.isnan(spots[:, 0])
    return roomy[found], spots[found]
