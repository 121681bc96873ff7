"""When pairs of circles and upright boxes first meet, as one of each pair moves in a straight line."""

import numpy as np

from systems.storage.table import Floats

NEVER = np.inf
_GROWN = np.array([[1.0], [0.0]])
_CORNERS_X = np.array([[1.0], [1.0], [-1.0], [-1.0]])
_CORNERS_Y = np.array([[1.0], [-1.0], [1.0], [-1.0]])


def entry_time(
    x: Floats, y: Floats, dx: Floats, dy: Floats, across: Floats, down: Floats, radius: Floats
) -> Floats:
    """The fraction of its path at which a point is first inside a rounded box, or `NEVER`.

    The point goes from (`x`, `y`) by (`dx`, `dy`). The box lies about the origin, with half sizes `across`
    and `down`, grown by `radius`: two shapes overlap when one's centre is inside the sum of both.
    """
    times = circle_entry(x, y, dx, dy, radius)
    boxed = ((across > 0) | (down > 0)).nonzero()[0]
    if len(boxed):
        x, y, dx, dy, across, down, radius = (array[boxed] for array in (x, y, dx, dy, across, down, radius))
        # A rounded box is two crossed boxes and a circle at each corner, all tried at once as rows.
        sides = _box_entry(x, y, dx, dy, across + radius * _GROWN, down + radius * _GROWN[::-1])
        corners = circle_entry(x - across * _CORNERS_X, y - down * _CORNERS_Y, dx, dy, radius)
        times[boxed] = np.minimum(sides.min(axis=0), corners.min(axis=0))
    return times


def circle_entry(x: Floats, y: Floats, dx: Floats, dy: Floats, radius: Floats) -> Floats:
    """`entry_time` for a circle alone."""
    outside_by = x * x + y * y - radius * radius
    approach, length_squared = x * dx + y * dy, dx * dx + dy * dy
    root_squared = approach * approach - length_squared * outside_by
    time = (-approach - np.sqrt(np.abs(root_squared))) / (length_squared + (length_squared == 0))
    enters = (root_squared > 0) & (approach < 0) & (time < 1) & (radius > 0)
    return np.where(outside_by < 0, 0.0, np.where(enters, time, NEVER))


def _box_entry(x: Floats, y: Floats, dx: Floats, dy: Floats, across: Floats, down: Floats) -> Floats:
    (enter_x, leave_x), (enter_y, leave_y) = _band(x, dx, across), _band(y, dy, down)
    enter = np.maximum(np.maximum(enter_x, enter_y), 0.0)
    return np.where(enter < np.minimum(np.minimum(leave_x, leave_y), 1.0), enter, NEVER)


def _band(start: Floats, step: Floats, half: Floats) -> tuple[Floats, Floats]:
    """When a coordinate enters and leaves the open band from `-half` to `half`."""
    still = step == 0
    pace = np.where(still, 1.0, step)
    one, other = (-half - start) / pace, (half - start) / pace
    enter_if_still = np.where(np.abs(start) < half, -NEVER, NEVER)
    return np.where(still, enter_if_still, np.minimum(one, other)), np.where(
        still, NEVER, np.maximum(one, other)
    )
