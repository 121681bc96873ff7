"""The cost of the cheapest way from every node of a grid to one of them, by whole-array sweeps."""

import math
from itertools import cycle

import numpy as np

from systems.core.storage.table import Ints

# Up to this many nodes, NumPy's own running minimum is the quicker.
_FEW_NODES = 10_000


def totals_to(costs: Ints, goal: tuple[int, int]) -> Ints:
    """Columns and rows are swept in turns, while they change. `costs` is what entering each node costs."""
    totals = np.full(costs.shape, 2**60)
    totals[goal] = 0
    down, across = _Lines(totals, costs), _Lines(totals.T, costs.T)
    across.sweep(np.array([goal[0]]))
    stale = np.arange(costs.shape[1])
    for lines in cycle((down, across)):
        if not len(stale):
            break
        stale = lines.sweep(stale)
    return totals


class _Lines:
    """The columns of a grid of totals. Those of its transpose are its rows."""

    def __init__(self, totals: Ints, costs: Ints) -> None:
        self._totals = totals
        self._running_costs = np.zeros((costs.shape[0] + 1, costs.shape[1]), np.int64)
        costs.cumsum(0, out=self._running_costs[1:])

    def sweep(self, stale: Ints) -> Ints:
        """Relaxes the totals along these lines, both ways. Returns the crossing lines that changed."""
        first, end = stale[0], stale[-1] + 1
        # Sweeping a settled line changes nothing, and a slice is not copied.
        lines = slice(first, end) if end - first <= 2 * len(stale) else stale
        old, running_costs = np.ascontiguousarray(self._totals[:, lines]), self._running_costs[:, lines]
        through, before = running_costs[1:], running_costs[:-1]
        new = old - through
        _keep_least_so_far(new)
        new += through
        new += before
        _keep_least_so_far(new[::-1])
        new -= before
        changed = np.flatnonzero((new < old).any(axis=1))
        self._totals[:, lines] = new
        return changed


def _keep_least_so_far(rows: Ints) -> None:
    """A running minimum down each column, in place.

    `accumulate` is not vectorised. Going within bands of rows, then between them, works on whole rows.
    """
    if rows.size <= _FEW_NODES:
        np.minimum.accumulate(rows, 0, out=rows)
        return
    band = math.isqrt(len(rows))
    for row in range(1, band):
        np.minimum(rows[row::band], rows[row - 1 : -1 : band], out=rows[row::band])
    for top in range(band, len(rows), band):
        np.minimum(rows[top : top + band], rows[top - 1], out=rows[top : top + band])
