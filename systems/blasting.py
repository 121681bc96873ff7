"""Blasts go off."""

import numpy as np

from components import Health, Position, Shape, Team
from components.combat import Blast
from components.time import TICKS_PER_SECOND
from systems.fates import Exploded, fate_of
from systems.storage.layout import text_code
from systems.system import System
from systems.vectors import body_radii
from systems.wounding import Hurt


class Blasting(System):
    """When its warning is over, a blast hurts all that it overlaps, but as a rule not its own team."""

    def process(self) -> None:
        blasts = self.world.columns(Blast, Position, Shape)
        if not len(blasts):
            return
        age = blasts[Blast].age_ticks
        blasts[Blast].age_ticks = age + 1
        for entity in blasts.ids[age >= np.rint(blasts[Blast].warning * TICKS_PER_SECOND)].tolist():
            self._go_off(entity)

    def _go_off(self, entity: int) -> None:
        world = self.world
        blast, shape, team = world.get(entity, Blast), world.get(entity, Shape), world.find(entity, Team)
        event, crowd = fate_of(Exploded, world, entity), world.columns(Health, Position, Shape)
        dx = np.maximum(np.abs(crowd[Position].x - event.x) - shape.width / 2, 0.0)
        dy = np.maximum(np.abs(crowd[Position].y - event.y) - shape.height / 2, 0.0)
        reach = body_radii(crowd) + shape.radius
        caught = dx * dx + dy * dy < reach * reach
        if team and not blast.hurts_all:
            caught &= crowd[Team].name != text_code(team.name)
        victims = crowd.ids[caught]
        world.emit_many(
            Hurt, victims, np.full(len(victims), float(blast.damage)), np.full(len(victims), entity)
        )
        world.emit(event)
