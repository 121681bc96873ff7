"""Pickups fly to a player who has the magnet perk."""

from components import Position, Velocity
from components.arena.player import Perks, Player
from components.arena.roles import Counts, Pickup
from systems.core.system import System
from systems.geometry.vectors import lengths, scaled_to

_PULL_SPEED = 420.0


class PickupMagnet(System):
    """Pickups within reach of the player's magnet fly to them, unless they count toward a goal."""

    def process(self) -> None:
        for _, (_, perks, position) in self.world.query(Player, Perks, Position):
            if perks.magnet:
                pickups = self.world.columns(Pickup, Position, Velocity, without=(Counts,))
                dx, dy = position.x - pickups[Position].x, position.y - pickups[Position].y
                near = lengths(dx, dy) < perks.magnet
                velocity = pickups.where(near)[Velocity]
                velocity.x, velocity.y = scaled_to(dx[near], dy[near], _PULL_SPEED)
