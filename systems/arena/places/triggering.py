"""The events and actions that triggers have in an arena."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from components import Position, Shape, Velocity
from components.arena.behaviour import Climbs
from components.arena.combat import Blast, Bullet, Solid
from components.arena.places import Areas, ArenaEvent, Objective, PlaceAction, Sightings, Tag, WaveAction
from components.arena.player import Player
from components.arena.roles import Kind, Lasting
from components.arena.stages import StageClock
from components.core.body import Point
from components.core.progress import Progress
from components.core.triggers import Action, TriggerLog, Triggers
from components.time import TICKS_PER_SECOND
from systems.arena.combat.removal_events import Died, Fate, Taken, removal_event
from systems.arena.navigation.placement import nearest_open_place
from systems.arena.navigation.wall_sliding import SLACK
from systems.arena.navigation.walls import walls_of
from systems.arena.places.regrouping import note_leader, regroup
from systems.arena.places.tags import codes_present, tagged
from systems.arena.places.teleporting import middle_of, move_respawn, teleport
from systems.arena.waves.spawning import spawn_wave
from systems.arena.waves.stages import count_cleared
from systems.core.event import Event
from systems.core.storage.layout import text_code
from systems.core.storage.memo import read_only
from systems.core.world import World
from systems.geometry.contact import NEVER, entry_time
from systems.geometry.vectors import body_radii
from systems.story import game_record
from systems.triggering import Players, Triggering

# Pixels by which sliding along a wall may add to a step.
_SLIDE = 1.0


class Entered(Event):
    """A player has come into an area that some trigger watches."""

    player: int
    area: str


class Vanished(Fate):
    """A trigger has removed it."""


@read_only
class _Listeners:
    """The triggers by the area or tag that they watch."""

    def __init__(self, world: World) -> None:
        self.enter: dict[str, list[int]] = defaultdict(list)
        self.taken: dict[str, list[int]] = defaultdict(list)
        self.gone: dict[str, list[int]] = defaultdict(list)
        for index, trigger in enumerate(world.constant(Triggers).listed):
            if isinstance(event := trigger.when, ArenaEvent):
                watchers = self.enter if event.enter else self.taken if event.taken else self.gone
                watchers[event.enter or event.taken or event.gone or ""].append(index)
        self.gone_tags = sorted(self.gone)
        self.gone_codes = np.array([text_code(tag) for tag in self.gone_tags])
        self._names = list(self.enter)
        boxes = np.array([world.constant(Areas).named[name] for name in self._names]).reshape(-1, 4)
        self._left, self._top, self._width, self._height = boxes.T.copy()
        self._thinnest = float(boxes[:, 2:].min(initial=np.inf))

    def areas_at(self, x: float, y: float) -> list[str]:
        x_in, y_in = x - self._left, y - self._top
        inside = (x_in >= 0) & (x_in < self._width) & (y_in >= 0) & (y_in < self._height)
        return [self._names[place] for place in inside.nonzero()[0].tolist()]

    def areas_crossed(self, start: Point, end: Point) -> list[str]:
        """Those on the way, if any is thin enough to be crossed in this one step."""
        dx, dy = end[0] - start[0], end[1] - start[1]
        if max(abs(dx), abs(dy)) <= self._thinnest:
            return []
        across, down, zero = self._width / 2, self._height / 2, np.zeros(len(self._names))
        x, y = start[0] - self._left - across, start[1] - self._top - down
        times = entry_time(x, y, zero + dx, zero + dy, across, down, zero)
        return [self._names[place] for place in (times < NEVER).nonzero()[0].tolist()]


def _watched_present(world: World) -> list[str]:
    """Of the tags that a trigger waits to see gone, those that something has, sorted."""
    listeners = world.index(_Listeners)
    present = np.isin(listeners.gone_codes, codes_present(world))
    return [listeners.gone_tags[place] for place in present.nonzero()[0].tolist()]


class ArenaTriggering(Triggering):
    """Triggers also fire as players enter areas and as tagged things are taken or go, and change the arena.

    It runs before a stage is judged, so enemies that a trigger brings keep the stage from being cleared.
    """

    def causes(self, log: TriggerLog, progress: Progress) -> Iterator[tuple[int, Players]]:
        world, listeners = self.world, self.world.index(_Listeners)
        count_cleared(world)
        yield from super().causes(log, progress)
        if listeners.enter:
            yield from self._entries(listeners)
        for taken in world.events(Taken) if listeners.taken else ():
            players = (taken.by,) if world.has(taken.by, Player) else ()
            for tag in (taken.prefab, *taken.tags):
                yield from ((index, players) for index in listeners.taken.get(tag, ()))
        if listeners.gone:
            yield from ((index, ()) for tag in self._gone(listeners) for index in listeners.gone[tag])

    def _entries(self, listeners: _Listeners) -> Iterator[tuple[int, Players]]:
        seen = game_record(self.world, Sightings)
        for player, (_, position, velocity) in self.world.query(Player, Position, Velocity):
            here, before = (position.x, position.y), seen.places.get(player)
            if here == before:
                continue
            areas = listeners.areas_at(*here)
            crossed = (
                listeners.areas_crossed(before, here) if before and _walked(before, here, velocity) else []
            )
            were_in = set(seen.areas.get(player, ()))
            seen.places[player], seen.areas[player] = here, areas
            for area in dict.fromkeys((*crossed, *areas)):
                if area not in were_in:
                    self.world.emit(Entered(player, area))
                    yield from ((index, (player,)) for index in listeners.enter[area])

    def _gone(self, listeners: _Listeners) -> list[str]:
        seen, present = game_record(self.world, Sightings), self.world.index(_watched_present, Kind, Tag)
        # One may have come and gone since the last check.
        fates: list[Fate] = [*self.world.events(Died), *self.world.events(Taken)]
        had = {tag for fate in fates for tag in (fate.prefab, *fate.tags) if tag in listeners.gone}
        if present != seen.tags:
            had.update(seen.tags)
            seen.tags = list(present)
        return sorted(had.difference(present)) if had else []

    def act(self, action: Action, players: Players) -> None:
        world = self.world
        note_leader(world, players)
        match action:
            case WaveAction(wave=wave):
                # Enemies go with their stage. A gate or an exit is part of the place.
                lasting = () if wave.hostile else (Lasting(),)
                spawn_wave(world, wave, 1, *lasting)
                if Solid in wave.recipe.parts:
                    _dig_out(world)
                    regroup(world)
            case PlaceAction(remove=str(tag)):
                for entity in tagged(world, tag):
                    if world.has(entity, Position):
                        world.emit(removal_event(Vanished, world, entity))
                        world.despawn(entity)
            case PlaceAction(teleport=str(area)):
                for player in players or [player for player, _ in world.query(Player)]:
                    teleport(world, player, middle_of(world, area))
            case PlaceAction(respawn_at=str(area)):
                move_respawn(world, middle_of(world, area))
            case PlaceAction(objective=str(text)):
                objective = game_record(world, Objective)
                objective.text, objective.stage = text, world.single(StageClock).number
            case _:
                super().act(action, players)


def _dig_out(world: World) -> None:
    """Moves aside the bodies that a new wall has landed on."""
    bodies = world.columns(Position, Velocity, Shape, without=(Bullet, Blast, Solid))
    x, y, radii = bodies[Position].x, bodies[Position].y, body_radii(bodies)
    for place in walls_of(world).cover(x, y, radii - SLACK, bodies.has(Climbs)).nonzero()[0].tolist():
        position = world.get(int(bodies.ids[place]), Position)
        position.x, position.y = nearest_open_place(world, position.x, position.y, float(radii[place]))


def _walked(start: Point, end: Point, velocity: Velocity) -> bool:
    """Whether they came by the way between, and not by a teleporter or with a new life."""
    step = (abs(velocity.x) + abs(velocity.y)) / TICKS_PER_SECOND + _SLIDE
    return max(abs(end[0] - start[0]), abs(end[1] - start[1])) <= step
