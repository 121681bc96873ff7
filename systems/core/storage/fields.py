"""Reads one field of one type of component across a world, wherever that field is stored."""

from dataclasses import MISSING
from typing import Any

import numpy as np

from components.declare import declaration
from systems.core.storage.layout import Slot, stored_name, text_code
from systems.core.storage.table import Floats
from systems.core.world import World


def kinds_in(world: World) -> list[type]:
    """The types of component that some entity has, by name."""
    kinds = [kind for kind in world.table.present if len(world.columns(kind))]
    return sorted(kinds, key=lambda kind: (kind.__name__, stored_name(kind)))


def numbers_of(world: World, kind: type, slot: Slot) -> Floats:
    """A scalar field in order of id, with texts as their codes."""
    if declaration(kind).columns:
        numbers: Floats = getattr(world.columns(kind)[kind], slot.name)
        return numbers
    return np.array([as_number(value) for value in values_of(world, kind, slot)], np.float64)


def values_of(world: World, kind: type, slot: Slot) -> list[Any]:
    """Any field in order of id, as Python values."""
    if slot.scalar is None or not declaration(kind).columns:
        found: list[tuple[int, tuple[Any]]] = world.query(kind)
        return [getattr(component, slot.name) for _, (component,) in found]
    return as_values(world, slot, numbers_of(world, kind, slot))


def as_values(world: World, slot: Slot, numbers: Floats) -> list[Any]:
    """Some of a scalar field's column, as Python values."""
    if slot.scalar is str:
        return [world.table.texts[code] for code in numbers.tolist()]
    values: list[Any] = numbers.astype(slot.scalar).tolist()
    return values


def all_default(world: World, kind: type, slot: Slot) -> bool:
    if slot.default is MISSING:
        return False
    if slot.scalar is not None:
        return bool((numbers_of(world, kind, slot) == as_number(slot.default)).all())
    if declaration(kind).columns and slot.default == ():
        return not numbers_of(world, kind, slot).any()
    return all(is_default(value, slot) for value in values_of(world, kind, slot))


def is_default(value: Any, slot: Slot) -> bool:
    return not isinstance(value, np.ndarray) and bool(value == slot.default)


def as_number(value: float | str) -> float:
    return text_code(value) if isinstance(value, str) else value
