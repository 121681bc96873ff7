"""The ground that a battle is fought on, and its clock."""

from dataclasses import dataclass
from typing import Annotated

from components.battle.compass import Cell
from components.core.body import Position
from components.declare import Field, component


@dataclass(frozen=True, slots=True)
class Battlefield:
    """A grid laid over the world's pixels: a constant of the world."""

    columns: int = 40
    rows: int = 40
    cell_size: float = 32.0
    # Where the corner of cell (0, 0) is.
    left: float = 0.0
    top: float = 0.0
    ticks_per_round: int = 1

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell.column < self.columns and 0 <= cell.row < self.rows

    def cell_at(self, x: float, y: float) -> Cell:
        return Cell(int((x - self.left) // self.cell_size), int((y - self.top) // self.cell_size))

    def centre(self, cell: Cell) -> Position:
        size = self.cell_size
        return Position(self.left + (cell.column + 0.5) * size, self.top + (cell.row + 0.5) * size)


# Used when a world has no `Battlefield` constant.
DEFAULT_FIELD = Battlefield()


@component()
class RoundClock:
    """Counts rounds. A world has one at most; with none, every tick is a round."""

    round: int = 0
    wait_ticks: int = 0
    # No round is fought while this is false, as when a player is still placing robots.
    running: bool = True
    # Rounds a second, in a duel. With 0, `Battlefield.ticks_per_round` holds.
    speed: int = 0


@component(key="cover", columns=True)
class Cover:
    """Ground that reduces the damage of shots to whoever stands on it. It does not stop melee attacks."""

    protection: Annotated[float, Field(ge=0, le=1, description="The share of a shot that it stops.")] = 0.6
