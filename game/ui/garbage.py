"""Keeps garbage collections short in play. Full ones take a frame or two, and wait until a game is closed."""

import gc

# In collections of the younger generations, which are too short to see. Python's own choice is ten.
USUAL_INTERVAL = 10
# About an hour of the busiest play, so that even an endless game is collected.
LONGEST_INTERVAL = 40_000
# Their objects take about half a millisecond to scan.
SPAWNS_BETWEEN_YOUNG = 200


class Pacer:
    """Collects young objects as entities are spawned.

    Python waits for objects made to outnumber objects freed. In a horde deaths cancel spawns, so it
    waits for seconds, and then takes several ticks to scan all that have been spawned.
    """

    def __init__(self) -> None:
        self._next_id = 0

    def after_tick(self, next_id: int) -> None:
        if abs(next_id - self._next_id) >= SPAWNS_BETWEEN_YOUNG:
            self._next_id = next_id
            gc.collect(1)


def defer() -> None:
    gc.set_threshold(*gc.get_threshold()[:2], LONGEST_INTERVAL)


def catch_up() -> None:
    """Runs the deferred collection, if one is due."""
    if gc.get_count()[2] > USUAL_INTERVAL:
        gc.collect()


def resume() -> None:
    gc.set_threshold(*gc.get_threshold()[:2], USUAL_INTERVAL)
