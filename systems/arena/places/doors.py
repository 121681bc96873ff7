"""Doors open and shut. A shut door is a wall, so paths and sealed rooms follow without more ado."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from components import Health, Position, Shape, Velocity
from components.arena.combat import Blast, Bullet, Solid
from components.arena.places import Door, Keyring
from components.arena.player import Player
from components.core.progress import Progress
from systems.arena.navigation.wall_sliding import Bumped
from systems.core.event import Event
from systems.core.storage.crowd import Crowd
from systems.core.storage.memo import read_only
from systems.core.system import System
from systems.core.world import World
from systems.geometry.broad_phase import Boxes, overlapping
from systems.geometry.vectors import lengths

# Pixels. Doors this close are leaves of one door, and a body this little inside a doorway is clear of it.
_SLACK = 0.01


class DoorMoved(Event):
    door: int
    x: float
    y: float
    open: bool


class DoorLocked(Event):
    """Each tick that a player pushes at a door in vain. `key` is the colour that it needs, if any."""

    door: int
    x: float
    y: float
    key: str


def keys_held(world: World) -> list[str]:
    return [color for _, (ring,) in world.query(Keyring) for color in ring.colors]


class DoorOpening(System):
    """A door with a flag is open while that is set. Any other opens for good when a player walks into it.

    One with a colour needs that key. A door waits to shut until nothing stands in the doorway.
    """

    def process(self) -> None:
        world = self.world
        if not world.query(Door):
            return
        self._answer_pushes()
        flags = world.single(Progress).flags
        shut, ajar = world.index(_by_flag, Door, Solid)
        for flag in sorted(shut.keys() & flags.keys()):
            self._open(shut[flag])
        for flag in sorted(ajar.keys() - flags.keys()):
            self._shut(ajar[flag])

    def _answer_pushes(self) -> None:
        world = self.world
        bodies, walls = world.event_columns(Bumped)
        if not len(bodies):
            return
        pushed = world.crowd(bodies).has(Player) & world.crowd(walls).has(Door)
        for entity in np.unique(walls[pushed]).tolist():
            door, position = world.get(entity, Door), world.get(entity, Position)
            if not world.has(entity, Solid):
                continue
            if door.flag or (door.key and door.key not in keys_held(world)):
                world.emit(DoorLocked(entity, position.x, position.y, door.key))
            else:
                self._open(_leaves(world, entity))

    def _open(self, doors: Iterable[int]) -> None:
        for entity in doors:
            if solid := self.world.find(entity, Solid):
                door, health = self.world.get(entity, Door), self.world.find(entity, Health)
                door.low, door.health = solid.low, (health.current, health.maximum) if health else None
                self.world.remove(entity, Solid, Health)
                self._announce(entity, is_open=True)

    def _shut(self, doors: list[int]) -> None:
        blocked = _blocked(self.world, doors)
        waiting = {leaf for entity in blocked for leaf in _leaves(self.world, entity)}
        for entity in doors:
            if entity not in waiting:
                door = self.world.get(entity, Door)
                self.world.add(entity, Solid(door.low), *([Health(*door.health)] if door.health else []))
                self._announce(entity, is_open=False)

    def _announce(self, entity: int, *, is_open: bool) -> None:
        position = self.world.get(entity, Position)
        self.world.emit(DoorMoved(entity, position.x, position.y, is_open))


@read_only
def _by_flag(world: World) -> tuple[dict[str, list[int]], dict[str, list[int]]]:
    """The shut doors of each flag, and the open ones."""
    shut: dict[str, list[int]] = defaultdict(list)
    ajar: dict[str, list[int]] = defaultdict(list)
    for entity, (door,) in world.query(Door):
        if door.flag:
            (shut if world.has(entity, Solid) else ajar)[door.flag].append(entity)
    return dict(shut), dict(ajar)


def _boxes(crowd: Crowd, margin: float = 0.0) -> Boxes:
    shape = crowd[Shape]
    reach = shape.radius + margin
    return Boxes(crowd[Position].x, crowd[Position].y, shape.width / 2 + reach, shape.height / 2 + reach)


@read_only
def _neighbours(world: World) -> dict[int, list[int]]:
    """For each door, those that touch it and open in the same way."""
    doors = world.columns(Door, Position, Shape)
    ids, every = doors.ids.tolist(), np.arange(len(doors))
    locks = [(door.key, door.flag) for door in (world.get(entity, Door) for entity in ids)]
    first, second = overlapping(_boxes(doors, _SLACK), every, every)
    found: dict[int, list[int]] = {entity: [] for entity in ids}
    for one, other in zip(first.tolist(), second.tolist(), strict=True):
        if locks[one] == locks[other]:
            found[ids[one]].append(ids[other])
    return found


def _leaves(world: World, door: int) -> list[int]:
    """A door and all that open with it."""
    neighbours = world.index(_neighbours, Door)
    found, newest = {door}, {door}
    while newest := {each for leaf in newest for each in neighbours[leaf]} - found:
        found |= newest
    return sorted(found)


def _blocked(world: World, doors: list[int]) -> list[int]:
    """Those of these doors that a body stands in."""
    bodies = world.columns(Position, Velocity, Shape, without=(Bullet, Blast, Solid))
    both = world.crowd([*doors, *bodies.ids.tolist()])
    boxes, radius, places = _boxes(both), both[Shape].radius, np.arange(len(both))
    door, body = overlapping(boxes, places[: len(doors)], places[len(doors) :])
    # The boxes' corners are rounded by the two radii.
    rounding = radius[door] + radius[body]
    gap_x = np.abs(boxes.x[door] - boxes.x[body]) - boxes.across[door] - boxes.across[body] + rounding
    gap_y = np.abs(boxes.y[door] - boxes.y[body]) - boxes.down[door] - boxes.down[body] + rounding
    inside = lengths(np.maximum(gap_x, 0.0), np.maximum(gap_y, 0.0)) <= np.maximum(rounding - _SLACK, 0.0)
    blocked: list[int] = np.unique(both.ids[door[inside]]).tolist()
    return blocked
