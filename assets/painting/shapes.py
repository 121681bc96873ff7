"""Shapes as signed distances: negative inside, positive outside.

A distance makes outlines, shading and smooth edges cheap. Join shapes with `|`, cut with `-`, and keep
what two share with `&`. The origin is the picture's centre, y runs down, and angles turn clockwise.
"""

import math
import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.floating]
Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class SdfShape:
    distance: Callable[[Field, Field], Field]

    def __or__(self, other: "SdfShape") -> "SdfShape":
        return SdfShape(lambda x, y: np.minimum(self.distance(x, y), other.distance(x, y)))

    def __and__(self, other: "SdfShape") -> "SdfShape":
        return SdfShape(lambda x, y: np.maximum(self.distance(x, y), other.distance(x, y)))

    def __sub__(self, other: "SdfShape") -> "SdfShape":
        return SdfShape(lambda x, y: np.maximum(self.distance(x, y), -other.distance(x, y)))

    def grown(self, by: float) -> "SdfShape":
        return SdfShape(lambda x, y: self.distance(x, y) - by)

    def rim(self, width: float) -> "SdfShape":
        return SdfShape(lambda x, y: np.abs(self.distance(x, y)) - width / 2)

    def moved(self, right: float, down: float) -> "SdfShape":
        return SdfShape(lambda x, y: self.distance(x - right, y - down))

    def scaled(self, factor: float) -> "SdfShape":
        return SdfShape(lambda x, y: self.distance(x / factor, y / factor) * factor)

    def turned(self, degrees: float) -> "SdfShape":
        cos, sin = polar(1, degrees)
        return SdfShape(lambda x, y: self.distance(x * cos + y * sin, y * cos - x * sin))

    def paired(self) -> "SdfShape":
        """The lower half and its mirror image: both arms of a body that faces right."""
        return SdfShape(lambda x, y: self.distance(x, np.abs(y)))

    def around(self, count: int) -> "SdfShape":
        """Copies spaced evenly about the centre."""
        return union(self.turned(360 * copy / count) for copy in range(count))


def polar(radius: float, degrees: float) -> Point:
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))


def union(figures: Iterable[SdfShape]) -> SdfShape:
    return reduce(operator.or_, figures)


def _length(x: Field, y: Field) -> Field:
    return np.asarray(np.sqrt(x * x + y * y))


def circle(cx: float, cy: float, radius: float) -> SdfShape:
    return SdfShape(lambda x, y: _length(x - cx, y - cy) - radius)


def oval(cx: float, cy: float, rx: float, ry: float) -> SdfShape:
    def distance(x: Field, y: Field) -> Field:
        u, v = (x - cx) / rx + 1e-4, (y - cy) / ry
        reach = _length(u, v)
        return reach * (reach - 1) / _length(u / rx, v / ry)

    return SdfShape(distance)


def box(cx: float, cy: float, width: float, height: float, corner: float = 0) -> SdfShape:
    def distance(x: Field, y: Field) -> Field:
        u, v = np.abs(x - cx) - width / 2 + corner, np.abs(y - cy) - height / 2 + corner
        return np.asarray(
            _length(np.maximum(u, 0), np.maximum(v, 0)) + np.minimum(np.maximum(u, v), 0) - corner
        )

    return SdfShape(distance)


def _segment(start: Point, end: Point) -> SdfShape:
    dx, dy = end[0] - start[0], end[1] - start[1]

    def distance(x: Field, y: Field) -> Field:
        u, v = x - start[0], y - start[1]
        along = np.clip((u * dx + v * dy) / (dx * dx + dy * dy), 0, 1)
        return _length(u - along * dx, v - along * dy)

    return SdfShape(distance)


def line(width: float, *points: Point) -> SdfShape:
    """A stroke through the points, with round ends."""
    return union(_segment(start, end) for start, end in pairwise(points)).grown(width / 2)


def polygon(*corners: Point) -> SdfShape:
    loop = (*corners, corners[0])
    edge = line(0, *loop)

    def distance(x: Field, y: Field) -> Field:
        inside = np.zeros(np.broadcast_shapes(x.shape, y.shape), bool)
        for (x0, y0), (x1, y1) in pairwise(loop):
            if y0 != y1:
                inside ^= ((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) * (x1 - x0) / (y1 - y0))
        to_edge = edge.distance(x, y)
        return np.where(inside, -to_edge, to_edge)

    return SdfShape(distance)


def regular(sides: int, radius: float) -> SdfShape:
    """A regular polygon with a corner at the top."""
    return polygon(*(polar(radius, 360 * corner / sides - 90) for corner in range(sides)))


def star(points: int, outer: float, inner: float) -> SdfShape:
    """A star with a point at the top."""
    return polygon(*(polar(inner if i % 2 else outer, 180 * i / points - 90) for i in range(2 * points)))


def cross(span: float, width: float, corner: float = 1) -> SdfShape:
    return box(0, 0, span, width, corner) | box(0, 0, width, span, corner)


def spots(*circles: tuple[float, float, float]) -> SdfShape:
    return union(circle(*each) for each in circles)
