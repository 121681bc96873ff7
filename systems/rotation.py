"""Shapes turn about a pivot."""

from dataclasses import dataclass

from components.body import Point, Position, Shape
from systems.geometry import turned
from systems.system import System


@dataclass(frozen=True, slots=True)
class TurnAsked:
    """An entity is to turn counter-clockwise about a point."""

    entity: int
    degrees: float
    pivot: Point


@dataclass(frozen=True, slots=True)
class Turned:
    entity: int


class Rotation(System):
    """A shape that is asked to turn does so about the pivot."""

    def process(self) -> None:
        for turn in self.world.events(TurnAsked):
            position, shape = self.world.get(turn.entity, Position), self.world.get(turn.entity, Shape)
            pivot_x, pivot_y = turn.pivot
            x, y = turned(position.x - pivot_x, position.y - pivot_y, turn.degrees)
            position.x, position.y = pivot_x + x, pivot_y + y
            shape.angle = (shape.angle + turn.degrees) % 360
            self.world.emit(Turned(turn.entity))
