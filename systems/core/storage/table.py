"""One row for each entity, in order of id, and one float64 column for each field that crowds carry."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from components.declare import declaration
from systems.core.storage.archetypes import Archetype, Archetypes, Kinds
from systems.core.storage.binding import binder
from systems.core.storage.esper_context import Parts
from systems.core.storage.layout import slots_of, stored_name
from systems.core.storage.rows import Row, attach, detach

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]

_LEAST_ROWS = 1024


class SavedTable(NamedTuple):
    numbering: object
    rows: dict[int, Row]
    ids: Ints
    present: dict[type, Mask]
    columns: dict[str, Floats]


class Table:
    """Rows are appended and never reused, so row order is id order whatever has come and gone."""

    def __init__(self) -> None:
        self.rows: dict[int, Row] = {}
        self.used = 0
        self.ids: Ints = np.zeros(_LEAST_ROWS, np.int64)
        self.present: dict[type, Mask] = {}
        self.expected: dict[str, type] = {}
        self.columns: dict[str, Floats] = {}
        self.texts: dict[float, str] = {0.0: ""}
        # How often each type of component has been removed from a living entity.
        self.removals: dict[type, int] = defaultdict(int)
        # The same memory as the arrays: a memoryview reads and writes single values three times as fast.
        self._cells: dict[str, Any] = {}
        self._presences: dict[Archetype, list[Any]] = {}
        self._archetypes = Archetypes()
        self._found: dict[tuple[Archetype, ...], tuple[int, Ints]] = {}
        # Replaced whenever rows get other indexes.
        self.numbering = object()

    def add_row(self, entity: int, kinds: frozenset[type]) -> Row:
        """A row that has these types of component. Those kept in columns are still to be bound to it."""
        index, archetype = self.used, self._archetypes.of(kinds)
        if index == len(self.ids):
            self._move_rows(np.arange(index), _room_for(index))
        self.ids[index] = entity
        self.used = index + 1
        archetype.added += 1
        for present in self._presences.get(archetype) or self._presence_of(archetype):
            present[index] = True
        row = self.rows[entity] = Row(self._cells, index, self.texts, archetype)
        return row

    def add_rows(self, entities: range, kinds: frozenset[type]) -> list[Row]:
        """`add_row` for each. The rows are next to each other."""
        start, end, archetype = self.used, self.used + len(entities), self._archetypes.of(kinds)
        if end > len(self.ids):
            self._move_rows(np.arange(start), max(_room_for(start), end))
        self.ids[start:end] = entities
        self.used = end
        archetype.added += len(entities)
        flags = np.ones(len(entities), np.bool_).data
        for present in self._presences.get(archetype) or self._presence_of(archetype):
            present[start:end] = flags
        rows = [Row(self._cells, index, self.texts, archetype) for index in range(start, end)]
        self.rows.update(zip(entities, rows, strict=True))
        return rows

    def drop_row(self, entity: int) -> frozenset[type]:
        """Returns the types that it had. Its values stay, so a component that someone holds still reads."""
        row = self.rows.pop(entity)
        index, archetype = row.index, row.archetype
        archetype.removed += 1
        for present in self._presences.get(archetype) or self._presence_of(archetype):
            present[index] = False
        return archetype.kinds

    def _presence_of(self, archetype: Archetype) -> list[Any]:
        for kind in archetype.kinds:
            self.admit(kind)
        found = self._presences[archetype] = [self.present[kind].data for kind in archetype.kinds]
        return found

    def store(self, row: Row, kind: type, component: Any) -> Any:
        """Stores the component, and returns the object that esper should hold for it."""
        self.admit(kind)
        self.present[kind][row.index] = True
        self._change_archetype(row, row.archetype.kinds | {kind})
        return binder(kind)(component, row) if declaration(kind).columns else component

    def discard(self, row: Row, kind: type, stored: Any) -> None:
        self.present[kind][row.index] = False
        self.removals[kind] += 1
        self._change_archetype(row, row.archetype.kinds - {kind})
        if declaration(kind).columns:
            detach(stored, kind)
            for slot in slots_of(kind):
                self._cells[slot.column][row.index] = 0.0

    def _change_archetype(self, row: Row, kinds: frozenset[type]) -> None:
        row.archetype.removed += 1
        row.archetype = self._archetypes.of(kinds)
        row.archetype.added += 1

    def expect(self, kinds: Iterable[type]) -> None:
        """Says which types the names in a snapshot stand for, where several mods use one name."""
        self.expected |= {stored_name(kind): kind for kind in kinds}

    def admit(self, kind: type) -> None:
        """Makes room for a type of component, unless there is some."""
        if kind in self.present:
            return
        if any(stored_name(other) == stored_name(kind) for other in self.present):
            raise TypeError(f"Two types of component are both named {kind.__name__}.")
        self.present[kind] = np.zeros(len(self.ids), np.bool_)
        if declaration(kind).columns:
            for slot in slots_of(kind):
                self.columns[slot.column] = np.zeros(len(self.ids))
                self._cells[slot.column] = self.columns[slot.column].data

    def kinds_in_use(self) -> set[type]:
        return self._archetypes.kinds_in_use()

    def rows_with(self, kinds: Kinds, without: Kinds = ()) -> Ints:
        """The matching rows. Queries that match the same archetypes share one search of the table."""
        archetypes = self._archetypes.matching(kinds, without)
        changes = sum([archetype.added + archetype.removed for archetype in archetypes])
        found = self._found.get(archetypes)
        if found is None or found[0] != changes:
            found = self._found[archetypes] = changes, self._search(kinds, without)
        return found[1]

    def _search(self, kinds: Kinds, without: Kinds) -> Ints:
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

    def rows_of(self, ids: ArrayLike) -> Ints:
        return np.asarray(self.ids[: self.used].searchsorted(ids), np.int64)

    @property
    def wasteful(self) -> bool:
        """Whether most rows are dead; or many are, and the arrays are about to grow."""
        dead, full = self.used - len(self.rows), self.used > len(self.ids) * 7 // 8
        return dead > _LEAST_ROWS + len(self.rows) // (4 if full else 1)

    def sort(self) -> None:
        """Restores id order, after rows were added under earlier ids."""
        self.rows = {entity: self.rows[entity] for entity in sorted(self.rows)}
        self.compact()

    def compact(self) -> None:
        """Closes the gaps. Dropped rows keep the old arrays to themselves."""
        self._cells, self.numbering = {}, object()
        cells, kept = self._cells, []
        for index, row in enumerate(self.rows.values()):
            kept.append(row.index)
            row.cells, row.index = cells, index
        self._move_rows(np.array(kept, np.int64), min(_room_for(len(kept)), len(self.ids)))

    def save(self) -> SavedTable:
        used = self.used
        present = {kind: mask[:used].copy() for kind, mask in self.present.items()}
        columns = {key: column[:used].copy() for key, column in self.columns.items()}
        return SavedTable(self.numbering, self.rows.copy(), self.ids[:used].copy(), present, columns)

    def load(self, saved: SavedTable, changed: dict[int, Parts | None]) -> None:
        """`changed` has each entity whose components differ, with the saved ones, if it was there."""
        moved = [entity for entity, parts in changed.items() if parts is not None]
        for entity, parts in changed.items():
            if entity in self.rows:
                self.rows[entity].archetype.removed += 1
            if parts is not None:
                row = saved.rows[entity]
                row.archetype = self._archetypes.of(frozenset(parts))
                row.archetype.added += 1
                attach(parts, row)
        used = len(saved.ids)
        if saved.numbering is not self.numbering or used > len(self.ids):
            self._cells, self.numbering, moved = {}, saved.numbering, list(saved.rows)
            self._move_rows(np.arange(0), used + 2 * _LEAST_ROWS)
        for entity, index in zip(moved, saved.ids.searchsorted(moved).tolist(), strict=True):
            row = saved.rows[entity]
            row.cells, row.index = self._cells, index
        _overwrite(self.present, saved.present, self.used)
        _overwrite(self.columns, saved.columns, self.used)
        self.ids[:used], self.used, self.rows = saved.ids, used, saved.rows.copy()

    def _move_rows(self, kept: Ints, size: int) -> None:
        def moved(array: NDArray[Any]) -> NDArray[Any]:
            fresh = np.zeros(size, array.dtype)
            array.take(kept, out=fresh[: len(kept)], mode="clip")
            return fresh

        self.used, self._found, self._presences = len(kept), {}, {}
        self.ids = moved(self.ids)
        # One at a time, so that each reuses the memory of the last: fresh pages cost more than the copy.
        for kind, mask in self.present.items():
            self.present[kind] = moved(mask)
        for key, column in self.columns.items():
            self.columns[key] = moved(column)
            self._cells[key] = self.columns[key].data


def _room_for(rows: int) -> int:
    return 2 * rows + 2 * _LEAST_ROWS


def _overwrite(arrays: dict[Any, NDArray[Any]], saved: dict[Any, NDArray[Any]], used: int) -> None:
    """Leaves zeros after the saved values, as a new row expects."""
    for key, array in arrays.items():
        values = saved.get(key, ())
        array[: len(values)] = values
        array[len(values) : used] = 0
