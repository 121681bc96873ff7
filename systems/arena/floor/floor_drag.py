"""Slow ground."""

import numpy as np

from components import Velocity
from components.arena.behaviour import Chase, Roam
from components.arena.player import Dash, Player
from systems.arena.floor.terrain import terrain_of, walkers
from systems.core.system import System


class FloorDrag(System):
    """The `Ground` under a walker multiplies the velocity that it chose in this tick. A dash skims over."""

    def process(self) -> None:
        if (terrain := terrain_of(self.world)) is None:
            return
        bodies = walkers(self.world, Velocity)
        # Nothing sets the velocity of the others afresh, so they would slow down for good.
        steered = bodies.has(Player) | bodies.has(Chase) | bodies.has(Roam)
        for entity, (dash,) in self.world.query(Dash):
            if dash.left_ticks:
                steered &= bodies.ids != entity
        factor, velocity = np.where(steered, terrain.speed[terrain.under(bodies)], 1.0), bodies[Velocity]
        velocity.x, velocity.y = velocity.x * factor, velocity.y * factor
