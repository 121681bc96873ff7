"""Progress and high scores."""

from __future__ import annotations

from typing import Annotated

from msgspec import Meta, Struct

KEPT_RESULTS = 5


class Result(Struct, frozen=True, kw_only=True):
    """One finished game. A larger `value` is better; `text` says the same in words."""

    value: float
    text: str
    won: bool = False
    day: str = ""
    seed: int = 0
    # The slowest speed at which any of it was played.
    speed: float = 1.0

    @property
    def rank(self) -> tuple[bool, float, float]:
        return self.won, self.value, self.speed

    @property
    def words(self) -> str:
        return self.text if self.speed >= 1 else f"{self.text} at {self.speed:.0%} speed"


class Record(Struct, kw_only=True):
    """How the player has done at one level."""

    plays: int = 0
    won: bool = False
    stars: Annotated[int, Meta(ge=0, le=3)] = 0
    # The best first.
    results: list[Result] = []


class Unfinished(Struct, frozen=True, kw_only=True):
    """A game that was left half-way."""

    # Its file in the folder `unfinished`.
    file: Annotated[str, Meta(pattern=r"^\w+\.\w+$")]
    title: str
    mode: str
    # The seed that a restart takes, if the game was begun with a given one.
    seed: int | None = None
    following: tuple[str, ...] = ()
    speed: float = 1.0


class Records(Struct, kw_only=True):
    """The contents of `progress.json`, by a level's id, or its path if it is the player's own."""

    levels: dict[str, Record] = {}

    # The latest last.
    unfinished: dict[str, Unfinished] = {}

    def of(self, level: str) -> Record:
        return self.levels.get(level) or Record()

    def add(self, level: str, *, won: bool, stars: int, result: Result | None) -> None:
        record = self.levels.setdefault(level, Record())
        record.plays += 1
        record.won |= won
        record.stars = max(record.stars, stars)
        if result is not None and result not in record.results:
            ranked = sorted([*record.results, result], key=lambda each: each.rank, reverse=True)
            record.results = ranked[:KEPT_RESULTS]
