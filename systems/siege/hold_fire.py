"""Stops the player from shooting while they build."""

from components.arena.player import Arsenal
from components.pointer.handling import Grabbed
from components.siege.play import Daylight
from systems.core.system import System


class HoldFire(System):
    """No shot is fired by day, or with a piece in hand."""

    def process(self) -> None:
        if self.world.query(Daylight) or self.world.query(Grabbed):
            for _, (arsenal,) in self.world.query(Arsenal):
                arsenal.wait_ticks = max(arsenal.wait_ticks, 1)
