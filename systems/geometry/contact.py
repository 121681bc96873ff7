"""When pairs of circles and upright boxes first meet, as one of each pair moves in a straight line."""

import numpy as np

from systems.core.storage.table import Floats

NEVER = np.inf


def entry_time(
    x: Floats, y: Floats, dx: Floats, dy: Floats, across: Floats, down: Floats, radius: Floats
) -> Floats:
    """The fraction of its path at which a point is first inside a rounded box, or `NEVER`.

    The point goes from (`x`, `y`) by (`dx`, `dy`). The box lies about the origin, with half sizes `across`
    and `down`, grown by `radius`: two shapes overlap when one's centre is inside the sum of both.
    """
    boxed = (across + down).nonzero()[0]
    if len(boxed) == len(x):
        return _rounded_box_entry(x, y, dx, dy, across, down, radius)
    times = circle_entry(x, y, dx, dy, radius)
    if len(boxed):
        times[boxed] = _rounded_box_entry(*(array[boxed] for array in (x, y, dx, dy, across, down, radius)))
    return times


def circle_entry(x: Floats, y: Floats, dx: Floats, dy: Floats, radius: Floats) -> Floats:
    """`entry_time` for a circle alone."""
    outside_by = x * x + y * y - radius * radius
    toward, length_squared = -(x * dx + y * dy), dx * dx + dy * dy
    root_squared = toward * toward - length_squared * outside_by
    times: Floats = (toward - np.sqrt(np.abs(root_squared))) / (length_squared + (length_squared == 0))
    times[(np.minimum(np.minimum(root_squared, toward), radius) <= 0) | (times >= 1)] = NEVER
    times[outside_by < 0] = 0.0
    return times


def _rounded_box_entry(
    x: Floats, y: Floats, dx: Floats, dy: Floats, across: Floats, down: Floats, radius: Floats
) -> Floats:
    """A rounded box is two crossed boxes and a circle at each corner, all tried at once."""
    # End to end, since NumPy is slow to broadcast small arrays.
    count, join = len(x), np.concatenate
    halves = join((across + radius, across, down, down + radius))
    enter, leave = _band(join((x, x, y, y)), join((dx, dx, dy, dy)), halves)
    sides = np.maximum(np.maximum(enter[: 2 * count], enter[2 * count :]), 0.0)
    sides[sides >= np.minimum(np.minimum(leave[: 2 * count], leave[2 * count :]), 1.0)] = NEVER
    left, right, top, bottom = x + across, x - across, y + down, y - down
    corners = circle_entry(
        join((left, left, right, right)),
        join((top, bottom, top, bottom)),
        *(join((each,) * 4) for each in (dx, dy, radius)),
    )
    times: Floats = np.minimum.reduce(join((sides, corners)).reshape(6, count))
    return times


def _band(start: Floats, step: Floats, half: Floats) -> tuple[Floats, Floats]:
    """When a coordinate enters and leaves the open band from `-half` to `half`."""
    still = step == 0
    pace = step + still
    one, other = (-half - start) / pace, (half - start) / pace
    enter, leave = np.minimum(one, other), np.maximum(one, other)
    if np.count_nonzero(still):
        enter[still], leave[still] = np.where(np.abs(start) < half, -NEVER, NEVER)[still], NEVER
    return enter, leave
