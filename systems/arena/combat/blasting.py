"""Blasts explode and deal damage."""

import numpy as np

from components import Health, Position, Shape, Team
from components.arena.combat import Blast, Solid
from components.time import TICKS_PER_SECOND
from systems.arena.combat.damage import Hurt
from systems.arena.combat.removal_events import Exploded, removal_event
from systems.arena.navigation.walls import walls_of
from systems.core.storage.crowd import Crowd
from systems.core.storage.layout import text_code
from systems.core.storage.table import Mask
from systems.core.system import System
from systems.geometry.contact import NEVER, entry_time
from systems.geometry.vectors import body_radii, lengths, scaled_to

# Walls count as this much larger, so that nothing slips along the seam between two.
_SEAM = 1e-3


class Blasting(System):
    """After its warning, a blast hurts what it overlaps. By default it spares its team and those in cover."""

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
        event, crowd = removal_event(Exploded, world, entity), world.columns(Health, Position, Shape)
        dx = np.maximum(np.abs(crowd[Position].x - event.x) - shape.width / 2, 0.0)
        dy = np.maximum(np.abs(crowd[Position].y - event.y) - shape.height / 2, 0.0)
        reach = body_radii(crowd) + shape.radius
        caught = dx * dx + dy * dy < reach * reach
        if team and not blast.hurts_all:
            caught &= crowd[Team].name != text_code(team.name)
        if caught.any() and not blast.through_walls:
            caught[caught] = ~self._in_cover(crowd.where(caught.nonzero()[0]), event.x, event.y)
        victims = crowd.ids[caught]
        world.emit_many(
            Hurt, victims, np.full(len(victims), float(blast.damage)), np.full(len(victims), entity)
        )
        world.emit(event)

    def _in_cover(self, bodies: Crowd, x: float, y: float) -> Mask:
        """Which bodies have a wall between them and this point. Low and breakable walls are no cover."""
        walls = walls_of(self.world)
        dx, dy = bodies[Position].x - x, bodies[Position].y - y
        # A crate is reached at its face, since the walls that it is set among may hide its middle.
        reach = np.maximum(lengths(dx, dy) - body_radii(bodies) * bodies.has(Solid), 0.0)
        dx, dy = scaled_to(dx, dy, reach)
        tall = (~walls.low & ~self.world.crowd(walls.ids).has(Health)).nonzero()[0]
        distance = walls.distances(tall, np.full(len(tall), x), np.full(len(tall), y))
        # A blast on top of a wall reaches both sides of it.
        near = tall[(distance > _SEAM) & (distance < reach.max())]
        covered = np.zeros(len(bodies), np.bool_)
        if len(near):
            body, wall = np.repeat(np.arange(len(bodies)), len(near)), np.tile(near, len(bodies))
            shape = walls.across[wall], walls.down[wall], walls.radius[wall] + _SEAM
            times = entry_time(x - walls.x[wall], y - walls.y[wall], dx[body], dy[body], *shape)
            covered[body[times < NEVER]] = True
        return covered
