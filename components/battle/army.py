"""Armies, and the budget with which a player buys one."""

from dataclasses import dataclass, field

from components.battle.compass import Cell
from components.declare import component

# Column, row, width and height, in cells.
Area = tuple[int, int, int, int]


@component()
class Army:
    """One side. Its robots are those whose `Team` has its name."""

    name: str
    # Its robots, and their total health, as the first round began.
    size: int = 0
    strength: float = 0.0


@dataclass(frozen=True, slots=True)
class Terms:
    """The round limit, and which army is the player's: a constant of the world."""

    max_rounds: int
    # The army whose victory is the player's, or "" if they only watch.
    player: str = ""


@dataclass(frozen=True, slots=True)
class Shop:
    """What a player may buy before the battle, and where it may stand: a constant of the world."""

    points: int
    area: Area
    # Prefabs with their prices, and names in the `Playbook`.
    prices: tuple[tuple[str, int], ...]
    strategies: tuple[str, ...]

    def reaches(self, cell: Cell) -> bool:
        column, row, width, height = self.area
        return column <= cell.column < column + width and row <= cell.row < row + height


@component(survives_undo=True)
class Recruiter:
    """The player's choices while they place robots."""

    # The prefab that a click places, and the strategy that each prefab's robots will follow.
    chosen: str
    strategies: dict[str, str] = field(default_factory=dict)
    # Whether the current drag has changed anything, and whether the battle is about to begin.
    changed: bool = False
    starting: bool = False
    # The points that were left when it began.
    unspent: int = 0


@component()
class Recruit:
    """A robot that the player bought, and can send back."""
