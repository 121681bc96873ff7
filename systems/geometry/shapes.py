"""Exact tests on single shapes, at any angle. y runs down, and angles run counter-clockwise on screen."""

import math
from functools import lru_cache

from components.core.body import Point, Position, Shape

# Turning leaves errors of about 1e-7 pixels, which must not make touching edges overlap.
_SLACK = 1e-5


@lru_cache(maxsize=1024)
def cos_sin(degrees: float) -> tuple[float, float]:
    """Rounded to nine places, because the last bits differ between processors."""
    radians = math.radians(degrees % 360)
    return round(math.cos(radians), 9) + 0.0, round(math.sin(radians), 9) + 0.0


def turned(x: float, y: float, degrees: float) -> Point:
    """An offset turned about the origin."""
    cos, sin = cos_sin(degrees)
    return x * cos + y * sin, y * cos - x * sin


def part_centres(position: Position, shape: Shape) -> list[Point]:
    """The centre of each mino of a polyomino; for any other shape, its one centre."""
    x, y, angle = position.x, position.y, shape.angle
    return [(x + dx, y + dy) for dx, dy in (turned(*mino, angle) for mino in shape.minos)] or [(x, y)]


def part_at(position: Position, shape: Shape, x: float, y: float) -> Point | None:
    """The centre of the part that covers a point. A box has its left and top edges, not the other two."""
    for centre in part_centres(position, shape):
        dx, dy = x - centre[0], y - centre[1]
        if shape.radius:
            inside = dx * dx + dy * dy < shape.radius * shape.radius
        else:
            dx, dy = turned(dx + _SLACK, dy + _SLACK, -shape.angle)
            inside = abs(dx) < shape.width / 2 and abs(dy) < shape.height / 2
        if inside:
            return centre
    return None


def bounds(position: Position, shape: Shape) -> tuple[float, float, float, float]:
    """Left, top, right and bottom."""
    xs, ys = zip(*part_centres(position, shape), strict=True)
    across, down = _reach(shape, (1, 0)), _reach(shape, (0, 1))
    return min(xs) - across, min(ys) - down, max(xs) + across, max(ys) + down


def overlaps(position: Position, shape: Shape, other_position: Position, other_shape: Shape) -> bool:
    """Whether two shapes share some area. Edges that only touch do not."""
    others = part_centres(other_position, other_shape)
    return any(
        _parts_overlap(shape, other_shape, other_x - x, other_y - y)
        for x, y in part_centres(position, shape)
        for other_x, other_y in others
    )


def _parts_overlap(a: Shape, b: Shape, dx: float, dy: float) -> bool:
    if a.radius and b.radius:
        reach = a.radius + b.radius
        return dx * dx + dy * dy < reach * reach
    if a.radius or b.radius:
        circle, box = (a, b) if a.radius else (b, a)
        dx, dy = turned(dx, dy, -box.angle)
        gap_x, gap_y = max(abs(dx) - box.width / 2, 0), max(abs(dy) - box.height / 2, 0)
        return gap_x * gap_x + gap_y * gap_y < circle.radius * circle.radius
    # Two boxes are apart exactly when a line along one of their sides runs between them.
    axes = [turned(*side, shape.angle) for shape in (a, b) for side in ((1, 0), (0, 1))]
    return all(abs(dx * axis[0] + dy * axis[1]) < _reach(a, axis) + _reach(b, axis) - _SLACK for axis in axes)


def _reach(shape: Shape, axis: Point) -> float:
    """How far one part extends from its centre along a unit vector."""
    along, across = turned(*axis, -shape.angle)
    return shape.radius or (abs(along) * shape.width + abs(across) * shape.height) / 2
