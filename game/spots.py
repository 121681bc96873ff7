"""Places in a level where something happened to the bot, for `playtest`, the test kit and the editor."""

from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True, slots=True)
class Spot:
    """Where and when, with what happened, such as "killed by the brute"."""

    tick: int
    x: float
    y: float
    # Column and row of the map, from 0, as a level's `cell` has them.
    cell: tuple[int, int]
    what: str

    @property
    def place(self) -> str:
        return f"cell [{self.cell[0]}, {self.cell[1]}]"

    def __str__(self) -> str:
        return f"at {self.place}, {self.what}"


class Observer(Protocol):
    """Follows one game that the bot plays."""

    deaths: list[Spot]

    def after_tick(self) -> None: ...

    def stuck(self) -> Spot | None:
        """Where the bot is, if the game is unfinished and it is getting nowhere."""
