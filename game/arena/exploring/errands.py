"""Reads a place for the bot: what is worth doing, what works the doors, and what to keep off."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from components import Health, Position, Shape, Velocity
from components.arena.combat import Blast, Solid, Touch
from components.arena.effects import Owner
from components.arena.places import ArenaEvent, Door, Key, PlaceAction, Plate, Switch, Teleporter
from components.arena.roles import Counts, Kind, Pickup
from components.arena.stages import StageClock, Stages
from components.core.body import Point
from components.core.progress import Condition, Goals, Progress
from components.core.triggers import Trigger, TriggerLog, Triggers
from game.arena.exploring.zones import Zone
from systems import World
from systems.arena.places.doors import keys_held
from systems.arena.places.tags import tagged
from systems.arena.places.teleporting import destination, middle_of
from systems.arena.waves.stages import stage_progress
from systems.core.storage.crowd import Crowd

Flags = frozenset[str]


class Site(NamedTuple):
    """Somewhere to go, and what going there does."""

    # In a designer's words, such as "the red_key".
    name: str
    zone: Zone
    # The entity, or 0 for an area.
    entity: int = 0
    sets: Flags = frozenset()
    clears: Flags = frozenset()
    toggles: Flags = frozenset()
    # How long the flags that it sets stay set, if not for good.
    seconds: float | None = None
    leads_to: Point | None = None
    # Whether it is to be shot, and not touched.
    shoot: bool = False

    def flags_after(self, flags: Flags) -> Flags:
        return ((flags | self.sets) - self.clears) ^ self.toggles


def still_hazards(world: World) -> Crowd:
    """Things on the map that hurt, and can be neither moved nor killed."""
    things = world.columns(Touch, Position, Shape, without=(Velocity, Health, Pickup, Solid, Blast, Owner))
    return things.where(things[Touch].health < 0)


class Survey:
    """The place as it is in this tick, for a player of this radius."""

    def __init__(self, world: World, radius: float) -> None:
        self._world, self._radius = world, radius
        self._progress, self._goals = world.single(Progress), world.constant(Goals, Goals())
        self.flags = frozenset(self._progress.flags)
        self._fired = {index: n for _, (log,) in world.query(TriggerLog) for index, n in log.fired.items()}
        listed = world.constant(Triggers, Triggers()).listed
        self._live = {
            index: trigger
            for index, trigger in enumerate(listed)
            if not trigger.times or self._fired.get(index, 0) < trigger.times
        }
        self._fatal = set(_flags_in([self._goals.lose], wanted=True))
        for trigger in self._live.values():
            if isinstance(trigger.when, Condition) and self._is_trap(trigger):
                self._fatal.update(_flags_in([trigger.when], wanted=True))
        # What moves the player or changes a flag, and what loses the game.
        self.controls: list[Site] = []
        self.traps: list[Site] = []
        for site in self._fittings():
            (self.traps if self._fatal & (site.sets | site.toggles) else self.controls).append(site)
        for trigger in self._live.values():
            if self._is_trap(trigger) and self._allows(trigger):
                self.traps += self._causes(trigger)
            elif self._allows(trigger):
                self.controls += self._as_controls(trigger)

    def thing(self, entity: int, *, shoot: bool = False) -> Site:
        kind, zone = self._world.find(entity, Kind), Zone.of_thing(self._world, entity, self._radius)
        return Site(f"the {kind.prefab}" if kind and kind.prefab else "a thing", zone, entity, shoot=shoot)

    def flag_doors(self) -> list[tuple[str, Site]]:
        return [(door.flag, self.thing(entity)) for entity, (door,) in self._world.query(Door) if door.flag]

    def exits(self) -> list[Site]:
        found = self._world.query(Counts, Pickup)
        return [self.thing(entity) for entity, (counts, _) in found if counts.toward == "reached"]

    def exit_is_enough(self) -> bool:
        """Whether touching an exit now would win the game or end the stage."""
        goal, until = self._conditions()
        return any(
            condition.holds(replace(progress, counts=progress.counts | {"reached": 1}))
            for condition, progress in ((goal, self._progress), (until, stage_progress(self._world)))
            if condition
        )

    def chores(self) -> list[Site]:
        """All that may bring the goal nearer, but for exits and enemies."""
        world, held = self._world, keys_held(self._world)
        found = [self.thing(e) for e, (key, _) in world.query(Key, Pickup) if key.color not in held]
        found += [
            self.thing(e) for e, (counts, _) in world.query(Counts, Pickup) if counts.toward != "reached"
        ]
        found += [self.thing(e, shoot=True) for e, _ in world.query(Counts, Solid, Health)]
        conditions, unwise = list(self._conditions()), {site.zone for site in self.traps}
        for index, trigger in self._live.items():
            # One that counts its firings may be meant to use them all.
            if self._is_trap(trigger) or (index in self._fired and not trigger.times):
                continue
            conditions += [condition for _, condition in trigger.conditions()]
            if not self._allows(trigger):
                # A pickup can be taken only once, so it waits until the trigger's `if` holds.
                unwise.update(site.zone for site in self._causes(trigger) if site.entity)
            elif not all(map(_only_moves, trigger.do)):
                found += self._causes(trigger)
        to_set = set(_flags_in(conditions, wanted=True))
        to_clear = set(_flags_in(conditions, wanted=False)) - to_set
        for site in self.controls:
            after = site.flags_after(self.flags)
            if (after - self.flags) & to_set or (self.flags - after) & to_clear:
                found.append(site)
        return [site for site in found if site.zone not in unwise]

    def _conditions(self) -> tuple[Condition | None, Condition | None]:
        return self._goals.win, self._world.constant(Stages)[self._world.single(StageClock).number].until

    def _allows(self, trigger: Trigger) -> bool:
        return not trigger.if_ or trigger.if_.holds(self._progress)

    def _is_trap(self, trigger: Trigger) -> bool:
        """One that loses after a delay is a countdown, which the level may mean the player to start."""
        return not trigger.after and any(each.end == "lost" or each.set in self._fatal for each in trigger.do)

    def _causes(self, trigger: Trigger) -> list[Site]:
        """What the player can go to, or shoot, to fire it."""
        world, event = self._world, trigger.when
        if not isinstance(event, ArenaEvent):
            return []
        if event.enter:
            return [Site(f"the area {event.enter}", Zone.of_area(world, event.enter))]
        things = tagged(world, event.taken or event.gone or "")
        found = [self.thing(entity) for entity in things if world.has(entity, Pickup)]
        breakable = (entity for entity in things if world.has(entity, Solid) and world.has(entity, Health))
        return found + [self.thing(entity, shoot=True) for entity in breakable if event.gone]

    def _as_controls(self, trigger: Trigger) -> Iterator[Site]:
        """An area can be a switch or a teleporter too."""
        if isinstance(trigger.when, ArenaEvent) and trigger.when.enter:
            sets = frozenset(action.set for action in trigger.do if action.set)
            clears = frozenset(action.clear for action in trigger.do if action.clear)
            areas = [each.teleport for each in trigger.do if isinstance(each, PlaceAction) and each.teleport]
            to = middle_of(self._world, areas[-1]) if areas else None
            if sets or clears or to:
                yield self._causes(trigger)[0]._replace(sets=sets, clears=clears, leads_to=to)

    def _fittings(self) -> Iterator[Site]:
        world = self._world
        for entity, (switch,) in world.query(Switch):
            site, flags = self.thing(entity), frozenset([switch.flag])
            yield site._replace(toggles=flags) if switch.toggles else site._replace(sets=flags)
        for entity, (plate,) in world.query(Plate):
            yield self.thing(entity)._replace(sets=frozenset([plate.flag]), seconds=plate.seconds)
        for entity, _ in world.query(Teleporter):
            if to := destination(world, entity):
                yield self.thing(entity)._replace(leads_to=to)


def _only_moves(action: object) -> bool:
    return isinstance(action, PlaceAction) and action.teleport is not None


def _flags_in(conditions: Iterable[Condition | None], *, wanted: bool) -> Iterator[str]:
    """The flags that these conditions want set, or else those that they want clear."""
    for condition in conditions:
        for path, part in condition.parts() if condition else ():
            if part.flag and (path.count("not") % 2 == 0) == wanted:
                yield part.flag
