"""The wheel, for things that move in whole steps."""

import math
from time import monotonic

# A pause this long ends a swipe.
PAUSE_SECONDS = 0.15
# What one slow notch of a mouse's wheel gives on a Mac.
SMALLEST_STEP = 0.099


class WheelSteps:
    """Each notch of a wheel is a step. So is a whole swipe on a trackpad, which comes as many fractions."""

    def __init__(self) -> None:
        self._last = -math.inf
        self._swiped = 0.0
        self._swiping = self._stepped = False

    def step(self, amount: float) -> int:
        """1 away from the player, -1 toward them, or 0."""
        now = monotonic()
        if now - self._last > PAUSE_SECONDS:
            self._swiped, self._swiping, self._stepped = 0.0, False, False
        self._last = now
        self._swiping |= amount != round(amount)
        if not self._swiping:
            self._stepped |= amount != 0
            return (amount > 0) - (amount < 0)
        self._swiped += amount
        if self._stepped or abs(self._swiped) < SMALLEST_STEP:
            return 0
        self._stepped = True
        return 1 if self._swiped > 0 else -1
