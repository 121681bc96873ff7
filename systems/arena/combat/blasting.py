"""Blasts explode and deal damage."""

from itertools import pairwise

import numpy as np

from components import Health, Position, Shape, Team
from components.arena.combat import Blast, Solid
from components.time import TICKS_PER_SECOND
from systems.arena.combat.damage import Hurt
from systems.arena.combat.removal_events import Exploded, removal_event
from systems.arena.navigation.sight import SEAM, Lines, blocked
from systems.arena.navigation.walls import walls_of
from systems.core.edition import since_edition
from systems.core.storage.crowd import Crowd
from systems.core.storage.table import Ints, Mask
from systems.core.system import System
from systems.geometry.broad_phase import Boxes, overlapping
from systems.geometry.vectors import body_radii, lengths, scaled_to


class Blasting(System):
    """After its warning, a blast hurts what it overlaps. By default it spares its team and those in cover."""

    def process(self) -> None:
        blasts = self.world.columns(Blast, Position, Shape)
        if not len(blasts):
            return
        age = blasts[Blast].age_ticks
        blasts[Blast].age_ticks = age + 1
        due = blasts.where(age >= np.rint(blasts[Blast].warning * TICKS_PER_SECOND))
        if not len(due):
            return
        sources, victims = self._caught(due)
        ends = sources.ids.searchsorted(due.ids, "right").tolist()
        hurts = victims.ids, sources[Blast].damage, sources.ids
        for entity, (start, end) in zip(due.ids.tolist(), pairwise([0, *ends]), strict=True):
            self.world.emit_many(Hurt, *(column[start:end] for column in hurts))
            self.world.emit(removal_event(Exploded, self.world, entity))

    def _caught(self, due: Crowd) -> tuple[Crowd, Crowd]:
        """Two parallel crowds, in order of their ids: blasts, and the bodies that they hurt."""
        blasts, bodies = self._near(due, self.world.columns(Health, Position, Shape))
        shape, blast = blasts[Shape], blasts[Blast]
        dx = np.maximum(np.abs(bodies[Position].x - blasts[Position].x) - shape.width / 2, 0.0)
        dy = np.maximum(np.abs(bodies[Position].y - blasts[Position].y) - shape.height / 2, 0.0)
        reach = body_radii(bodies) + shape.radius
        caught = dx * dx + dy * dy < reach * reach
        caught &= ~blasts.has(Team) | (blast.hurts_all > 0) | (bodies[Team].name != blasts[Team].name)
        if len(exposed := (caught & (blast.through_walls == 0)).nonzero()[0]):
            caught[exposed] = ~self._in_cover(blasts.where(exposed), bodies.where(exposed))
        return blasts.where(caught), bodies.where(caught)

    def _near(self, blasts: Crowd, bodies: Crowd) -> tuple[Crowd, Crowd]:
        shape, radii, join = blasts[Shape], body_radii(bodies) + SEAM, np.concatenate
        boxes = Boxes(
            join((blasts[Position].x, bodies[Position].x)),
            join((blasts[Position].y, bodies[Position].y)),
            join((shape.width / 2 + shape.radius, radii)),
            join((shape.height / 2 + shape.radius, radii)),
        )
        sides = np.split(np.arange(len(boxes.x)), [len(blasts)])
        blast, body = overlapping(boxes, *sides, thinned=since_edition(self.world, 2))
        order = np.lexsort((body, blast))
        return blasts.where(blast[order]), bodies.where(body[order] - len(blasts))

    def _in_cover(self, blasts: Crowd, bodies: Crowd) -> Mask:
        """Which bodies have a wall between them and their blast. Low and breakable walls are no cover."""
        walls, x, y = walls_of(self.world), blasts[Position].x, blasts[Position].y
        dx, dy = bodies[Position].x - x, bodies[Position].y - y
        # A crate is reached at its face, since the walls that it is set among may hide its middle.
        reach = np.maximum(lengths(dx, dy) - body_radii(bodies) * bodies.has(Solid), 0.0)
        tall = ~walls.low & ~self.world.crowd(walls.ids).has(Health)

        def stops(line: Ints, wall: Ints) -> Mask:
            # A blast on top of a wall reaches both sides of it.
            return tall[wall] & (walls.distances(wall, x[line], y[line]) > SEAM)

        return blocked(walls, Lines(x, y, *scaled_to(dx, dy, reach), np.zeros(len(x))), stops)
