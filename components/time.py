"""The simulation's clock: files give seconds, rules count ticks."""

TICKS_PER_SECOND = 60


def ticks_in(seconds: float) -> int:
    """The nearest whole number of ticks."""
    return round(seconds * TICKS_PER_SECOND)
