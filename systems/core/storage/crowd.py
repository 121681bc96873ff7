"""Many entities at once, as arrays."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike, NDArray

from components.declare import declaration
from systems.core.storage.layout import slots_of
from systems.core.storage.table import Floats, Ints, Mask, Table

# From this many rows on, `take` without its check of bounds is quicker than indexing.
_MANY = 400


class Crowd:
    """Some entities, and their columns. It is good until the tick ends.

    crowd = world.columns(Position, Velocity)
    position = crowd[Position]
    position.x = position.x + crowd[Velocity].x / 60
    crowd.where(position.x < 0)[Velocity].x = 0
    """

    __slots__ = ("_fields", "_ids", "_rows", "_table")

    def __init__(self, table: Table, rows: Ints) -> None:
        self._table = table
        self._rows = rows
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
        """The fields of a `columns=True` component. They read 0 for an entity that lacks it."""
        fields = self._fields.get(kind)
        if fields is None:
            if kind not in self._table.present:
                self._table.admit(kind)
            fields = self._fields[kind] = _fields_of(kind)(self._table, self._rows)
        return fields

    def has(self, kind: type) -> Mask:
        """Which of them have this component now; false for one that has been despawned."""
        if kind not in self._table.present:
            self._table.admit(kind)
        return self._table.present[kind][self._rows]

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

    __slots__ = ("_rows", "_table")

    def __init__(self, table: Table, rows: Ints) -> None:
        self._table = table
        self._rows = rows

    if TYPE_CHECKING:

        def __getattr__(self, field: str) -> Floats: ...
        def __setattr__(self, field: str, values: Any) -> None: ...


def passing(table: Table, kind: type, test: Callable[[Fields], Mask]) -> Crowd:
    """Those that have a component and pass a test. It is shown the columns themselves, gaps and all."""
    table.admit(kind)
    passed = test(_fields_of(kind, _view_property)(table, table.ids)) & table.present[kind][: table.used]
    return Crowd(table, passed.nonzero()[0])


def _column_property(column: str) -> property:
    def read(self: Fields) -> Floats:
        whole, rows = self._table.columns[column], self._rows
        values = whole[rows] if len(rows) < _MANY else whole.take(rows, None, None, "wrap")
        values.setflags(False)  # type: ignore[call-arg]  # By keyword, `write` costs more than the reading.
        return values

    def write(self: Fields, values: ArrayLike) -> None:
        self._table.columns[column][self._rows] = values

    return property(read, write)


def _view_property(column: str) -> property:
    return property(lambda self: self._table.columns[column][: self._table.used])


@cache
def _fields_of(kind: type, reader: Callable[[str], property] = _column_property) -> type[Fields]:
    """A subclass with a property for each column, which is several times as quick as `__getattr__`."""
    slots = slots_of(kind) if declaration(kind).columns else ()
    properties = {slot.name: reader(slot.column) for slot in slots}
    return type(f"{kind.__name__} columns", (Fields,), {"__slots__": (), **properties})
