"""Many entities at once, as arrays."""

from typing import Any

from numpy.typing import ArrayLike, NDArray

from systems.storage.table import Floats, Ints, Mask, Table


class Crowd:
    """Some entities, and their columns. It is good until the tick ends.

    crowd = world.columns(Position, Velocity)
    position = crowd[Position]
    position.x = position.x + crowd[Velocity].x / 60
    crowd.where(position.x < 0)[Velocity].x = 0
    """

    __slots__ = ("_rows", "_table", "ids")

    def __init__(self, table: Table, rows: Ints) -> None:
        self._table = table
        self._rows = rows
        self.ids: Ints = table.ids.take(rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, kind: type) -> "Fields":
        """The fields of a `columns=True` component. They read 0 for an entity that lacks it."""
        self._table.admit(kind)
        return Fields(self._table, self._rows, kind.__name__)

    def has(self, kind: type) -> Mask:
        """Which of them have this component now; false for one that has been despawned."""
        self._table.admit(kind)
        return self._table.present[kind].take(self._rows)

    def where(self, choice: NDArray[Any]) -> "Crowd":
        """Those that a mask, or an array of places in this crowd, picks."""
        return Crowd(self._table, self._rows[choice])

    def text(self, code: float) -> str:
        """The text behind a number in a text field's column. `text_code` goes the other way."""
        return self._table.texts[code]


class Fields:
    """Reading a field copies it, as float64; assigning to it stores it.

    The copy is read-only, so that `fields.x[mask] = 0` fails aloud instead of changing nothing.
    """

    __slots__ = ("_name", "_rows", "_table")
    _name: str
    _rows: Ints
    _table: Table

    def __init__(self, table: Table, rows: Ints, name: str) -> None:
        object.__setattr__(self, "_table", table)
        object.__setattr__(self, "_rows", rows)
        object.__setattr__(self, "_name", name)

    def __getattr__(self, field: str) -> Floats:
        values = self._column(field).take(self._rows)
        values.setflags(write=False)
        return values

    def __setattr__(self, field: str, values: ArrayLike) -> None:
        self._column(field)[self._rows] = values

    def _column(self, field: str) -> Floats:
        try:
            return self._table.columns[f"{self._name}.{field}"]
        except KeyError:
            raise AttributeError(f"{self._name} has no column named {field!r}.") from None
