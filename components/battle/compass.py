"""Places and headings on a grid. Rows run down, and angles run counter-clockwise on screen."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, SupportsFloat

_NAMES = ("EAST", "NORTH_EAST", "NORTH", "NORTH_WEST", "WEST", "SOUTH_WEST", "SOUTH", "SOUTH_EAST")
# The change of column and of row for each of the eight names, in the same order.
OFFSETS = ((1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1))


@dataclass(frozen=True, order=True, init=False, repr=False)
class Direction:
    """An angle in whole degrees, kept in 0 to 359 whatever it was made from."""

    degrees: int

    EAST: ClassVar[Direction]
    NORTH_EAST: ClassVar[Direction]
    NORTH: ClassVar[Direction]
    NORTH_WEST: ClassVar[Direction]
    WEST: ClassVar[Direction]
    SOUTH_WEST: ClassVar[Direction]
    SOUTH: ClassVar[Direction]
    SOUTH_EAST: ClassVar[Direction]
    # The eight, counter-clockwise from east.
    ALL: ClassVar[tuple[Direction, ...]]

    def __init__(self, degrees: SupportsFloat = 0) -> None:
        if not isinstance(degrees, int) and not math.isfinite(degrees):
            raise ValueError(f"A direction needs a finite angle, not {degrees!r}.")
        whole = degrees if isinstance(degrees, int) else round(float(degrees))
        object.__setattr__(self, "degrees", whole % 360)

    @property
    def sin(self) -> float:
        # Rounded, because the last bits differ between processors.
        return round(math.sin(math.radians(self.degrees)), 9) + 0.0

    @property
    def cos(self) -> float:
        return round(math.cos(math.radians(self.degrees)), 9) + 0.0

    @property
    def offset(self) -> tuple[int, int]:
        """The change of column and row of one step in the nearest of the eight named directions."""
        return OFFSETS[round(self.degrees / 45) % 8]

    def __add__(self, other: Direction | float) -> Direction:
        if not isinstance(other, Direction | int | float):
            return NotImplemented
        return Direction(self.degrees + Direction(other).degrees)

    __radd__ = __add__

    def __sub__(self, other: Direction | float) -> Direction:
        if not isinstance(other, Direction | int | float):
            return NotImplemented
        return Direction(self.degrees - Direction(other).degrees)

    def __rsub__(self, other: float) -> Direction:
        return -self + other

    def __neg__(self) -> Direction:
        return Direction(-self.degrees)

    def __int__(self) -> int:
        return self.degrees

    def __float__(self) -> float:
        return float(self.degrees)

    def __repr__(self) -> str:
        eighth, rest = divmod(self.degrees, 45)
        return f"Direction({self.degrees})" if rest else f"Direction.{_NAMES[eighth]}"

    def __str__(self) -> str:
        eighth, rest = divmod(self.degrees, 45)
        return f"{self.degrees} degrees" if rest else _NAMES[eighth].lower().replace("_", "-")


Direction.ALL = tuple(Direction(degrees) for degrees in range(0, 360, 45))
for _name, _direction in zip(_NAMES, Direction.ALL, strict=True):
    setattr(Direction, _name, _direction)


@dataclass(frozen=True, slots=True)
class Cell:
    """A square of a grid. Cells are equal or not; they have no order."""

    column: int
    row: int

    def __add__(self, direction: Direction) -> Cell:
        """The neighbour that lies that way."""
        if not isinstance(direction, Direction):
            return NotImplemented
        across, down = direction.offset
        return Cell(self.column + across, self.row + down)

    def __sub__(self, direction: Direction) -> Cell:
        return self + (direction + 180) if isinstance(direction, Direction) else NotImplemented

    def __iter__(self) -> Iterator[int]:
        return iter((self.column, self.row))

    def __str__(self) -> str:
        return f"({self.column}, {self.row})"

    def distance(self, other: Cell) -> int:
        """Steps from here to there on open ground, where a diagonal is one step."""
        return max(abs(other.column - self.column), abs(other.row - self.row))

    def direction_to(self, other: Cell) -> Direction:
        return Direction(math.degrees(math.atan2(self.row - other.row, other.column - self.column)))
