"""Walking distances over a whole grid at once.

The grid is one Python integer with a bit for each cell, so a step of the search is a few shifts however
long its front is.
"""

from itertools import accumulate
from operator import xor

import numpy as np
from numpy.typing import NDArray

from systems.storage.table import Mask

Distances = NDArray[np.int32]

# The distance of a cell that the search did not reach.
FAR = 1 << 24
# Steps between looks at whether the search has gone far enough.
_LOOK_EVERY = 4
_POWERS_OF_TWO = np.array([1 << power for power in reversed(range(24))], np.uint64)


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
    digits = [0] * (horizon + _LOOK_EVERY).bit_length()
    steps, passed = 0, False
    while front and steps < horizon and not passed:
        passed = not walkers & unreached
        steps += _LOOK_EVERY
        for digit in (0, 1, 0, (steps & -steps).bit_length() - 1):
            digits[digit] ^= unreached
            if has_walls:
                across = (front << 1 | front >> 1) & ground
                along = (front << width | front >> width) & ground
                front = across | along | across << width | across >> width | along << 1 | along >> 1
            else:
                front |= front << 1 | front >> 1
                front |= front << width | front >> width
            front &= unreached
            unreached ^= front
    return _decoded(digits[: steps.bit_length()], unreached | blocked, len(goals))


def _decoded(digits: list[int], unreached: int, size: int) -> Distances:
    planes = [unreached, *accumulate(reversed(digits), xor)]
    length = (size + 7) // 8
    packed = b"".join([plane.to_bytes(length, "little") for plane in planes])
    bits = np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little").reshape(len(planes), -1)
    weights = _POWERS_OF_TWO[len(_POWERS_OF_TWO) - len(digits) :]
    if len(digits) <= 8:
        # No cell's sum can carry out of its byte, so eight cells are added at a time.
        total = (weights @ bits[1:].view(np.uint64)).view(np.uint8)
    else:
        total = np.einsum("d,dc->c", weights.astype(np.int32), bits[1:])
    distances: Distances = total[:size].astype(np.int32)
    distances[bits[0, :size].view(np.bool_)] = FAR
    return distances
