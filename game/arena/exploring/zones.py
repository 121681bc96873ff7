"""The extent of a thing or an area, as the bot measures it."""

from typing import NamedTuple

import numpy as np

from components import Position, Shape
from components.arena.combat import Solid
from components.arena.places import Areas
from systems import World
from systems.core.storage.table import Floats
from systems.geometry.vectors import lengths


class Zone(NamedTuple):
    """Where the player's centre sets something off: an upright box, grown by `reach` with round corners."""

    x: float
    y: float
    across: float
    down: float
    reach: float
    solid: bool = False

    @staticmethod
    def of_thing(world: World, entity: int, radius: float) -> "Zone":
        """Where a player of this radius touches the entity."""
        at, shape = world.get(entity, Position), world.get(entity, Shape)
        box = at.x, at.y, shape.width / 2, shape.height / 2
        return Zone(*box, shape.radius + radius, world.has(entity, Solid))

    @staticmethod
    def of_area(world: World, name: str) -> "Zone":
        left, top, width, height = world.constant(Areas).named[name]
        return Zone(left + width / 2, top + height / 2, width / 2, height / 2, 0.0)

    def gaps(self, x: Floats, y: Floats) -> Floats:
        """How far outside it each point is; below 0 inside."""
        past_x, past_y = np.abs(x - self.x) - self.across, np.abs(y - self.y) - self.down
        outside = lengths(np.maximum(past_x, 0.0), np.maximum(past_y, 0.0))
        gaps: Floats = outside + np.minimum(np.maximum(past_x, past_y), 0.0) - self.reach
        return gaps

    def gap(self, x: float, y: float) -> float:
        return float(self.gaps(np.array([x]), np.array([y]))[0])
