"""Who stands in each cell of a battlefield."""

from collections.abc import Iterator, Sequence
from typing import Protocol, overload

from components.battle.compass import Cell
from components.battle.field import Battlefield
from components.core.body import Position

Place = Cell | Position | tuple[int, int] | list[int]


class Occupancy(Protocol):
    """What a grid is read from."""

    @property
    def field(self) -> Battlefield: ...

    def queues(self) -> dict[Cell, tuple[int, ...]]: ...

    def despawn(self, entity: int) -> None: ...


class Grid:
    """`world.grid`: `grid[cell]` or `grid[position]` is the queue of the ids there, in order of arrival.

    It holds everything on the field that has health and a team. It is read from the entities, so nothing
    can be assigned to it: to move a robot, change its `Position`.
    """

    __slots__ = ("_source",)

    def __init__(self, source: Occupancy) -> None:
        self._source = source

    def __getitem__(self, place: Place) -> "CellQueue":
        """Empty for a cell off the field."""
        return CellQueue(self._source, self.cell_of(place))

    def __iter__(self) -> Iterator[Cell]:
        """The cells that hold someone, row by row."""
        return iter(self._source.queues())

    def __len__(self) -> int:
        return len(self._source.queues())

    def __contains__(self, place: Place) -> bool:
        return self.cell_of(place) in self._source.queues()

    @property
    def size(self) -> tuple[int, int]:
        """Columns and rows."""
        return self._source.field.columns, self._source.field.rows

    def cell_of(self, place: Place) -> Cell:
        match place:
            case Cell():
                return place
            case Position():
                return self._source.field.cell_at(place.x, place.y)
            case (column, row):
                return Cell(column, row)
        raise TypeError(f"A grid is indexed by a Cell, a Position or (column, row), not {place!r}.")

    def remove(self, what: int | Place, which: int | Place | None = None, /) -> int:
        """Takes one entity off the field by despawning it, and returns its id.

        Give its id, or a place for the first in that queue, or both. Raises `ValueError` if it is not there.
        """
        given = [value for value in (what, which) if value is not None]
        ids = [value for value in given if isinstance(value, int)]
        places = [value for value in given if not isinstance(value, int)]
        if len(ids) > 1 or len(places) > 1:
            raise TypeError("Grid.remove takes an id, a place, or one of each.")
        if places:
            return self[places[0]].remove(*ids)
        for cell, queue in self._source.queues().items():
            if ids[0] in queue:
                return self[cell].remove(ids[0])
        raise ValueError(f"Entity {ids[0]} is not on the grid.")


class CellQueue(Sequence[int]):
    """The ids in one cell, first come first. It follows the world, and equals a list of the same ids."""

    __slots__ = ("_source", "cell")

    def __init__(self, source: Occupancy, cell: Cell) -> None:
        self._source = source
        self.cell = cell

    def _ids(self) -> tuple[int, ...]:
        return self._source.queues().get(self.cell, ())

    @overload
    def __getitem__(self, index: int) -> int: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[int]: ...
    def __getitem__(self, index: int | slice) -> int | Sequence[int]:
        return list(self._ids())[index]

    def __iter__(self) -> Iterator[int]:
        return iter(self._ids())

    def __len__(self) -> int:
        return len(self._ids())

    def __eq__(self, other: object) -> bool:
        return self._ids() == tuple(other) if isinstance(other, Sequence) else NotImplemented

    def __repr__(self) -> str:
        return f"CellQueue({self.cell}, {list(self)})"

    def remove(self, entity: int | None = None) -> int:
        """Despawns this entity, or else the first, and returns its id. `ValueError` if it is not here."""
        found = [each for each in self._ids() if entity in (None, each)]
        if not found:
            raise ValueError(
                f"Cell {self.cell} {'is empty' if entity is None else f'does not hold {entity}'}."
            )
        self._source.despawn(found[0])
        return found[0]
