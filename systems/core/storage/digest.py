"""The hash of all that decides a world's future.

It goes by the names of components and fields, and leaves out fields at their default, so neither a new
field nor a change of storage alters it. Replays store it: any change here breaks them all.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from hashlib import sha256
from operator import attrgetter
from struct import pack
from types import NoneType
from typing import Any

import numpy as np

from components.declare import declaration
from systems.core.storage.fields import is_default, kinds_in, stated_fields
from systems.core.storage.layout import Slot, slots_of, stored_name
from systems.core.storage.memo import read_only
from systems.core.storage.values import comparable_values
from systems.core.world import World

_ENCODER = json.JSONEncoder(sort_keys=True, separators=(",", ":"), check_circular=False)
_PLAIN = frozenset({NoneType, bool, int, str})
# A larger crowd is quicker to encode than to compare.
_MOST_COMPARED = 250


class Hasher:
    """Hashes one world again and again, and encodes only the types of component that have changed.

    The values are compared on every call, so the cache cannot go stale.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._last: dict[type, tuple[list[Any], bytes]] = {}

    def digest(self) -> str:
        return digest(self._world, self._encoded)

    def _encoded(self, world: World, kind: type) -> bytes:
        if (imprint := _imprinter(kind)(world)) is None:
            return _encoded(world, kind)
        if (last := self._last.get(kind)) is None or last[0] != imprint:
            last = self._last[kind] = imprint, _encoded(world, kind)
        return last[1]


@cache
def _imprinter(kind: type) -> Callable[[World], list[Any] | None]:
    """Makes a function that copies all values of this type, or gives None if encoding them is quicker."""
    read, columns = comparable_values(kind), [slot.column for slot in slots_of(kind)]
    if read is None:
        return lambda _: None

    def of_objects(world: World) -> list[Any] | None:
        found: list[tuple[int, tuple[Any]]] = world.query(kind)
        return [(entity, read(part)) for entity, (part,) in found] if len(found) <= _MOST_COMPARED else None

    def of_columns(world: World) -> list[Any] | None:
        if len(rows := world.table.rows_with((kind,))) > _MOST_COMPARED:
            return None
        return [of_objects(world), *[world.table.columns[column][rows].tobytes() for column in columns]]

    return of_columns if declaration(kind).columns else of_objects


def _encoded(world: World, kind: type) -> bytes:
    """Every component of one type."""
    pieces = [kind.__name__.encode(), world.columns(kind).ids.astype("<i8").tobytes()]
    for slot, values in stated_fields(world, kind, _slots_by_name(kind)):
        pieces += slot.name.encode(), _number_bytes(values) if slot.scalar else _text(values)
    return b"".join(pieces)


def digest(world: World, encoded: Callable[[World, type], bytes] = _encoded) -> str:
    result = sha256(f"{world.tick} {world.next_id} {world.random.state} {constants_digest(world)}".encode())
    for kind in kinds_in(world):
        if not declaration(kind).cosmetic:
            result.update(encoded(world, kind))
    return result.hexdigest()[:16]


@cache
def _slots_by_name(kind: type) -> list[Slot]:
    return sorted(slots_of(kind), key=attrgetter("name"))


def constants_digest(world: World) -> str:
    """The part that the level fixes."""
    return world.index(_digest_constants)


@read_only
def _digest_constants(world: World) -> str:
    stated = {kind: plain for kind, constant in world.constants.items() if (plain := _canonical(constant))}
    return sha256(_text(stated)).hexdigest()[:16]


def _number_bytes(numbers: np.ndarray[Any, Any] | list[float]) -> bytes:
    # Adding zero turns -0.0 into 0.0, which it equals.
    if isinstance(numbers, list):
        return pack(f"<{len(numbers)}d", *[number + 0.0 for number in numbers])
    return np.asarray(numbers + 0.0, "<f8").tobytes()


def _text(value: Any) -> bytes:
    return _ENCODER.encode(_canonical(value)).encode()


def _key(key: object) -> str:
    if not isinstance(key, type):
        return str(key)
    # A recipe may hold a mod's component beside one of the game's that has the same name.
    return stored_name(key) if declaration(key).key else key.__name__


def _canonical(value: Any) -> Any:
    """JSON data that is the same for equal values: 1 and 1.0, a tuple and a list."""
    if type(value) in _PLAIN:
        return value
    match value:
        case Enum():
            return _canonical(value.value)
        case tuple() | list():
            return list(map(_canonical, value))
        case float():
            return int(value) if value.is_integer() else float(value)
        case int() | str():
            return value
        case dict() | Mapping():
            return {
                _key(key): _canonical(item)
                for key, item in value.items()
                if not (isinstance(key, type) and declaration(key).cosmetic)
            }
        case np.ndarray():
            return [value.shape, sha256(_number_bytes(value)).hexdigest()]
        case np.generic():
            return _canonical(value.item())
    if not is_dataclass(value):
        raise TypeError(f"A component or constant cannot hold a {type(value).__name__}.")
    # `field(compare=False)` marks what no rule reads, such as a piece's colour.
    kind: type = type(value)
    decisive = {field.name for field in fields(value) if field.compare}
    return {
        slot.name: _canonical(getattr(value, slot.name))
        for slot in slots_of(kind)
        if slot.name in decisive and not is_default(getattr(value, slot.name), slot)
    }
