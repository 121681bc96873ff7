"""Counts entities by archetype (their set of component types), so that equivalent queries share a result."""

Kinds = tuple[type, ...]


class Archetype:
    """The entities that have just these types of component."""

    __slots__ = ("added", "kinds", "removed")

    def __init__(self, kinds: frozenset[type]) -> None:
        self.kinds = kinds
        # These only increase, so if neither has changed, the members have not.
        self.added = self.removed = 0


class Archetypes:
    def __init__(self) -> None:
        self._by_kinds: dict[frozenset[type], Archetype] = {}
        self._matches: dict[tuple[Kinds, Kinds], list[Archetype]] = {}

    def of(self, kinds: frozenset[type]) -> Archetype:
        if kinds not in self._by_kinds:
            self._by_kinds[kinds] = Archetype(kinds)
            self._matches.clear()
        return self._by_kinds[kinds]

    def kinds_in_use(self) -> set[type]:
        return set().union(*[each.kinds for each in self._by_kinds.values() if each.added > each.removed])

    def matching(self, kinds: Kinds, without: Kinds) -> tuple[Archetype, ...]:
        """The non-empty archetypes that have all of `kinds` and none of `without`."""
        archetypes = self._matches.get((kinds, without))
        if archetypes is None:
            archetypes = self._matches[kinds, without] = [
                archetype
                for archetype in self._by_kinds.values()
                if archetype.kinds.issuperset(kinds) and archetype.kinds.isdisjoint(without)
            ]
        return tuple([archetype for archetype in archetypes if archetype.added > archetype.removed])
