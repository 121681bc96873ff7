"""Chasers head straight for a target."""

import numpy as np

from components import Health, Position, Velocity
from components.arena.behaviour import Charges, Chase, Pathfind, Roam
from components.arena.combat import Shoots
from components.arena.player import Player
from components.arena.roles import Target
from components.time import TICKS_PER_SECOND
from systems.arena.navigation.obstruction import minds_walls, rush_blocked, shot_blocked
from systems.arena.navigation.targeting import Bearings, bearings, either
from systems.core.storage.crowd import Crowd
from systems.core.storage.layout import text_code
from systems.core.storage.table import Floats, Mask
from systems.core.system import System
from systems.geometry.vectors import TINY, at_least, greatest


class Chasing(System):
    """A chaser heads straight for its target, and never overshoots. While it sees none, it roams or waits."""

    def process(self) -> None:
        chasers = self.world.columns(Chase, Position, Velocity)
        if not len(chasers):
            return
        chase, velocity = chasers[Chase], chasers[Velocity]
        way = self._bearings(chasers)
        if way is None:
            chase.quarry = velocity.x = velocity.y = 0.0
            return
        to_go = at_least(way.distance - self._standoff(chasers, way), 0.0)
        speed = np.minimum(chase.speed, to_go * TICKS_PER_SECOND)
        factor = speed / at_least(way.distance, TINY)
        x, y, going = way.dx * factor, way.dy * factor, speed > 0
        if greatest(chase.sight) > 0:
            waiting = self._waiting(chasers, way)
            roaming = chasers.has(Roam)
            x, y = np.where(waiting, velocity.x * roaming, x), np.where(waiting, velocity.y * roaming, y)
            going &= ~waiting
        velocity.x, velocity.y, chase.quarry = x, y, way.target * going

    def _standoff(self, chasers: Crowd, way: Bearings) -> Floats:
        """How far short each stops. One that finds paths does not stop while a wall is in its way."""
        distance: Floats = chasers[Chase].distance
        if greatest(distance) <= 0 or not minds_walls(self.world):
            return distance
        # A stride early, since the last stride is cut short.
        arriving = way.distance <= distance + chasers[Chase].speed / TICKS_PER_SECOND
        arriving &= (distance > 0) & chasers.has(Pathfind)
        rushes = chasers.has(Charges) & ~chasers.has(Shoots)
        distance = distance.copy()
        for group, is_blocked in ((arriving & rushes, rush_blocked), (arriving & ~rushes, shot_blocked)):
            if len(places := group.nonzero()[0]):
                distance[places[is_blocked(self.world, chasers.where(places), way.take(places))]] = 0.0
        return distance

    def _bearings(self, chasers: Crowd) -> Bearings | None:
        way, targets = bearings(self.world, chasers), self.world.query(Target, Position)
        if way is None or len(targets) == 1:
            return way
        for preference, is_player in (("player", True), ("base", False)):
            choosy = chasers[Chase].prefers == text_code(preference)
            among = [entity for entity, _ in targets if self.world.has(entity, Player) == is_player]
            if choosy.any() and (preferred := bearings(self.world, chasers, among)):
                way = either(choosy, preferred, way)
        return way

    def _waiting(self, chasers: Crowd, way: Bearings) -> Mask:
        """Which chasers have not noticed a target yet. The others get `sight` 0, and never wait again."""
        sight, health = chasers[Chase].sight, chasers[Health]
        waiting: Mask = (sight > 0) & (way.distance > sight) & (health.current >= health.maximum)
        chasers[Chase].sight = sight * waiting
        return waiting
