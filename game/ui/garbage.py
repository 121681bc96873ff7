"""Defers full garbage collections, which take a frame or two, until a game is closed."""

import gc

# In collections of the younger generations, which are too short to see. Python's own choice is ten.
USUAL_INTERVAL = 10
# About an hour of the busiest play, so that even an endless game is collected.
LONGEST_INTERVAL = 1000


def defer() -> None:
    gc.set_threshold(*gc.get_threshold()[:2], LONGEST_INTERVAL)


def catch_up() -> None:
    """Runs the deferred collection, if one is due."""
    if gc.get_count()[2] > USUAL_INTERVAL:
        gc.collect()


def resume() -> None:
    gc.set_threshold(*gc.get_threshold()[:2], USUAL_INTERVAL)
