"""Shapes turn about a pivot."""

from collections.abc import Callable
from dataclasses import dataclass, field

from components.core.body import Point, Position, Shape
from systems.core.event import Event
from systems.core.system import System
from systems.geometry.shapes import turned


@dataclass(frozen=True, slots=True)
class TurnAsked:
    """An entity is to turn counter-clockwise about a point."""

    entity: int
    degrees: float
    pivot: Point
    # Shifts to try in order when the plain turn does not fit, each measured from the plain turn.
    kicks: tuple[Point, ...] = ()
    # Whether the entity may be at this x, y and angle. Without it, every turn fits.
    fits: Callable[[float, float, float], bool] | None = field(default=None, compare=False, repr=False)


class Turned(Event):
    entity: int
    # 0 for the plain turn, 1 for the first kick, and so on.
    kick: int = 0


class Rotation(System):
    """A shape that is asked to turn does so about the pivot, with the first kick that fits, or not at all."""

    wakes_on = (TurnAsked,)

    def process(self) -> None:
        for turn in self.world.events(TurnAsked):
            if turn.entity in self.world:
                self._turn(turn)

    def _turn(self, turn: TurnAsked) -> None:
        position, shape = self.world.get(turn.entity, Position), self.world.get(turn.entity, Shape)
        pivot_x, pivot_y = turn.pivot
        arm_x, arm_y = turned(position.x - pivot_x, position.y - pivot_y, turn.degrees)
        angle = (shape.angle + turn.degrees) % 360
        for kick, (right, down) in enumerate(((0, 0), *turn.kicks)):
            x, y = pivot_x + arm_x + right, pivot_y + arm_y + down
            if turn.fits is None or turn.fits(x, y, angle):
                position.x, position.y, shape.angle = x, y, angle
                self.world.emit(Turned(turn.entity, kick))
                return
