"""Lengths and directions, of one vector or of columns of them, by arithmetic that is the same everywhere."""

import math

import numpy as np

from components import Shape
from components.core.body import Point
from systems.core.storage.crowd import Crowd
from systems.core.storage.table import Floats

TINY = 1e-9


def unit(x: float, y: float) -> Point | None:
    """The direction of a vector, or None if it has no length."""
    length = math.sqrt(x * x + y * y)
    return (x / length, y / length) if length > TINY else None


def lengths(x: Floats, y: Floats) -> Floats:
    return np.sqrt(x * x + y * y)


def least(values: Floats) -> float:
    """`values.min()`, in a third of the time when they are few."""
    return float(values.item(values.argmin()))


def greatest(values: Floats) -> float:
    return float(values.item(values.argmax()))


def at_least(values: Floats, limit: float) -> Floats:
    """`np.maximum(values, limit)`, skipped when no value is below the limit, which is usual and quicker."""
    return np.maximum(values, limit) if len(values) and least(values) < limit else values


def clamped(values: Floats, low: float, high: float) -> Floats:
    """`values.clip(low, high)`, in a third of the time when they are few."""
    return np.minimum(np.maximum(values, float(low)), float(high))


def scaled_to(x: Floats, y: Floats, length: Floats | float) -> tuple[Floats, Floats]:
    """The same directions at a new length. A vector of no length stays so."""
    factor = length / at_least(lengths(x, y), TINY)
    return x * factor, y * factor


def body_radius(shape: Shape) -> float:
    """To walls and edges every body is a circle: a box is as wide as its longer side."""
    return shape.radius or max(shape.width, shape.height) / 2


def body_radii(crowd: Crowd) -> Floats:
    """`body_radius` of each."""
    shape = crowd[Shape]
    radius = shape.radius
    return radius if all_round(radius) else radius + np.maximum(shape.width, shape.height) / 2


def inner_radii(crowd: Crowd) -> Floats:
    """The radius of the largest circle inside each one's shape."""
    shape = crowd[Shape]
    radius: Floats = shape.radius
    return radius if all_round(radius) else radius + np.minimum(shape.width, shape.height) / 2


def all_round(radii: Floats) -> bool:
    return not len(radii) or least(radii) > 0
