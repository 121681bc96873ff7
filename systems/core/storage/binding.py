"""Puts components into their columns and into esper.

The functions are written out field by field, as `dataclasses` writes `__init__`: loops take twice as long.
"""

from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import cache
from typing import Any

import esper

from components.declare import declaration
from systems.core.storage.layout import Slot, slots_of, text_code
from systems.core.storage.rows import Row, live_class

Binder = Callable[[Any, Row], Any]
# Each gives esper's ids for the entities that it makes.
Spawner = Callable[[Sequence[object], Row], int]
LotSpawner = Callable[[Sequence[object], list[Row]], list[int]]


@cache
def binder(kind: type) -> Binder:
    """Copies a component into a row, and returns the live object that stands for it."""
    body = ["cells, at = row.cells, row.index", *_storing(kind, 0), *_standing_in(kind, 0), "return live"]
    bind: Binder = _function("part0, row", body, [kind])
    return bind


@cache
def spawner(*kinds: type) -> Spawner:
    """Makes the entity of a row from components of these types."""
    plain = [f"part{place}" for place, kind in enumerate(kinds) if not declaration(kind).columns]
    body = [_unpacking(kinds), "cells, at = row.cells, row.index", *_storing_all(kinds)]
    spawn: Spawner = _function("parts, row", [*body, *_entering(kinds, plain), "return entity"], kinds)
    return spawn


@cache
def lot_spawner(*kinds: type) -> LotSpawner:
    """The same for rows that are next to each other, which all get copies of the same components."""
    plain = [
        f"kind{place}({', '.join(_copying(slot, place) for slot in slots_of(kind))})"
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
    """With their places. Of two of one type, the later counts."""
    return list({kind: place for place, kind in enumerate(kinds) if declaration(kind).columns}.items())


def _storing_all(kinds: Sequence[type], through: str = "") -> list[str]:
    return [line for kind, place in _in_columns(kinds) for line in _storing(kind, place, through)]


def _storing(kind: type, place: int, through: str = "") -> list[str]:
    """A new row's cells are 0 already, and so are most fields."""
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
    keeping = [f"kind{place}.{name}.__set__(live, part{place}.{name})" for name in rich]
    return [f"live = new(live{place})", "live._row = row", *keeping]


def _entering(kinds: Sequence[type], plain: list[str]) -> list[str]:
    lines = [f"entity = esper.create_entity({', '.join(plain)})"]
    for kind, place in _in_columns(kinds):
        lines += [*_standing_in(kind, place), f"esper.add_component(entity, live, kind{place})"]
    return lines


def _function(parameters: str, body: list[str], kinds: Sequence[type]) -> Any:
    names: dict[str, Any] = {"esper": esper, "new": object.__new__, "text_code": text_code, "copy": deepcopy}
    names |= {f"kind{place}": kind for place, kind in enumerate(kinds)}
    names |= {f"live{place}": live_class(kind) for kind, place in _in_columns(kinds)}
    exec("\n    ".join([f"def bind({parameters}):", *body]), names)
    return names["bind"]
