"""Random numbers that are the same in every process, on every system and in every version."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")

_SPARE_BITS = 64 - 53
_UNIT = 2.0**-53


class Rng:
    """Draws built on PCG64's raw bits alone: NumPy promises that stream, but not its `Generator`'s."""

    def __init__(self, *seeds: int) -> None:
        self._bits = np.random.PCG64([seed % 2**64 for seed in seeds])

    def random(self) -> float:
        """0 <= result < 1."""
        return (self._bits.random_raw() >> _SPARE_BITS) * _UNIT

    def randoms(self, count: int) -> NDArray[np.float64]:
        """The same numbers as `count` calls of `random`."""
        return (self._bits.random_raw(count) >> _SPARE_BITS).astype(np.float64) * _UNIT

    def leading_bits(self, count: int, bits: int) -> NDArray[np.int64]:
        """The same numbers as `count` calls of `below(2**bits)`."""
        return (self._bits.random_raw(count) >> 64 - bits).view(np.int64)

    def below(self, limit: int) -> int:
        """A whole number, 0 <= result < `limit`."""
        return int(self.random() * limit)

    def between(self, low: float, high: float) -> float:
        return low + self.random() * (high - low)

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result

    @property
    def state(self) -> str:
        """As text, because many JSON readers round a 128-bit number."""
        inner = self._bits.state["state"]
        return f"{inner['state']:x}:{inner['inc']:x}"

    @state.setter
    def state(self, text: str) -> None:
        state, increment = (int(part, 16) for part in text.split(":"))
        self._bits.state = {**self._bits.state, "state": {"state": state, "inc": increment}}
