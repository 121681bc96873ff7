"""Results that hold until an entity gains or loses a component that they depend on."""

from collections.abc import Hashable, Iterable
from typing import Any


class Memo:
    """esper drops every cached query at any change; this drops only those that the change concerns."""

    def __init__(self) -> None:
        self.results: dict[Hashable, Any] = {}
        self._dependents: dict[type, list[Hashable]] = {}

    def keep(self, key: Hashable, result: Any, kinds: Iterable[type]) -> None:
        self.results[key] = result
        for kind in kinds:
            dependents = self._dependents.setdefault(kind, [])
            if key not in dependents:
                dependents.append(key)

    def changed(self, kinds: tuple[type, ...]) -> None:
        dependents = self._dependents
        for kind in kinds:
            if kind in dependents:
                for key in dependents.pop(kind):
                    self.results.pop(key, None)

    def clear(self) -> None:
        self.results.clear()
        self._dependents.clear()
