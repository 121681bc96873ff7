"""Polyominoes that are put down settle on a grid."""

from components.core.body import Position, Shape
from components.pointer.handling import Draggable, Grabbed, SnapGrid
from systems.core.event import Event
from systems.core.system import System
from systems.core.world import World
from systems.geometry.shapes import bounds, part_centres
from systems.pointer.dragging import Dropped
from systems.rotation import Turned

# In degrees and in pixels: more than many small turns can add up to, and too little to see.
_SLACK = 1e-3


class Snapped(Event):
    """It now lies on the cells of a `SnapGrid`."""

    entity: int


class Snapping(System):
    """A draggable shape that is dropped, or turned where it lies, moves to the nearest cells of a grid."""

    def process(self) -> None:
        world = self.world
        dropped = [event.entity for event in world.events(Dropped)]
        for entity in dropped + [event.entity for event in world.events(Turned)]:
            if not world.has(entity, Draggable) or world.has(entity, Grabbed):
                continue
            if place := snap_place(world, entity):
                position, shape = world.get(entity, Position), world.get(entity, Shape)
                position.x, position.y = place.x, place.y
                shape.angle = round(shape.angle / 90) % 4 * 90.0
                world.emit(Snapped(entity))


def is_square(shape: Shape) -> bool:
    """Whether its sides run along the rows and columns."""
    return abs(shape.angle - round(shape.angle / 90) * 90) < _SLACK


def snap_place(world: World, entity: int) -> Position | None:
    """Where it would settle if dropped now. None if it is tilted, or would be outside every grid's area."""
    position, shape = world.get(entity, Position), world.get(entity, Shape)
    if not is_square(shape):
        return None
    x, y = part_centres(position, shape)[0]
    for _, (grid,) in world.query(SnapGrid):
        to_x, to_y = grid.centre_of(*grid.cell_at(x, y))
        place = Position(round(position.x + to_x - x, 6), round(position.y + to_y - y, 6))
        if grid.active and _within(bounds(place, shape), grid.area):
            return place
    return None


def cells_under(grid: SnapGrid, position: Position, shape: Shape) -> list[tuple[int, int]]:
    """The column and row that each mino's centre is in."""
    return [grid.cell_at(x, y) for x, y in part_centres(position, shape)]


def _within(inner: tuple[float, float, float, float], outer: tuple[float, float, float, float]) -> bool:
    margins = (inner[0] - outer[0], inner[1] - outer[1], outer[2] - inner[2], outer[3] - inner[3])
    return min(margins) > -_SLACK
