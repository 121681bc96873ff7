"""Turns the time between frames into whole ticks, so that speed does not depend on the frame rate."""

from dataclasses import dataclass

# Keeps sixty frames of a sixtieth of a second from adding up to 59 ticks.
ROUNDING = 1e-9


@dataclass(slots=True)
class Clock:
    """`owed` is the part of a tick that has passed, or below zero if one was played early."""

    owed: float = 0.0

    def due(self, ticks: float, *, eager: bool = False) -> int:
        """How many to play now that `ticks` more have passed. `eager` plays one early rather than none."""
        self.owed += ticks
        count = max(int(self.owed + ROUNDING), eager and self.owed >= 0, 0)
        self.owed -= count
        return count

    @property
    def fraction(self) -> float:
        return 1.0 if self.owed < -ROUNDING else max(0.0, self.owed)
