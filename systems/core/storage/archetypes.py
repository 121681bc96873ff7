"""Entities counted by their mix of components, which tells when two questions find the same crowd."""

Kinds = tuple[type, ...]


class Archetype:
    """The entities that have just these types of component."""

    __slots__ = ("came", "kinds", "went")

    def __init__(self, kinds: frozenset[type]) -> None:
        self.kinds = kinds
        # These only rise, so while both stay the same, so do the members.
        self.came = self.went = 0


class Archetypes:
    def __init__(self) -> None:
        self._mixes: dict[frozenset[type], Archetype] = {}
        self._matches: dict[tuple[Kinds, Kinds], list[Archetype]] = {}

    def mix_of(self, kinds: frozenset[type]) -> Archetype:
        if kinds not in self._mixes:
            self._mixes[kinds] = Archetype(kinds)
            self._matches.clear()
        return self._mixes[kinds]

    def matching(self, kinds: Kinds, without: Kinds) -> tuple[Archetype, ...]:
        """The mixes with members that have all of `kinds` and none of `without`."""
        mixes = self._matches.get((kinds, without))
        if mixes is None:
            mixes = self._matches[kinds, without] = [
                mix
                for mix in self._mixes.values()
                if mix.kinds.issuperset(kinds) and mix.kinds.isdisjoint(without)
            ]
        return tuple([mix for mix in mixes if mix.came > mix.went])
