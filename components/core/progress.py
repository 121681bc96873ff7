"""The game's status and score, and the conditions that end it."""

from dataclasses import dataclass, field, fields
from typing import Annotated, Literal, Self

from components.declare import Field, component
from components.time import ticks_in

Status = Literal["playing", "won", "lost", "draw"]


@component()
class Progress:
    """The run so far. Every game has exactly one."""

    status: Status = "playing"
    # Why the game ended, in a player's words, such as "topped out" or the prefab that killed them.
    cause: str = ""
    score: int = 0
    ticks: int = 0
    # What conditions read, under their keys: counts such as "lines", and facts such as "winner".
    counts: dict[str, float] = field(default_factory=dict)
    facts: dict[str, str] = field(default_factory=dict)
    # A run that used a cheat sets no high score.
    cheated: bool = False

    def count(self, key: str, amount: float = 1) -> None:
        self.counts[key] = self.counts.get(key, 0) + amount


@dataclass(frozen=True, kw_only=True)
class Condition:
    """Holds when every key that is given holds."""

    # A mode adds keys in a subclass. A number is a minimum for `Progress.counts`, true or false says
    # whether that count is above zero, and text must equal the entry in `Progress.facts`.
    score: Annotated[int | None, Field(ge=1, description="The run's total score is at least this.")] = None
    seconds: Annotated[
        float | None, Field(gt=0, le=1_000_000, description="At least this many seconds have been played.")
    ] = None
    any: Annotated[
        tuple[Self, ...] | None, Field(min_length=1, description="At least one of these conditions holds.")
    ] = None

    def holds(self, progress: Progress) -> bool:
        for key in fields(self):
            wanted = getattr(self, key.name)
            if wanted is not None and not self._key_holds(key.name, wanted, progress):
                return False
        return True

    def _key_holds(self, key: str, wanted: object, progress: Progress) -> bool:
        match key, wanted:
            case "score", int(least):
                return progress.score >= least
            case "seconds", int(least) | float(least):
                return progress.ticks >= ticks_in(least)
            case "any", tuple(alternatives):
                return any(alternative.holds(progress) for alternative in alternatives)
            case _, bool(state):
                return (progress.counts.get(key, 0) > 0) == state
            case _, int(least) | float(least):
                return progress.counts.get(key, 0) >= least
        return progress.facts.get(key) == wanted


@dataclass(frozen=True, slots=True)
class Goals:
    """The level's `goal` and `lose`: a constant of the world."""

    win: Condition | None = None
    lose: Condition | None = None
