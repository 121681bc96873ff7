"""Results that hold until a change of entities that concerns them."""

from typing import Any

Kinds = tuple[type, ...]


class Memo:
    """esper drops every cached query at any change; this drops only those that the change concerns."""

    def __init__(self) -> None:
        self.results: dict[object, Any] = {}
        self._terms: dict[object, tuple[Kinds, Kinds, bool]] = {}
        # By a type that an entity gains or loses, or by all the types of one that comes or goes.
        self._concerned: dict[type | Kinds, list[object]] = {}

    def keep(self, key: object, result: Any, watched: Kinds) -> None:
        """Until any entity gains or loses one of `watched`."""
        self._keep(key, result, (watched, (), False))

    def keep_query(self, key: object, result: Any, kinds: Kinds, without: Kinds = ()) -> None:
        """The same, but an entity that comes or goes matters only if the query finds it."""
        self._keep(key, result, (kinds, without, True))

    def _keep(self, key: object, result: Any, terms: tuple[Kinds, Kinds, bool]) -> None:
        self.results[key] = result
        if self._terms.get(key) != terms:
            self._terms[key] = terms
            self._concerned.clear()

    def changed(self, change: type | Kinds) -> None:
        """An entity has gained or lost this type; or one with these types has come or gone."""
        keys = self._concerned.get(change)
        if keys is None:
            keys = [key for key, terms in self._terms.items() if _concerns(change, *terms)]
            self._concerned[change] = keys
        results = self.results
        for key in keys:
            if key in results:
                del results[key]

    def clear(self) -> None:
        self.results.clear()


def _concerns(change: type | Kinds, kinds: Kinds, without: Kinds, is_query: bool) -> bool:
    if not isinstance(change, tuple):
        return change in kinds or change in without
    has = set(change)
    return has.issuperset(kinds) and has.isdisjoint(without) if is_query else not has.isdisjoint(kinds)
