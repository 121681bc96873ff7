"""Finds near neighbours among many points, by their order along Z-shaped curves, in O(n log n)."""

import numpy as np

from systems.core.storage.table import Floats, Ints
from systems.geometry.vectors import greatest, least

_BITS = 20
# Each curve has seams, where near points lie far apart on it. Shifted copies have them in other places.
_SHIFTS = (0, (1 << _BITS) // 3, (2 << _BITS) // 3)
_EACH_WAY = 3
_SPREADS = (
    (16, 0x0000FFFF0000FFFF),
    (8, 0x00FF00FF00FF00FF),
    (4, 0x0F0F0F0F0F0F0F0F),
    (2, 0x3333333333333333),
    (1, 0x5555555555555555),
)


def some_near(x: Floats, y: Floats, other_x: Floats, other_y: Floats) -> Ints:
    """For each point, a row of indexes of others that are near it. The nearest is usually among them."""
    x, y, count = np.concatenate((x, other_x)), np.concatenate((y, other_y)), len(x)
    x, y = x - least(x), y - least(y)
    scale = ((1 << _BITS) - 1) / max(greatest(x), greatest(y), 1.0)
    column, row = (x * scale).astype(np.int64), (y * scale).astype(np.int64)
    found = []
    for shift in _SHIFTS:
        along = _spread(column + shift) | _spread(row + shift) << 1
        order = along[count:].argsort(kind="stable")
        at = along[count:][order].searchsorted(along[:count])
        found.append(order.take(at[:, None] + np.arange(-_EACH_WAY, _EACH_WAY), mode="clip"))
    return np.concatenate(found, axis=1)


def _spread(numbers: Ints) -> Ints:
    """With a 0 between each two binary digits."""
    for shift, mask in _SPREADS:
        numbers = (numbers | numbers << shift) & mask
    return numbers
