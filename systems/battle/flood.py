"""Walking distances over a whole grid at once.

The grid is one Python integer with a bit for each cell, so a step of the search is a few shifts however
long its front is.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from systems.storage.table import Mask

Distances = NDArray[np.int32]

# The distance of a cell that the search did not reach.
FAR = 1 << 24
# Steps between looks at whether the search has gone far enough.
_LOOK_EVERY = 4


def as_bits(mask: Mask) -> int:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def flood(ground: int, width: int, goals: Mask, walkers: int, horizon: int, *, has_walls: bool) -> Distances:
    """Steps from each cell to the nearest goal, in eight directions but never between two blocked cells.

    Args:
        ground: The cells that can be walked on. A blocked border keeps one row from running into the next.
        walkers: The search stops soon after it has passed the last of these cells.
        horizon: It also stops after this many steps.
        has_walls: Whether any cell inside the border is blocked. With none, a step takes half the work.
    """
    front = as_bits(goals)
    unreached = ground & ~front
    blocked = ((1 << len(goals)) - 1) ^ (ground | front)
    # Each cell counts the steps that miss it. In Gray code a step changes just one binary digit.
    digits = [0] * (horizon + 1).bit_length()
    steps = 0
    while front and steps < horizon:
        steps += 1
        digits[(steps & -steps).bit_length() - 1] ^= unreached
        if has_walls:
            across = (front << 1 | front >> 1) & ground
            along = (front << width | front >> width) & ground
            front = across | along | across << width | across >> width | along << 1 | along >> 1
        else:
            front |= front << 1 | front >> 1
            front |= front << width | front >> width
        front &= unreached
        if not steps % _LOOK_EVERY and not walkers & unreached:
            horizon = steps
        unreached ^= front
    return _decoded(digits[: steps.bit_length()], unreached | blocked, len(goals))


def _decoded(digits: list[int], unreached: int, size: int) -> Distances:
    planes = [unreached]
    binary = 0
    for gray in reversed(digits):
        binary ^= gray
        planes.append(binary)
    packed = b"".join(plane.to_bytes((size + 7) // 8, "little") for plane in planes)
    rows = np.frombuffer(packed, np.uint8).reshape(len(planes), -1)
    bits = np.unpackbits(rows, axis=1, count=size, bitorder="little")
    total: NDArray[Any] = np.zeros(size, np.uint8 if len(digits) <= 8 else np.int32)
    for plane in bits[1:]:
        total += total
        total += plane
    distances = total.astype(np.int32, copy=False)
    distances[bits[0].view(np.bool_)] = FAR
    return distances
