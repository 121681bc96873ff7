"""One row for each entity, in order of id, and one float64 column for each field that crowds carry."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from components.declare import declaration
from systems.storage.layout import slots_of
from systems.storage.rows import Row, binder, detach

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]

_LEAST_ROWS = 256


class Table:
    """Rows are appended and never reused, so row order is id order whatever has come and gone."""

    def __init__(self) -> None:
        self.rows: dict[int, Row] = {}
        self.used = 0
        self.ids: Ints = np.zeros(_LEAST_ROWS, np.int64)
        self.present: dict[type, Mask] = {}
        self.columns: dict[str, Floats] = {}
        self.texts: dict[float, str] = {0.0: ""}
        # The same memory as the arrays: a memoryview reads and writes single values three times as fast.
        self._cells: dict[str, Any] = {}
        self._kinds: dict[type, tuple[Any, Any]] = {}
        self._presences: dict[tuple[type, ...], list[Any]] = {}

    def add_row(self, entity: int, kinds: tuple[type, ...]) -> Row:
        """A row that has these types of component. Those kept in columns are still to be bound to it."""
        index = self.used
        if index == len(self.ids):
            self._move_rows(np.arange(index))
        self.ids[index] = entity
        self.used = index + 1
        for present in self._presences.get(kinds) or self._presence_of(kinds):
            present[index] = True
        row = self.rows[entity] = Row(self._cells, index, self.texts, kinds)
        return row

    def drop_row(self, entity: int) -> tuple[type, ...]:
        """Gives the types that it had. Its values stay behind, for any component that is still held."""
        row = self.rows.pop(entity)
        for present in self._presences.get(row.kinds) or self._presence_of(row.kinds):
            present[row.index] = False
        return row.kinds

    def _presence_of(self, kinds: tuple[type, ...]) -> list[Any]:
        for kind in kinds:
            self.admit(kind)
        found = self._presences[kinds] = [self._kinds[kind][0] for kind in kinds]
        return found

    def store(self, row: Row, kind: type, component: Any) -> Any:
        """Notes the component, and returns the object that esper should hold for it."""
        if kind not in self._kinds:
            self.admit(kind)
        present, bind = self._kinds[kind]
        present[row.index] = True
        row.kinds += (kind,)
        return bind(component, row) if bind else component

    def discard(self, row: Row, kind: type, stored: Any) -> None:
        present, bind = self._kinds[kind]
        present[row.index] = False
        row.kinds = tuple(other for other in row.kinds if other is not kind)
        if bind:
            detach(stored, kind)
            for slot in slots_of(kind):
                self._cells[slot.column][row.index] = 0.0

    def admit(self, kind: type) -> None:
        """Makes room for a type of component, unless there is some."""
        if kind in self.present:
            return
        if any(other.__name__ == kind.__name__ for other in self.present):
            raise TypeError(f"Two types of component are both named {kind.__name__}.")
        self.present[kind] = np.zeros(len(self.ids), np.bool_)
        if declaration(kind).columns:
            for slot in slots_of(kind):
                self.columns[slot.column] = np.zeros(len(self.ids))
        self._renew_views()

    def rows_with(self, kinds: tuple[type, ...], without: tuple[type, ...] = ()) -> Ints:
        present, used = self.present, self.used
        for kind in kinds + without:
            if kind not in present:
                self.admit(kind)
        mask = present[kinds[0]][:used]
        for kind in kinds[1:]:
            mask = mask & present[kind][:used]
        for kind in without:
            # Has the rest, and not this.
            mask = mask > present[kind][:used]
        return mask.nonzero()[0]

    @property
    def wasteful(self) -> bool:
        return self.used > 2 * len(self.rows) + _LEAST_ROWS

    def compact(self) -> None:
        """Closes the gaps and restores id order. Dropped rows keep the old arrays to themselves."""
        living = [self.rows[entity] for entity in sorted(self.rows)]
        self._cells = {}
        self._move_rows(np.array([row.index for row in living], np.int64))
        for index, row in enumerate(living):
            row.cells, row.index = self._cells, index

    def _move_rows(self, kept: Ints) -> None:
        def moved(array: NDArray[Any]) -> NDArray[Any]:
            larger = np.zeros(max(_LEAST_ROWS, 2 * len(kept)), array.dtype)
            larger[: len(kept)] = array[kept]
            return larger

        self.used = len(kept)
        self.ids = moved(self.ids)
        self.present = {kind: moved(mask) for kind, mask in self.present.items()}
        self.columns = {key: moved(column) for key, column in self.columns.items()}
        self._renew_views()

    def _renew_views(self) -> None:
        self._cells.update({key: column.data for key, column in self.columns.items()})
        self._presences = {}
        self._kinds = {
            kind: (mask.data, binder(kind) if declaration(kind).columns else None)
            for kind, mask in self.present.items()
        }
