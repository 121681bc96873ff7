"""The pieces of a Builder level: their kinds, the models on the shelf, and the player's copies."""

from dataclasses import dataclass, field

from components.declare import component

# Columns and rows, in reading order.
Cells = tuple[tuple[int, int], ...]

MAX_COPIES = 10_000


@dataclass(frozen=True, slots=True)
class PieceKind:
    name: str
    cells: Cells
    color: str = field(default="white", compare=False)


@dataclass(frozen=True, slots=True)
class PieceSet:
    """The kinds of piece, and how they may be turned: a constant of the world."""

    kinds: tuple[PieceKind, ...]
    turn_degrees: float = 90.0
    flip: bool = False

    def named(self, name: str) -> PieceKind:
        return next(kind for kind in self.kinds if kind.name == name)


@component()
class Model:
    """It stays in the top band, and gives copies of itself."""

    name: str
    # How many copies there may be at once. None is no limit.
    stock: int | None = None


@component()
class Copy:
    """One of the player's pieces."""

    name: str
    flipped: bool = False
    # True during the drag that makes it.
    fresh: bool = False
