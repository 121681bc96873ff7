"""Zombies chew through walls."""

import numpy as np

from components import Health, Team
from components.arena.behaviour import Gnaw
from systems.arena.combat.damage import Hurt
from systems.arena.navigation.wall_sliding import Bumped
from systems.core.system import System
from systems.core.timers import whole_ticks


class Gnawing(System):
    """A gnawer bites the wall in its way, if that has health and is not of its own team."""

    def process(self) -> None:
        gnawers = self.world.columns(Gnaw)
        if not len(gnawers):
            return
        gnawers[Gnaw].wait_ticks = np.maximum(gnawers[Gnaw].wait_ticks - 1, 0)
        body_ids, wall_ids = self.world.event_columns(Bumped)
        if not len(body_ids):
            return
        bodies, walls = self.world.crowd(body_ids), self.world.crowd(wall_ids)
        bites = bodies.has(Gnaw) & (bodies[Gnaw].wait_ticks == 0) & walls.has(Health)
        if not np.count_nonzero(bites):
            return
        bites &= (bodies[Team].name != walls[Team].name) | ~walls.has(Team)
        gnaw = bodies.where(bites)[Gnaw]
        gnaw.wait_ticks = whole_ticks(gnaw.every)
        self.world.emit_many(Hurt, wall_ids[bites], gnaw.damage, body_ids[bites])
