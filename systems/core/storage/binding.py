"""Copies components into their columns, and makes the live objects that esper holds for them.

The functions are generated field by field, as `dataclasses` generates `__init__`: loops take twice as long.
"""

from collections.abc import Callable, Collection, Sequence
from copy import deepcopy
from functools import cache
from typing import Any

from components.declare import declaration
from systems.core.storage.esper_context import Parts
from systems.core.storage.layout import Slot, slots_of, text_code
from systems.core.storage.rows import Row, live_class

Binder = Callable[[Any, Row], Any]
Spawner = Callable[[Collection[object], Row], Parts]
LotSpawner = Callable[[Sequence[object], list[Row]], list[Parts]]


@cache
def binder(kind: type) -> Binder:
    """Copies a component into a row, and returns the live object that stands for it."""
    body = ["cells, at = row.cells, row.index", *_storing(kind, 0), *_standing_in(kind, 0), "return live0"]
    bind: Binder = _function("part0, row", body, [kind])
    return bind


@cache
def spawner(*kinds: type) -> Spawner:
    """Stores components of these types in a new row, and returns what esper should hold for them."""
    plain = [f"kind{place}: part{place}" for place, kind in enumerate(kinds) if not declaration(kind).columns]
    body = [_unpacking(kinds), "cells, at = row.cells, row.index", *_storing_all(kinds)]
    spawn: Spawner = _function("parts, row", [*body, *_entering(kinds, plain), "return entity"], kinds)
    return spawn


@cache
def lot_spawner(*kinds: type) -> LotSpawner:
    """The same for rows that are next to each other, which all get copies of the same components."""
    plain = [
        f"kind{place}: kind{place}({', '.join(_copying(slot, place) for slot in slots_of(kind))})"
        for place, kind in enumerate(kinds)
        if not declaration(kind).columns
    ]
    body = [
        _unpacking(kinds),
        "row, entities = rows[0], []",
        "cells, at = row.cells, slice(row.index, row.index + len(rows))",
        # Behind each memoryview is its array, which can fill a slice.
        *_storing_all(kinds, ".obj"),
        "for row in rows:",
        *(f"    {line}" for line in [*_entering(kinds, plain), "entities.append(entity)"]),
        "return entities",
    ]
    spawn: LotSpawner = _function("parts, rows", body, kinds)
    return spawn


def _copying(slot: Slot, place: int) -> str:
    value = f"part{place}.{slot.name}"
    return f"{slot.name}={value if slot.scalar else f'copy({value})'}"


def _unpacking(kinds: Sequence[type]) -> str:
    return f"[{', '.join(f'part{place}' for place in range(len(kinds)))}] = parts"


def _in_columns(kinds: Sequence[type]) -> list[tuple[type, int]]:
    """The types kept in columns, each with its index in `kinds`. If a type repeats, the last one wins."""
    return list({kind: place for place, kind in enumerate(kinds) if declaration(kind).columns}.items())


def _storing_all(kinds: Sequence[type], through: str = "") -> list[str]:
    return [line for kind, place in _in_columns(kinds) for line in _storing(kind, place, through)]


def _storing(kind: type, place: int, through: str = "") -> list[str]:
    """Skips zeros, which most fields are: a row's cells are 0 for each component that it lacks."""
    lines = []
    for slot in slots_of(kind):
        cell, value = f"cells[{slot.column!r}]{through}[at]", f"(value := part{place}.{slot.name})"
        if slot.scalar is None:
            lines.append(f"if {value}: {cell} = 1.0")
        elif slot.scalar is str:
            lines.append(f"if {value}: {cell} = code = text_code(value); row.texts[code] = value")
        else:
            lines.append(f"if {value} != 0: {cell} = value")
    return lines


def _standing_in(kind: type, place: int) -> list[str]:
    rich = [slot.name for slot in slots_of(kind) if slot.scalar is None]
    keeping = [f"kind{place}.{name}.__set__(live{place}, part{place}.{name})" for name in rich]
    return [f"live{place} = new(live_class{place})", f"live{place}._row = row", *keeping]


def _entering(kinds: Sequence[type], plain: list[str]) -> list[str]:
    stored = _in_columns(kinds)
    entries = [*plain, *(f"kind{place}: live{place}" for _, place in stored)]
    lines = [line for kind, place in stored for line in _standing_in(kind, place)]
    return [*lines, f"entity = {{{', '.join(entries)}}}"]


def _function(parameters: str, body: list[str], kinds: Sequence[type]) -> Any:
    names: dict[str, Any] = {"new": object.__new__, "text_code": text_code, "copy": deepcopy}
    names |= {f"kind{place}": kind for place, kind in enumerate(kinds)}
    names |= {f"live_class{place}": live_class(kind) for kind, place in _in_columns(kinds)}
    exec("\n    ".join([f"def bind({parameters}):", *body]), names)
    return names["bind"]
