"""Timers kept in columns."""

import numpy as np

from components.time import TICKS_PER_SECOND
from systems.core.storage.crowd import Fields
from systems.core.storage.table import Floats, Ints


def whole_ticks(seconds: Floats) -> Floats:
    """The nearest number of ticks, but at least one."""
    return np.maximum(np.rint(seconds * TICKS_PER_SECOND), 1.0)


def tick_timers(timers: Fields) -> Ints:
    """Ticks timers that have `every` and `wait_ticks`. Returns the indexes of those that run out."""
    wait = timers.wait_ticks
    if np.count_nonzero(wait) < len(wait):
        wait = np.where(wait == 0, whole_ticks(timers.every), wait)
    timers.wait_ticks = wait - 1
    places: Ints = (wait == 1).nonzero()[0]
    return places
