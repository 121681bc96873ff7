"""Finesse: placing a piece with the fewest presses, where holding a key to the wall counts as one."""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache

from systems.blocks.polyomino import Polyomino, Pose
from systems.blocks.routes import turned


def wasted_presses(kind: Polyomino, bits: int, pose: Pose, presses: int) -> int:
    """How many of `presses` were not needed. A place that no straight drop reaches is not judged."""
    wasted = presses - _fewest_presses(kind).get(_footprint(kind, pose), presses)
    if wasted <= 0:
        return 0
    above = (pose[0], pose[1], kind.entrance[2])
    return wasted if kind.fits(bits, above) and kind.landed(bits, above) == pose else 0


def _footprint(kind: Polyomino, pose: Pose) -> tuple[int, int]:
    """The same for poses that drop onto the same cells."""
    form = kind.forms[pose[0]]
    return form.bits, pose[1] + form.left


@lru_cache(maxsize=256)
def _fewest_presses(kind: Polyomino) -> dict[tuple[int, int], int]:
    fewest: dict[tuple[int, int], int] = {}
    presses = {kind.entrance: 0}
    queue = deque(presses)
    while queue:
        pose = queue.popleft()
        fewest.setdefault(_footprint(kind, pose), presses[pose])
        for moved in _one_press(kind, pose):
            if moved not in presses:
                presses[moved] = presses[pose] + 1
                queue.append(moved)
    return fewest


def _one_press(kind: Polyomino, pose: Pose) -> Iterator[Pose]:
    """Half turns are left out, so that nobody is faulted for turning twice instead."""
    turns, column, row = pose
    form = kind.forms[turns]
    least, most = -form.left, kind.board.width - form.width - form.left
    for moved in (max(column - 1, least), min(column + 1, most), least, most):
        yield turns, moved, row
    for quarters in (1, 3):
        if result := turned(kind, 0, pose, quarters):
            yield result[0][0], result[0][1], row
