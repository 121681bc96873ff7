"""Walking distances over a whole grid at once.

The grid is one Python integer with a bit for each cell, so a step of the search is a few shifts however
long its front is. A blocked border keeps one row from running into the next.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from components.battle.robot import LONGEST_STRIDE
from systems.core.storage.table import Floats, Ints, Mask

# The distance of a cell that the search did not reach.
FAR = 1 << 24
# With no wall to find a way round, a robot further off than this just walks straight.
_OPEN_HORIZON = 64
# With walls, the number of steps between checks of whether the search can stop.
_LOOK_EVERY = 4
_POWERS_OF_TWO = np.array([1 << power for power in range(24)], np.uint64)


class Distances:
    """Steps from each cell to the nearest goal, or `FAR`. Only the cells that are asked for are decoded."""

    __slots__ = ("_codes", "_steps", "reach_all_walkers")

    def __init__(self, codes: NDArray[Any], rings: int, *, reach_all_walkers: bool) -> None:
        self._codes, self._steps = codes, _steps_by_code(rings)
        self.reach_all_walkers = reach_all_walkers

    def __getitem__(self, cells: Ints) -> Floats:
        return self._steps.take(self._codes.take(cells))

    def reached(self) -> Mask:
        return self._codes > 0


def as_bits(mask: Mask) -> int:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def flood(ground: int, width: int, goals: Mask, walkers: int, *, has_walls: bool) -> Distances:
    """Searches out from the goals, in eight directions but never between two blocked cells.

    Args:
        ground: The cells that can be walked on.
        walkers: The search stops soon after it has passed the last of these cells.
        has_walls: Whether any cell inside the border is blocked.
    """
    reached, start, end = as_bits(goals), 0, len(goals)
    if has_walls:
        search = _among_walls(reached, ground, width, walkers & ground)
    else:
        # No way is a detour, so only the rows within a stride of a goal or a walker matter.
        both, margin = reached | walkers, (LONGEST_STRIDE + 1) * width
        start, end = max((both & -both).bit_length() - margin, 0), min(both.bit_length() + margin, end)
        walkers >>= start
        search = _in_the_open(reached >> start, (ground & (1 << end) - 1) >> start, width, walkers)
    # Each cell counts the rings that hold it. In Gray code each count changes just one binary digit.
    digits, rings = [0] * len(_POWERS_OF_TWO), 0
    for rings, reached in enumerate(search, 1):
        digits[(rings & -rings).bit_length() - 1] ^= reached
    codes = _codes(digits[: rings.bit_length()], start, end, len(goals))
    return Distances(codes, rings, reach_all_walkers=reached & walkers == walkers)


def _in_the_open(reached: int, ground: int, width: int, walkers: int) -> Iterator[int]:
    """Rings: the cells within no steps, within one step, and so on."""
    yield reached
    for _ in range(_OPEN_HORIZON):
        passed = reached & walkers == walkers
        reached |= reached << 1 | reached >> 1
        reached = (reached | reached << width | reached >> width) & ground
        yield reached
        if passed:
            return


def _among_walls(reached: int, ground: int, width: int, walkers: int) -> Iterator[int]:
    """The same, where a diagonal step needs one of the two cells beside it to be open."""
    yield reached
    before, passed = 0, False
    while reached != before and not passed:
        before, passed = reached, reached & walkers == walkers
        for _ in range(_LOOK_EVERY):
            across = (reached << 1 | reached >> 1) & ground
            along = (reached << width | reached >> width) & ground
            reached |= (across | along | across << width | across >> width | along << 1 | along >> 1) & ground
            yield reached


def _codes(digits: list[int], start: int, end: int, size: int) -> NDArray[Any]:
    """Each cell's binary digits as one number. Before `start` and from `end` on, it is 0."""
    length = (end - start + 7) // 8
    packed = b"".join([digit.to_bytes(length, "little") for digit in digits])
    bits = np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little").reshape(len(digits), -1)
    weights = _POWERS_OF_TWO[: len(digits)]
    if len(digits) <= 8:
        # No cell's sum can carry out of its byte, so eight cells are added at a time.
        total = (weights @ bits.view(np.uint64)).view(np.uint8)
    else:
        total = np.einsum("d,dc->c", weights.astype(np.int32), bits)
    codes = np.zeros(size, total.dtype)
    codes[start:end] = total[: end - start]
    return codes


@lru_cache(maxsize=128)
def _steps_by_code(rings: int) -> Floats:
    """Maps a Gray code to a distance. A cell n steps away is in every ring except the first n."""
    missed = np.arange(rings + 1)
    gray = missed ^ missed >> 1
    steps = np.full(1 << rings.bit_length(), float(FAR))
    steps[gray[:-1] ^ gray[-1]] = missed[:-1]
    steps.setflags(write=False)
    return steps
