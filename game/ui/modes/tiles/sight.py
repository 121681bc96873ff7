"""Which of a heap of boxes can be seen, so that thousands that are buried cost nothing to draw."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from game.ui.layout import Rect
from systems.storage.table import Floats, Ints

_CELLS_ACROSS = 320
_FIRST_BATCH = 64


class Sight:
    """Judged on a coarse grid, erring toward "seen". `boxes` is rows of left, top, right and bottom."""

    def __init__(self, boxes: Floats, area: Rect) -> None:
        self._cell = max(area.width, area.height) / _CELLS_ACROSS
        self._origin = np.array([area.x, area.y, area.x, area.y])
        self._limits = np.tile(np.ceil([area.width / self._cell, area.height / self._cell]), 2)
        self._shape = int(self._limits[1]), int(self._limits[0])
        self._touched = self._cells(boxes, outward=True)
        # Places among the boxes, lowest first like them.
        self.seen = self._from_the_top(self._cells(boxes, outward=False))

    def _cells(self, boxes: Floats, outward: bool) -> Ints:
        """The cells that each box touches, or those that it fills."""
        edges = np.clip((boxes - self._origin) / self._cell, 0, self._limits)
        near, far = (np.floor, np.ceil) if outward else (np.ceil, np.floor)
        return np.hstack([near(edges[:, :2]), far(edges[:, 2:])]).astype(np.int64)

    def _from_the_top(self, filled: Ints) -> Ints:
        open_cells = np.ones(self._shape, np.bool_)
        seen, end, size = [np.zeros(0, np.int64)], len(filled), _FIRST_BATCH
        while end > 0:
            batch = np.arange(max(0, end - size), end)
            batch = batch[_count_within(open_cells, self._touched[batch]) > 0]
            for left, top, right, bottom in filled[batch].tolist():
                open_cells[top:bottom, left:right] = False
            seen.append(batch)
            end, size = end - size, 2 * size
        return np.concatenate(seen[::-1])

    def clear_spots(self, boxes: Floats, size: float) -> tuple[Ints, Floats]:
        """The boxes that show a square of this size in the middle or a corner, and its centre on each."""
        roomy = self.seen[(boxes[self.seen, 2:] - boxes[self.seen, :2]).min(axis=1) >= size]
        if not len(roomy):
            return roomy, np.zeros((0, 2))
        top_box = np.full(self._shape, -1)
        for box, (left, top, right, bottom) in zip(
            self.seen.tolist(), self._touched[self.seen].tolist(), strict=True
        ):
            top_box[top:bottom, left:right] = box
        near, far = boxes[roomy, :2] + size / 2, boxes[roomy, 2:] - size / 2
        spots = np.full((len(roomy), 2), np.nan)
        for share in ((1, 1), (0, 1), (1, 0), (0, 0), (0.5, 0.5)):
            centres = near + (far - near) * share
            clear = np.ones(len(roomy), np.bool_)
            for offset in np.array([(-1, -1), (1, -1), (-1, 1), (1, 1), (0, 0)]) * size * 0.3:
                cells = np.clip((centres + offset - self._origin[:2]) // self._cell, 0, self._limits[:2] - 1)
                clear &= top_box[cells[:, 1].astype(int), cells[:, 0].astype(int)] == roomy
            spots[clear] = centres[clear]
        found = ~np.isnan(spots[:, 0])
        return roomy[found], spots[found]


def _count_within(cells: NDArray[np.bool_], boxes: Ints) -> Ints:
    sums = np.pad(cells.cumsum(0, dtype=np.int32).cumsum(1, dtype=np.int32), ((1, 0), (1, 0)))
    left, top, right, bottom = boxes.T
    counts: Ints = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
    return counts
