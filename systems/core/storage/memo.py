"""A cache of queries and indexes, which drops each when an entity change affects it."""

from collections.abc import Callable
from itertools import count
from typing import Any, TypeVar

from systems.core.storage.archetypes import Kinds

# A type that an entity gains or loses, or all the types of one that comes or goes.
Change = type | frozenset[type]

Builder = TypeVar("Builder", bound=Callable[..., Any])

_READ_ONLY: set[object] = set()


def read_only(build: Builder) -> Builder:
    """Marks an index that nobody updates in place. Loading a saved state keeps it, if it is still right."""
    _READ_ONLY.add(build)
    return build


class Memo:
    """esper drops every cached query at any change; this drops only those that the change concerns."""

    def __init__(self) -> None:
        self.results: dict[object, Any] = {}
        self._terms: dict[object, tuple[Kinds, Kinds, bool]] = {}
        # Each index that has been kept, and which build of it this is.
        self._builds: dict[object, int] = {}
        self._count = count(1)
        self._concerned: dict[Change, list[object]] = {}
        # Entities often spawn and despawn in runs of one kind, and only the first has results to drop.
        self._last_change: Change | None = None

    def keep(self, key: object, result: Any, watched: Kinds) -> None:
        """Caches a result until any entity gains or loses one of `watched`."""
        self._keep(key, result, (watched, (), False))
        self._builds[key] = next(self._count)

    def keep_query(self, key: object, result: Any, kinds: Kinds, without: Kinds = ()) -> None:
        """The same, but an entity that comes or goes matters only if the query finds it."""
        self._keep(key, result, (kinds, without, True))

    def renew(self, key: object, result: Any) -> None:
        """Caches a result again, watching the same types. It does nothing for a key never kept before."""
        if key in self._terms:
            self.results[key], self._last_change = result, None

    def _keep(self, key: object, result: Any, terms: tuple[Kinds, Kinds, bool]) -> None:
        self.results[key], self._last_change = result, None
        if self._terms.get(key) != terms:
            self._terms[key] = terms
            self._concerned.clear()

    def changed(self, change: Change) -> None:
        if change is self._last_change:
            return
        self._last_change = change
        keys = self._concerned.get(change)
        if keys is None:
            keys = [key for key, terms in self._terms.items() if _concerns(change, *terms)]
            self._concerned[change] = keys
        results = self.results
        for key in keys:
            if key in results:
                del results[key]

    def save(self) -> dict[object, int]:
        """Which builds of the read-only indexes are in use."""
        return {
            key: build for key, build in self._builds.items() if key in _READ_ONLY and key in self.results
        }

    def load(self, saved: dict[object, int]) -> None:
        """Drops every index but those. Queries stay: `changed` deals with them."""
        for key, build in self._builds.items():
            if saved.get(key) != build:
                self.results.pop(key, None)

    def drop_all(self, of: type) -> None:
        for key in [key for key, result in self.results.items() if isinstance(result, of)]:
            del self.results[key]

    def clear(self) -> None:
        self.results.clear()


def _concerns(change: Change, kinds: Kinds, without: Kinds, is_query: bool) -> bool:
    if not isinstance(change, frozenset):
        return change in kinds or change in without
    if is_query:
        return change.issuperset(kinds) and change.isdisjoint(without)
    return not change.isdisjoint(kinds)
