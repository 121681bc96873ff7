"""When Python collects garbage in full. That takes a frame or two, so it waits until a game is closed."""

import gc

# In collections of the younger generations, which are too short to see. Python's own choice is ten.
USUAL_INTERVAL = 10
# About an hour of the busiest play, so that even a game without end is tidied.
LONGEST_INTERVAL = 1000


def put_off() -> None:
    gc.set_threshold(*gc.get_threshold()[:2], LONGEST_INTERVAL)


def catch_up() -> None:
    """Makes the collection that was put off, if one is due."""
    if gc.get_count()[2] > USUAL_INTERVAL:
        gc.collect()


def resume() -> None:
    gc.set_threshold(*gc.get_threshold()[:2], USUAL_INTERVAL)
