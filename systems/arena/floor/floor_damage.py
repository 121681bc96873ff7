"""Hazards in the floor."""

import numpy as np

from components import Health, Team
from components.arena.combat import Touch
from components.arena.floor import FloorTimer
from components.arena.player import Player
from systems.arena.combat.contact_damage import Touched
from systems.arena.combat.damage import Hurt
from systems.arena.floor.terrain import terrain_of, walkers
from systems.core.system import System
from systems.core.timers import whole_ticks


class FloorDamage(System):
    """A tile's `Touch` goes to each body that stands on it, at once and then at intervals.

    The body keeps the timer, so crossing many tiles hurts no more than one. A tile spares its own team.
    """

    def process(self) -> None:
        world = self.world
        if (terrain := terrain_of(world)) is None:
            return
        timers = world.columns(FloorTimer)[FloorTimer]
        timers.wait_ticks = np.maximum(timers.wait_ticks - 1, 0)
        bodies = walkers(world, Health)
        under = terrain.under(bodies)
        due = terrain.touches[under] & (terrain.spares[under] != bodies[Team].name)
        due &= bodies[FloorTimer].wait_ticks == 0
        if not due.any():
            return
        ids, tiles = bodies.ids[due], world.crowd(terrain.entity[under[due]])
        for entity in bodies.ids[due & ~bodies.has(FloorTimer)].tolist():
            world.add(entity, FloorTimer())
        bodies, touch = world.crowd(ids), tiles[Touch]
        bodies[FloorTimer].wait_ticks = whole_ticks(touch.every)
        world.emit_many(Hurt, ids, -touch.health, tiles.ids)
        world.emit_many(Touched, tiles.ids[bodies.has(Player)], touch.points[bodies.has(Player)])
