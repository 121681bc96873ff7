"""Checks an arena level's areas, tags and parts: names that nothing defines, and what can never work."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from components import Health
from components.arena.behaviour import Becomes
from components.arena.combat import Blast, Bullet
from components.arena.places import ArenaEvent, Door, Key, Plate, Switch, Tag, Teleporter
from components.arena.roles import Counts, Expires, Pickup, Resets
from components.arena.stages import Area
from components.core.prefab import Recipe
from components.core.progress import Condition
from components.core.triggers import Trigger
from game.arena.triggers import ArenaAction, ArenaTrigger
from game.level import Finding, KeyPath
from game.level.trigger_checks import Fact, TriggerReview
from game.level.usage import prefabs_from
from game.level.wording import did_you_mean, figure, nearest, shown

_ENDING = {Health, Pickup, Expires, Bullet, Blast}


class Thing(NamedTuple):
    """Something that a level can spawn, and where the level says so."""

    path: KeyPath
    prefab: str
    recipe: Recipe
    # How many there may be: 2 stands for any more than one.
    number: int = 2

    def field(self, kind: type, name: str) -> str:
        """A text field of one of its components, or "" if it lacks that."""
        written = self.recipe.parts.get(kind)
        return "" if written is None else str(getattr(kind(**written), name))

    @property
    def tags(self) -> list[str]:
        return [tag for tag in (self.prefab, self.field(Tag, "name")) if tag]


def with_offspring(things: Iterable[Thing], prefabs: Mapping[str, Recipe]) -> list[Thing]:
    """These, and all that they can drop, fire, summon or become."""
    found = list(things)
    names = prefabs_from((thing.recipe for thing in found), prefabs)
    return [*found, *(Thing(("prefabs", name), name, prefabs[name]) for name in sorted(names))]


def area_faults(areas: Mapping[str, Area], width: float, height: float) -> Iterator[Finding]:
    for name, (left, top, across, down) in areas.items():
        if left + across > width or top + down > height:
            corner, size = (
                f"{figure(left + across)}, {figure(top + down)}",
                f"{figure(width)} by {figure(height)}",
            )
            yield (
                ("areas", name),
                f"{shown(name)} reaches to ({corner}), outside the arena, which is {size} pixels.",
            )


def area_warnings(areas: Mapping[str, Area], cell_size: float) -> Iterator[Finding]:
    """Cells that are written as pixels make a speck in the top left cell, which nobody can enter."""
    for name, area in areas.items():
        left, top, across, down = area
        if max(left + across, top + down) < cell_size:
            meant = f'{{"cells": [{", ".join(f"{number:g}" for number in area)}]}}'
            yield ("areas", name), f"This area is in pixels, and lies within one cell. Did you mean {meant}?"


def unknown_areas(
    named: Iterable[tuple[KeyPath, object]], triggers: Sequence[ArenaTrigger], areas: Mapping[str, object]
) -> Iterator[Finding]:
    """The faults of the triggers' areas, and of those of `named` that are texts."""
    for path, name in (*named, *_named_by(triggers, ("enter",), ("teleport", "respawn_at"))):
        if isinstance(name, str) and name and name not in areas:
            hint = did_you_mean(name, areas) if areas else 'Give the level "areas", and add it there.'
            yield path, f"{shown(name)} is not an area. {hint}"


def unknown_tags(
    triggers: Sequence[ArenaTrigger], things: Iterable[Thing], prefabs: Mapping[str, Recipe]
) -> Iterator[Finding]:
    every = (*things, *(Thing((), name, recipe) for name, recipe in prefabs.items()))
    known = dict.fromkeys(tag for thing in every for tag in thing.tags)
    for path, tag in _named_by(triggers, ("taken", "gone"), ("remove",)):
        if tag not in known:
            near = nearest(tag, known)
            hint = f"Did you mean {shown(near)}?" if near else f'Give something "tag": {shown(tag)}.'
            yield path, f"{shown(tag)} is neither a tag nor a prefab. {hint}"


def _named_by(
    triggers: Sequence[ArenaTrigger], events: tuple[str, ...], actions: tuple[str, ...]
) -> Iterator[tuple[KeyPath, str]]:
    """The names under these keys of `when` and of `do`."""
    for index, trigger in enumerate(triggers):
        for key in events if isinstance(trigger.when, ArenaEvent) else ():
            if name := getattr(trigger.when, key):
                yield ("triggers", index, "when", key), name
        for place, action in enumerate(trigger.do):
            for key in actions:
                if name := getattr(action, key):
                    yield ("triggers", index, "do", place, key), name


def _facts(things: Iterable[Thing]) -> Iterator[Fact]:
    for thing in things:
        parts = thing.recipe.parts.keys()
        ends = bool(parts & _ENDING) and (Resets not in parts or Becomes in parts)
        for tag in thing.tags:
            yield "there", tag
            yield from [("taken", tag)] * (Pickup in parts or Becomes in parts) + [("ends", tag)] * ends
        yield from (("flag", thing.field(kind, "flag")) for kind in (Switch, Plate) if kind in parts)
        yield from [("key", thing.field(Key, "color"))] * (Key in parts)


class PlaceReview(TriggerReview):
    """Also follows what is spawned, taken and removed.

    Args:
        things: What comes with no trigger.
        passing: The tags of what a change of stage can take away.
    """

    def __init__(
        self,
        triggers: Sequence[ArenaTrigger],
        conditions: dict[KeyPath, Condition | None],
        things: Iterable[Thing],
        passing: Iterable[str],
        prefabs: Mapping[str, Recipe],
    ) -> None:
        self._prefabs = prefabs
        self._arena_triggers = triggers
        super().__init__(triggers, conditions, (*_facts(things), *(("ends", tag) for tag in passing)))

    def gives(self, trigger: Trigger) -> Iterator[Fact]:
        yield from super().gives(trigger)
        for action in trigger.do:
            assert isinstance(action, ArenaAction)
            if spawn := action.spawn:
                yield from _facts(with_offspring([Thing((), spawn.prefab, spawn.recipe)], self._prefabs))
            elif action.remove:
                yield "removes", ""

    def needs(self, trigger: Trigger) -> Iterator[Fact]:
        yield from super().needs(trigger)
        if event := _event_of(trigger):
            yield from ((kind, event.taken or event.gone or "") for kind in ("there", "taken", "ends"))
            yield "removes", ""

    def obstacle(self, trigger: Trigger) -> Finding | None:
        event = _event_of(trigger)
        if event and (tag := event.taken or event.gone):
            path = ("when", "taken" if event.taken else "gone")
            if ("there", tag) not in self.possible:
                return path, f"no {shown(tag)} is ever in the arena"
            if event.taken and ("taken", tag) not in self.possible:
                return path, f'{shown(tag)} is no "pickup", so it cannot be taken'
            # A thing has two tags, and may be removed by the other.
            if event.gone and not {("ends", tag), ("removes", "")} & self.possible:
                return path, f'{shown(tag)} never goes, since it "resets" or cannot be killed or taken'
        return super().obstacle(trigger)

    def part_warnings(self, things: Sequence[Thing]) -> Iterator[Finding]:
        """Call it after `warnings`, which works out what is possible."""
        for path, tag in _named_by(self._arena_triggers, (), ("remove",)):
            if ("there", tag) not in self.written:
                yield path, f"No {shown(tag)} is ever in the arena, so this removes nothing."
        pads = Counter[str]()
        for thing in things:
            pads[thing.prefab] += thing.number * (Teleporter in thing.recipe.parts)
        for thing in things:
            if (flag := thing.field(Door, "flag")) and ("flag", flag) not in self.possible:
                yield thing.path, f"This door never opens: {self.unset(flag)}.{self.hint(flag)}"
            if (color := thing.field(Door, "key")) and ("key", color) not in self.possible:
                yield thing.path, f'This door never opens: there is no "key" of the colour {shown(color)}.'
            if (
                pads[thing.prefab] == 1
                and Teleporter in thing.recipe.parts
                and not thing.field(Teleporter, "to")
            ):
                yield thing.path, 'This teleporter leads nowhere. Add a second one, or give it "to".'
        yield from self._idle_keys(things)

    def _idle_keys(self, things: Sequence[Thing]) -> Iterator[Finding]:
        """A key and a plain door look like a pair, but that door opens for anyone."""
        doors = [thing for thing in things if Door in thing.recipe.parts]
        if all(door.field(Door, "key") or door.field(Door, "flag") for door in doors):
            return
        locks = {door.field(Door, "key") for door in doors}
        awaited = {tag for _, tag in _named_by(self._arena_triggers, ("taken", "gone"), ())}
        for thing in things:
            color = thing.field(Key, "color")
            if color and not (color in locks or Counts in thing.recipe.parts or awaited & {*thing.tags}):
                lock = f"{color}_door"
                mend = f"Use {shown(lock)}" if lock in self._prefabs else f'Give a door "key": {shown(color)}'
                yield thing.path, f"This key opens nothing: a plain door needs none. {mend}."


def _event_of(trigger: Trigger) -> ArenaEvent | None:
    when: object = trigger.when
    return when if isinstance(when, ArenaEvent) else None
