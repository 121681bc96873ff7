"""Saves and loads the fields that no column holds: those of plain components, and the rich ones of crowds."""

from collections.abc import Callable
from copy import copy, deepcopy
from dataclasses import is_dataclass
from enum import Enum
from functools import cache
from itertools import compress
from operator import attrgetter, is_not
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin

from components.declare import declaration
from systems.core.storage.esper_context import Parts, differing
from systems.core.storage.layout import slots_of

Copier = Callable[[Any], Any]


class _Field(NamedTuple):
    name: str
    read: Callable[[Any], Any]
    # None if the values cannot change, and so are shared with the world.
    copier: Copier | None


class SavedField(NamedTuple):
    """One field of every component of one type."""

    field: _Field
    components: list[Any]
    values: list[Any]


class Values:
    """Keeps the components sorted by type, so that a save reads each field of a horde in one C loop."""

    def __init__(self) -> None:
        self._entities: dict[int, Parts] = {}
        self._by_kind: dict[type, dict[int, Any]] = {}

    def save(self, entities: dict[int, Parts]) -> list[SavedField]:
        self._follow(entities)
        saved = []
        for kind, by_entity in self._by_kind.items():
            components = list(by_entity.values())
            for field in _loose_fields(kind) if components else ():
                values = list(map(field.read, components))
                if field.copier:
                    values = list(map(field.copier, values))
                saved.append(SavedField(field, components, values))
        return saved

    def _follow(self, entities: dict[int, Parts]) -> None:
        before, by_kind = self._entities, self._by_kind
        for entity in differing(before, entities):
            for kind in filter(_loose_fields, before.get(entity, ())):
                del by_kind[kind][entity]
            for kind in filter(_loose_fields, entities.get(entity, ())):
                by_kind.setdefault(kind, {})[entity] = entities[entity][kind]
        self._entities = entities


def load_values(saved: list[SavedField]) -> None:
    for (name, read, copier), components, values in saved:
        if copier:
            for component, value in zip(components, values, strict=True):
                object.__setattr__(component, name, copier(value))
        else:
            changed = map(is_not, map(read, components), values)
            for place in compress(range(len(values)), changed):
                object.__setattr__(components[place], name, values[place])


@cache
def comparable_values(kind: type) -> Callable[[Any], object] | None:
    """Reads a component's loose fields, to compare with later. None if that would take a deep copy."""
    fields = _loose_fields(kind)
    if any(field.copier is deepcopy for field in fields):
        return None
    fixed = attrgetter("__class__", *(field.name for field in fields if not field.copier))
    flat = [field.read for field in fields if field.copier]
    return (lambda part: (fixed(part), [copy(read(part)) for read in flat])) if flat else fixed


@cache
def _loose_fields(kind: type) -> tuple[_Field, ...]:
    if not declaration(kind).columns:
        return tuple(_Field(slot.name, slot.read, _copier(slot.hint)) for slot in slots_of(kind))
    # Straight from the slot, past the live object's property.
    rich = [slot for slot in slots_of(kind) if slot.scalar is None]
    return tuple(_Field(slot.name, getattr(kind, slot.name).__get__, _copier(slot.hint)) for slot in rich)


def _copier(hint: Any) -> Copier | None:
    """The cheapest way to copy what has this type."""
    if _immutable(hint):
        return None
    flat = get_origin(hint) in (list, dict) and all(map(_immutable, get_args(hint)))
    return copy if flat else deepcopy


def _immutable(hint: Any, within: tuple[type, ...] = ()) -> bool:
    if get_origin(hint) in (tuple, Union, UnionType):
        return all(_immutable(part, within) for part in get_args(hint) if part is not Ellipsis)
    if get_origin(hint) is Literal or hint in (float, int, bool, str, NoneType, *within):
        return True
    if not isinstance(hint, type):
        return False
    if is_dataclass(hint) and hint.__dataclass_params__.frozen:  # type: ignore[attr-defined]
        return all(_immutable(slot.hint, (*within, hint)) for slot in slots_of(hint))
    return issubclass(hint, Enum)
