"""The hash of all that decides a world's future.

It goes by the names of components and fields, and leaves out fields at their default, so neither a new
field nor a change of storage alters it. Replays store it: any change here breaks them all.
"""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from hashlib import sha256
from operator import attrgetter
from typing import Any

import numpy as np

from components.declare import declaration
from systems.core.storage.fields import all_default, is_default, kinds_in, numbers_of, values_of
from systems.core.storage.layout import slots_of, stored_name
from systems.core.storage.memo import read_only
from systems.core.world import World


def digest(world: World) -> str:
    result = sha256(f"{world.tick} {world.next_id} {world.random.state} {constants_digest(world)}".encode())
    for kind in kinds_in(world):
        if declaration(kind).cosmetic:
            continue
        result.update(kind.__name__.encode() + world.columns(kind).ids.astype("<i8").tobytes())
        for slot in sorted(slots_of(kind), key=attrgetter("name")):
            if not all_default(world, kind, slot):
                result.update(slot.name.encode())
                if slot.scalar is None:
                    result.update(_text(values_of(world, kind, slot)))
                else:
                    result.update(_number_bytes(numbers_of(world, kind, slot)))
    return result.hexdigest()[:16]


def constants_digest(world: World) -> str:
    """The part that the level fixes."""
    return world.index(_digest_constants)


@read_only
def _digest_constants(world: World) -> str:
    stated = {kind: plain for kind, constant in world.constants.items() if (plain := _canonical(constant))}
    return sha256(_text(stated)).hexdigest()[:16]


def _number_bytes(numbers: np.ndarray[Any, Any]) -> bytes:
    # Adding zero turns -0.0 into 0.0, which it equals.
    return bytes(np.asarray(numbers + 0.0, "<f8").tobytes())


def _text(value: Any) -> bytes:
    return json.dumps(_canonical(value), sort_keys=True, separators=(",", ":")).encode()


def _key(key: object) -> str:
    if not isinstance(key, type):
        return str(key)
    # A recipe may hold a mod's component beside one of the game's that has the same name.
    return stored_name(key) if declaration(key).key else key.__name__


def _canonical(value: Any) -> Any:
    """JSON data that is the same for equal values: 1 and 1.0, a tuple and a list."""
    match value:
        case Enum():
            return _canonical(value.value)
        case None | bool() | int() | str():
            return value
        case float():
            return int(value) if value.is_integer() else float(value)
        case tuple() | list():
            return [_canonical(item) for item in value]
        case np.ndarray():
            return [value.shape, sha256(_number_bytes(value)).hexdigest()]
        case np.generic():
            return _canonical(value.item())
        case Mapping():
            return {
                _key(key): _canonical(item)
                for key, item in value.items()
                if not (isinstance(key, type) and declaration(key).cosmetic)
            }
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
