"""Things circle their player."""

from components import Position
from components.arena.effects import Orbits, Owner
from components.time import TICKS_PER_SECOND
from systems.core.system import System
from systems.geometry.shapes import cos_sin


class Orbiting(System):
    """What orbits is placed on its circle round its player, evenly spaced from the others on that circle."""

    def process(self) -> None:
        circles: dict[tuple[int, float], list[tuple[Orbits, Position]]] = {}
        for _, (orbits, owner, position) in self.world.query(Orbits, Owner, Position):
            circles.setdefault((owner.player, orbits.radius), []).append((orbits, position))
        for (player, radius), members in circles.items():
            centre = self.world.get(player, Position)
            x, y, turned = centre.x, centre.y, members[0][0].speed * self.world.tick / TICKS_PER_SECOND
            for place, (_, position) in enumerate(members):
                cos, sin = cos_sin(round(turned + 360 * place / len(members)) % 360)
                position.x, position.y = x + cos * radius, y - sin * radius
