"""Things with a velocity move."""

from components import Position, Velocity
from components.time import TICKS_PER_SECOND
from systems.core.system import System


class Movement(System):
    """Each position advances by one tick of its velocity."""

    def process(self) -> None:
        movers = self.world.columns(Position, Velocity)
        if len(movers):
            position, velocity = movers[Position], movers[Velocity]
            position.x = position.x + velocity.x / TICKS_PER_SECOND
            position.y = position.y + velocity.y / TICKS_PER_SECOND
