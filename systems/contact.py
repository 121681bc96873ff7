"""When pairs of circles and upright boxes first meet, as one of each pair moves in a straight line."""

import numpy as np

from systems.storage.table import Floats

NEVER = np.inf


def entry_time(
    x: Floats, y: Floats, dx: Floats, dy: Floats, across: Floats, down: Floats, radius: Floats
) -> Floats:
    """The fraction of its path at which a point is first inside a rounded box, or `NEVER`.

    The point goes from (`x`, `y`) by (`dx`, `dy`). The box lies about the origin, with half sizes `across`
    and `down`, grown by `radius`: two shapes overlap when one's centre is inside the sum of both.
    """
    times = _circle_entry(x, y, dx, dy, radius)
    boxed = ((across > 0) | (down > 0)).nonzero()[0]
    if len(boxed):
        x, y, dx, dy, across, down, radius = (array[boxed] for array in (x, y, dx, dy, across, down, radius))
        parts = [
            _box_entry(x, y, dx, dy, across + radius, down),
            _box_entry(x, y, dx, dy, across, down + radius),
        ]
        parts += [
            _circle_entry(x - corner_x, y - corner_y, dx, dy, radius)
            for corner_x in (across, -across)
            for corner_y in (down, -down)
        ]
        times[boxed] = np.minimum.reduce(parts)
    return times


def _circle_entry(x: Floats, y: Floats, dx: Floats, dy: Floats, radius: Floats) -> Floats:
    outside_by = x * x + y * y - radius * radius
    approach, length_squared = x * dx + y * dy, dx * dx + dy * dy
    root_squared = approach * approach - length_squared * outside_by
    with np.errstate(divide="ignore", invalid="ignore"):
        time = (-approach - np.sqrt(root_squared)) / length_squared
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
