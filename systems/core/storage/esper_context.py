"""A world's esper context. This is the only module that touches esper's private state.

esper has no public way to choose an entity's id, which restoring a snapshot needs, and it returns queries
in set order, which a replay cannot repeat. So the context is given containers of our own. Through them,
esper's ids are the world's, its queries come in order of id, and its functions that add or remove raise
an error: they would bypass the world's columns and caches.
"""

import os
from collections.abc import Iterable, Iterator
from itertools import compress, filterfalse
from operator import is_not
from typing import Any, NoReturn

import esper

# An entity's components, by their declared types. It is replaced and never changed, so saved states share it.
Parts = dict[type, Any]


def differing(one: dict[int, Parts], other: dict[int, Parts]) -> list[int]:
    """The entities that only one of them has, or that have gained or lost a component."""
    gone = filterfalse(other.__contains__, one.keys())
    return [*gone, *compress(other.keys(), map(is_not, map(one.get, other.keys()), other.values()))]


def _refuse(*_: object) -> NoReturn:
    raise RuntimeError(
        "esper's functions can read a World, but cannot add to it or remove from it. Use world.spawn for"
        " esper.create_entity, world.despawn for esper.delete_entity, world.add for esper.add_component and"
        " world.remove for esper.remove_component. A processor is given the world if its __init__ has a"
        " parameter named world."
    )


class _Ids(set[int]):
    __slots__ = ()
    add = discard = _refuse

    def __iter__(self) -> Iterator[int]:
        return iter(sorted(set.__iter__(self)))


class _Entities(dict[int, Parts]):
    __slots__ = ()
    __setitem__ = __delitem__ = clear = _refuse

    def __iter__(self) -> Iterator[int]:
        return iter(sorted(self.keys()))


class _IdsByKind(dict[type, _Ids]):
    __slots__ = ()
    __setitem__ = __missing__ = clear = _refuse


class EsperContext:
    """The methods that change entities need this context to be esper's current one."""

    def __init__(self) -> None:
        self.name = f"fivefold-{os.urandom(8).hex()}"
        self._entities, self._ids_by_kind = _Entities(), _IdsByKind()
        # The same sets as esper's, in a dict that we may write to.
        self._ids: dict[type, _Ids] = {}

    def enter(self) -> None:
        """Makes this esper's current context."""
        esper.switch_world(self.name)
        vars(esper).update(_entities=self._entities, _components=self._ids_by_kind, _dead_entities=_NO_IDS)

    def close(self) -> None:
        self.enter()
        esper.switch_world("default")
        esper.delete_world(self.name)
        self._entities, self._ids_by_kind, self._ids = _Entities(), _IdsByKind(), {}

    @property
    def entities(self) -> dict[int, Parts]:
        """Only read it."""
        return self._entities

    def create(self, entity: int, parts: Parts) -> None:
        self._entities.setdefault(entity, parts)
        ids = self._ids
        for kind in parts:
            set.add(ids[kind] if kind in ids else self._admit(kind), entity)
        esper.clear_cache()

    def create_many(self, entities: range, kinds: Iterable[type], parts: Iterable[Parts]) -> None:
        self._entities.update(zip(entities, parts, strict=True))
        for kind in kinds:
            self._admit(kind).update(entities)
        esper.clear_cache()

    def delete(self, entity: int) -> None:
        ids = self._ids
        for kind in self._entities.pop(entity):
            ids[kind].remove(entity)
        esper.clear_cache()

    def add(self, entity: int, kind: type, component: object) -> None:
        self._entities.update({entity: self._entities[entity] | {kind: component}})
        set.add(self._admit(kind), entity)
        esper.clear_cache()

    def remove(self, entity: int, kind: type) -> Any:
        self._ids[kind].remove(entity)
        esper.clear_cache()
        self._entities.update({entity: (parts := self._entities[entity].copy())})
        return parts.pop(kind)

    def _admit(self, kind: type) -> _Ids:
        if kind not in self._ids:
            self._ids[kind] = self._ids_by_kind.setdefault(kind, _Ids())
        return self._ids[kind]


_NO_IDS = _Ids()
