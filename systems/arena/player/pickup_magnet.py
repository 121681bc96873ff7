"""Pickups fly to a player who has the magnet perk."""

import numpy as np

from components import Position, Velocity
from components.arena.party import Downed
from components.arena.player import Perks, Player
from components.arena.roles import Counts, Pickup
from systems.core.storage.table import Floats
from systems.core.system import System
from systems.geometry.vectors import lengths, scaled_to

_PULL_SPEED = 420.0


class PickupMagnet(System):
    """Pickups within reach of a player's magnet fly to the nearest such, unless they count toward a goal."""

    def process(self) -> None:
        nearest: Floats | float = np.inf
        for player, (_, perks, position) in self.world.query(Player, Perks, Position):
            if perks.magnet and not self.world.has(player, Downed):
                pickups = self.world.columns(Pickup, Position, Velocity, without=(Counts,))
                dx, dy = position.x - pickups[Position].x, position.y - pickups[Position].y
                distance = lengths(dx, dy)
                near = distance < np.minimum(nearest, perks.magnet)
                nearest = np.where(near, distance, nearest)
                velocity = pickups.where(near)[Velocity]
                velocity.x, velocity.y = scaled_to(dx[near], dy[near], _PULL_SPEED)
