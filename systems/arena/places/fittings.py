"""Keys, switches, plates, signs, teleporters and respawn points: what a player works by touch."""

import numpy as np

from components import Position
from components.arena.places import (
    Key,
    Keyring,
    Plate,
    Pressed,
    RespawnPoint,
    Sign,
    Switch,
    Teleporter,
    Touching,
)
from components.arena.player import Player
from components.core.progress import Progress
from components.time import ticks_in
from systems.arena.combat.removal_events import Taken
from systems.arena.navigation.wall_sliding import Bumped
from systems.arena.places.teleporting import destination, move_respawn, teleport
from systems.collision import Collided
from systems.core.event import Event
from systems.core.system import System
from systems.core.world import World
from systems.geometry.broad_phase import joined
from systems.story import game_record, say, set_flag

_WORKED = (Switch, Plate, Teleporter, Sign, RespawnPoint)


class KeyFound(Event):
    color: str
    x: float
    y: float


class Switched(Event):
    """A switch has been thrown, or a plate has gone down or come up."""

    entity: int
    x: float
    y: float
    on: bool


class KeyTaking(System):
    """A key that a player takes goes on the ring that all players share."""

    def process(self) -> None:
        world = self.world
        for taken in world.events(Taken):
            if (key := world.find(taken.entity, Key)) and world.has(taken.by, Player):
                ring = game_record(world, Keyring)
                ring.colors += [key.color] * (key.color not in ring.colors)
                world.emit(KeyFound(key.color, taken.x, taken.y))


class FittingUse(System):
    """A switch, sign, teleporter or respawn point acts as a touch begins; a plate, while it lasts."""

    def process(self) -> None:
        world = self.world
        if not world.index(_any_fitting, *_WORKED):
            return
        touched = self._touched()
        self._work_plates({part for parts in touched.values() for part in parts})
        for player, _ in world.query(Player):
            before, parts = world.find(player, Touching) or Touching(), touched.get(player, [])
            if before != Touching(parts):
                world.add(player, Touching(parts))
            begun = [part for part in parts if part not in before.parts]
            for part in begun:
                self._use(part)
            pads = [] if before.arrived else [part for part in begun if world.has(part, Teleporter)]
            if pads and (to := destination(world, pads[0])):
                teleport(world, player, to)

    def _touched(self) -> dict[int, list[int]]:
        """Each player's parts: those that they overlap, and solid ones that they walk into."""
        world = self.world
        a, b, _ = world.event_columns(Collided)
        bodies, walls = world.event_columns(Bumped)
        touchers, others = joined([(a, b), (b, a), (bodies, walls)])
        found: dict[int, list[int]] = {}
        if len(touchers):
            crowd = world.crowd(others)
            counts = world.crowd(touchers).has(Player) & np.any([crowd.has(kind) for kind in _WORKED], axis=0)
            for player, part in sorted(
                {*zip(touchers[counts].tolist(), others[counts].tolist(), strict=True)}
            ):
                found.setdefault(player, []).append(part)
        return found

    def _use(self, part: int) -> None:
        world, position = self.world, self.world.get(part, Position)
        if switch := world.find(part, Switch):
            was_on = switch.flag in world.single(Progress).flags
            if switch.toggles or not was_on:
                self._throw(part, switch.flag, on=not was_on)
        if sign := world.find(part, Sign):
            say(world, sign.text)
        if world.has(part, RespawnPoint):
            move_respawn(world, (position.x, position.y))

    def _work_plates(self, trodden: set[int]) -> None:
        world = self.world
        for entity in sorted(trodden):
            if plate := world.find(entity, Plate):
                if not world.has(entity, Pressed):
                    world.add(entity, Pressed())
                    self._throw(entity, plate.flag, on=True)
                world.get(entity, Pressed).left_ticks = ticks_in(plate.seconds) + 1
        for entity, (plate, pressed) in world.query(Plate, Pressed):
            pressed.left_ticks -= 1
            if pressed.left_ticks < 0:
                world.remove(entity, Pressed)
                if all(other.flag != plate.flag for _, (other, _) in world.query(Plate, Pressed)):
                    self._throw(entity, plate.flag, on=False)

    def _throw(self, entity: int, flag: str, *, on: bool) -> None:
        position = self.world.get(entity, Position)
        set_flag(self.world, flag, on)
        self.world.emit(Switched(entity, position.x, position.y, on))


def _any_fitting(world: World) -> bool:
    return any(len(world.columns(kind)) for kind in _WORKED)
