"""Many entities at once, as arrays."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from components.declare import declaration
from systems.core.storage.layout import slots_of
from systems.core.storage.table import Floats, Ints, Mask, Table

# From this many rows on, `take` without its check of bounds is quicker than indexing.
_MANY = 400


class Crowd:
    """Some entities, and their columns. It is valid until the tick ends.

    crowd = world.columns(Position, Velocity)
    position = crowd[Position]
    position.x = position.x + crowd[Velocity].x / 60
    crowd.where(position.x < 0)[Velocity].x = 0
    """

    __slots__ = ("_fields", "_ids", "_known", "_rows", "_table")

    def __init__(self, table: Table, rows: Ints, known: dict[type, int] | None = None) -> None:
        """`known` has the types that all the rows are known to have, each with `table.removals` as it was."""
        self._table = table
        self._rows = rows
        self._known = known or {}
        self._fields: dict[type, Fields] = {}
        self._ids: Ints | None = None

    @property
    def ids(self) -> Ints:
        if self._ids is None:
            self._ids = self._table.ids[self._rows]
        return self._ids

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, kind: type) -> "Fields":
        """The fields of a `columns=True` component. An entity that lacks it reads 0 and ignores writes."""
        fields = self._fields.get(kind)
        if fields is None:
            if kind not in self._table.present:
                self._table.admit(kind)
            fields = self._fields[kind] = _fields_of(kind)(self._table, self._rows, self._known.get(kind))
        return fields

    def has(self, kind: type) -> Mask:
        """Which of them have this component now; false for one that has been despawned."""
        if kind not in self._table.present:
            self._table.admit(kind)
        return self._table.present[kind][self._rows]

    def where(self, choice: NDArray[Any]) -> "Crowd":
        """Those that a mask, or an array of indexes into this crowd, picks."""
        return Crowd(self._table, self._rows[choice], self._known)

    def text(self, code: float) -> str:
        """The text behind a number in a text field's column. `text_code` goes the other way."""
        return self._table.texts[code]


class Fields:
    """Reading a field copies it, as float64; assigning to it stores it.

    The copy is read-only, so that `fields.x[mask] = 0` raises an error instead of changing nothing.
    """

    __slots__ = ("_removals", "_rows", "_table")

    def __init__(self, table: Table, rows: Ints, removals: int | None = None) -> None:
        # While the table's count of removals equals this, every row has the component.
        self._removals = removals
        self._table = table
        self._rows = rows

    if TYPE_CHECKING:

        def __getattr__(self, field: str) -> Floats: ...
        def __setattr__(self, field: str, values: Any) -> None: ...


def passing(table: Table, kind: type, test: Callable[[Fields], Mask]) -> Crowd:
    """The entities that have a component and pass a test. The test sees whole columns, unused rows too."""
    table.admit(kind)
    passed = test(_fields_of(kind, _view_property)(table, table.ids)) & table.present[kind][: table.used]
    return Crowd(table, passed.nonzero()[0], {kind: table.removals[kind]})


def _column_property(kind: type, column: str) -> property:
    def read(self: Fields) -> Floats:
        whole, rows = self._table.columns[column], self._rows
        values = whole[rows] if len(rows) < _MANY else whole.take(rows, None, None, "wrap")
        values.setflags(False)  # type: ignore[call-arg]  # Passing `write=` by keyword is slower.
        return values

    def write(self: Fields, values: ArrayLike) -> None:
        table, rows = self._table, self._rows
        if self._removals != table.removals[kind]:
            present = table.present[kind][rows]
            if np.count_nonzero(present) < len(rows):
                rows, values = rows[present], np.broadcast_to(values, rows.shape)[present]
        table.columns[column][rows] = values

    return property(read, write)


def _view_property(_: type, column: str) -> property:
    return property(lambda self: self._table.columns[column][: self._table.used])


@cache
def _fields_of(kind: type, reader: Callable[[type, str], property] = _column_property) -> type[Fields]:
    """A subclass with a property for each column, which is several times as quick as `__getattr__`."""
    slots = slots_of(kind) if declaration(kind).columns else ()
    properties = {slot.name: reader(kind, slot.column) for slot in slots}
    return type(f"{kind.__name__} columns", (Fields,), {"__slots__": (), **properties})
