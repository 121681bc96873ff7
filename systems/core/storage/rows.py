"""The objects that esper holds for a component kept in columns: each reads and writes one row."""

from functools import cache, partial
from typing import Any

from components.declare import declaration
from systems.core.storage.archetypes import Archetype
from systems.core.storage.layout import Slot, slots_of, text_code


class Row:
    """Where one entity's values are. Its components share it, so moving the entity is one update."""

    __slots__ = ("archetype", "cells", "index", "texts")

    def __init__(
        self, cells: dict[str, Any], index: int, texts: dict[float, str], archetype: Archetype
    ) -> None:
        self.cells = cells
        self.index = index
        self.texts = texts
        self.archetype = archetype


def detach(live: Any, kind: type) -> None:
    """Gives a live component a row of its own, so that it keeps its values after it is removed."""
    row = live._row
    cells = {slot.column: [row.cells[slot.column][row.index]] for slot in slots_of(kind)}
    live._row = Row(cells, 0, row.texts, row.archetype)


def attach(parts: dict[type, Any], row: Row) -> None:
    """Undoes `detach`, for all of an entity's components."""
    for kind, component in parts.items():
        if declaration(kind).columns:
            component._row = row


@cache
def live_class(kind: type) -> type:
    slots = slots_of(kind)

    def values(component: Any) -> dict[str, Any]:
        return {slot.name: getattr(component, slot.name) for slot in slots}

    def equal(self: Any, other: Any) -> Any:
        return values(self) == values(other) if isinstance(other, kind) else NotImplemented

    namespace = {
        "__slots__": ("_row",),
        "__live_of__": kind,
        "__module__": kind.__module__,
        "__doc__": kind.__doc__,
        "__eq__": equal,
        # `copy`, `pickle` and `dataclasses.replace` all give plain components.
        "__new__": lambda cls, *args, **kwargs: kind(*args, **kwargs),
        "__reduce__": lambda self: (partial(kind, **values(self)), ()),
    }
    return type(kind.__name__, (kind,), namespace | {slot.name: _property(kind, slot) for slot in slots})


def _property(kind: type, slot: Slot) -> property:
    if slot.scalar is None:
        return _rich_property(getattr(kind, slot.name), slot.column)
    if slot.scalar is str:
        return _text_property(slot.column)
    return _number_property(slot.scalar, slot.column)


def _number_property(scalar: type, column: str) -> property:
    def read(self: Any) -> Any:
        row = self._row
        return row.cells[column][row.index]

    def read_converted(self: Any) -> Any:
        row = self._row
        return scalar(row.cells[column][row.index])

    def write(self: Any, value: float) -> None:
        row = self._row
        row.cells[column][row.index] = value

    return property(read if scalar is float else read_converted, write)


def _text_property(column: str) -> property:
    def read(self: Any) -> Any:
        row = self._row
        return row.texts[row.cells[column][row.index]]

    def write(self: Any, text: str) -> None:
        row = self._row
        row.cells[column][row.index] = code = text_code(text)
        row.texts[code] = text

    return property(read, write)


def _rich_property(plain_slot: Any, column: str) -> property:
    def write(self: Any, value: Any) -> None:
        plain_slot.__set__(self, value)
        row = self._row
        row.cells[column][row.index] = 1.0 if value else 0.0

    return property(plain_slot.__get__, write)
