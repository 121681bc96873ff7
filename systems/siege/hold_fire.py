"""Stops the player from shooting while they build."""

from components.arena.player import Arsenal
from components.pointer.handling import Grabbed
from components.siege.play import Daylight
from components.siege.workshop import Wielding
from systems.core.system import System


class HoldFire(System):
    """No shot is fired by day, or with a piece or a tool in hand."""

    def process(self) -> None:
        world = self.world
        building = world.query(Daylight) or world.query(Grabbed)
        for player, (arsenal,) in world.query(Arsenal):
            if building or world.has(player, Wielding):
                arsenal.wait_ticks = max(arsenal.wait_ticks, 1)
