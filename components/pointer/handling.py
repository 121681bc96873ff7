"""What the pointer can do with a shape: drag it, turn it, and have it settle on a grid."""

from components.core.body import Point
from components.declare import component


@component()
class Draggable:
    """The left button picks it up."""


@component()
class Turnable:
    """A right click turns it counter-clockwise."""

    degrees: float = 90.0


@component()
class Grabbed:
    """It is being dragged."""

    player: int = 0
    # Where the pointer was when the shape last followed it.
    pointer: Point = (0.0, 0.0)
    # Where it lay, so that a rule which refuses the drop can put it back.
    origin: Point = (0.0, 0.0)
    changed: bool = False


@component()
class SnapGrid:
    """Square cells that a dropped polyomino settles on, if it then lies wholly within `area`."""

    # The top left corner of cell (0, 0).
    x: float
    y: float
    cell_size: float
    # Left, top, right and bottom.
    area: tuple[float, float, float, float]
    active: bool = True

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        return int((x - self.x) // self.cell_size), int((y - self.y) // self.cell_size)

    def centre_of(self, column: int, row: int) -> Point:
        return self.x + (column + 0.5) * self.cell_size, self.y + (row + 0.5) * self.cell_size
