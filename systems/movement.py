"""Things with a velocity move."""

import numpy as np

from components import Position, Velocity
from components.core.collision import Swept
from components.time import TICKS_PER_SECOND
from systems.core.edition import since_edition
from systems.core.event import Event
from systems.core.storage.crowd import Crowd
from systems.core.storage.table import Floats
from systems.core.system import System
from systems.geometry.vectors import inner_radii

# Pixels. No step this short is looked at, which spares a slow crowd the test.
_SHORT_STEP = 2.0


class Rushed(Event):
    """A body has moved from here, so far in one tick that it could have jumped over something."""

    entity: int
    x: float
    y: float


class Movement(System):
    """Each position advances by one tick of its velocity."""

    def process(self) -> None:
        movers = self.world.columns(Position, Velocity)
        if len(movers):
            position, velocity = movers[Position], movers[Velocity]
            dx, dy = velocity.x / TICKS_PER_SECOND, velocity.y / TICKS_PER_SECOND
            if since_edition(self.world, 2):
                self._report_rushes(movers, dx * dx + dy * dy)
            position.x = position.x + dx
            position.y = position.y + dy

    def _report_rushes(self, movers: Crowd, squared_steps: Floats) -> None:
        if len(places := ((squared_steps > _SHORT_STEP**2) > movers.has(Swept)).nonzero()[0]):
            quick = movers.where(places)
            if np.count_nonzero(fast := squared_steps[places] > np.square(inner_radii(quick))):
                rushing = quick.where(fast)
                self.world.emit_many(Rushed, rushing.ids, rushing[Position].x, rushing[Position].y)
