"""The charge: an enemy stops, aims, and rushes its target."""

import numpy as np

from components import Position, Velocity
from components.arena.behaviour import Charges, Pathfind
from components.time import TICKS_PER_SECOND
from systems.arena.navigation.obstruction import minds_walls, rush_blocked
from systems.arena.navigation.targeting import Bearings, bearings
from systems.core.event import Event
from systems.core.storage.crowd import Crowd
from systems.core.storage.table import Mask
from systems.core.system import System
from systems.core.timers import whole_ticks
from systems.geometry.vectors import scaled_to


class Threatened(Event):
    """A charger has started to aim, or a fuse has been lit."""

    entity: int


def charge_phases(chargers: Crowd) -> tuple[Mask, Mask]:
    """Which of them stand and aim, and which rush."""
    charge = chargers[Charges]
    age, warning = charge.age_ticks, np.rint(charge.warning * TICKS_PER_SECOND)
    return (age > 0) & (age <= warning), (age > warning) & (age <= warning + whole_ticks(charge.seconds))


class Charging(System):
    """A charger with a target in range stands and aims, rushes along that line, and then must rest."""

    def process(self) -> None:
        chargers = self.world.columns(Charges, Position, Velocity)
        if not len(chargers):
            return
        charge, velocity = chargers[Charges], chargers[Velocity]
        age = charge.age_ticks
        if np.count_nonzero(age):
            rested = age > whole_ticks(charge.warning + charge.seconds + charge.rest)
            charge.age_ticks = age = np.where(rested, 0, age + (age > 0))
        if np.count_nonzero(age) < len(age) and (way := bearings(self.world, chargers)):
            self._start(chargers, way, (age == 0) & (way.distance <= charge.range))
        if not np.count_nonzero(charge.age_ticks):
            return
        aiming, rushing = charge_phases(chargers)
        if np.count_nonzero(busy := aiming | rushing):
            speed = charge.speed * rushing
            velocity.x = np.where(busy, charge.aim_x * speed, velocity.x)
            velocity.y = np.where(busy, charge.aim_y * speed, velocity.y)

    def _start(self, chargers: Crowd, way: Bearings, ready: Mask) -> None:
        """Those that are `ready` take aim, unless they would rush at a wall that they could walk round."""
        if not np.count_nonzero(ready):
            return
        if minds_walls(self.world):
            places = (ready & chargers.has(Pathfind)).nonzero()[0]
            ready[places] = ~rush_blocked(self.world, chargers.where(places), way.take(places))
        starting = chargers.where(ready)
        charge = starting[Charges]
        charge.aim_x, charge.aim_y = scaled_to(way.dx[ready], way.dy[ready], 1.0)
        charge.age_ticks = 1
        self.world.emit_many(Threatened, starting.ids)
