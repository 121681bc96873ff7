"""Roamers keep moving in a straight line."""

import numpy as np

from components import Velocity
from components.arena.behaviour import Roam
from systems.arena.factory import random_velocity
from systems.core.system import System
from systems.geometry.vectors import TINY, lengths

_SPEED_SLACK = 1e-4


class Roaming(System):
    """A roamer keeps its direction and regains its speed. One that is at rest gets a random direction."""

    def process(self) -> None:
        roamers = self.world.columns(Roam, Velocity)
        if not len(roamers):
            return
        velocity, wanted = roamers[Velocity], roamers[Roam].speed
        x, y = velocity.x, velocity.y
        speed = lengths(x, y)
        astray = np.abs(speed - wanted) > _SPEED_SLACK
        if astray.any():
            factor = np.where(astray, wanted / np.maximum(speed, TINY), 1.0)
            velocity.x, velocity.y = x * factor, y * factor
            for entity in roamers.ids[astray & (speed < TINY)].tolist():
                self.world.add(entity, random_velocity(self.world, self.world.get(entity, Roam).speed))
