"""Stops a player from shooting while they build."""

from components.arena.player import Arsenal, Player
from components.siege.play import Cursor, Daylight
from components.siege.workshop import Wielding
from systems.arena.player.seats import seat_of
from systems.core.system import System
from systems.core.world import World
from systems.pointer.dragging import grabbed_by


class HoldFire(System):
    """No shot is fired by day, or with a piece or a tool in hand."""

    def process(self) -> None:
        for player, (_, arsenal) in self.world.query(Player, Arsenal):
            if is_building(self.world, player):
                arsenal.wait_ticks = max(arsenal.wait_ticks, 1)


def is_building(world: World, player: int) -> bool:
    holds = grabbed_by(world, seat_of(world, player)) is not None or world.has(player, Wielding)
    return holds or bool(world.query(Daylight) or (world.find(player, Cursor) or Cursor()).good)
