"""An arena's stages: their waves, and the conditions that end them."""

import math
from dataclasses import astuple, dataclass, field
from typing import Annotated

from components.core.prefab import Recipe
from components.core.progress import Condition
from components.declare import Field, component

# Left, top, width and height.
Area = tuple[float, float, float, float]


@dataclass(frozen=True, kw_only=True)
class ArenaCondition(Condition):
    """Holds when every key that is given holds. In `until`, all but `score` count from the stage's start."""

    kills: Annotated[int | None, Field(ge=1, description="At least this many enemies have died.")] = None
    cleared: Annotated[
        bool | None, Field(description="No enemy is left, and none is still to come in this stage.")
    ] = None
    reached: Annotated[bool | None, Field(description="The player has touched an `exit`.")] = None
    collected: Annotated[
        int | None, Field(ge=1, description="At least this many things that count as `collected` are taken.")
    ] = None
    bosses: Annotated[int | None, Field(ge=1, description="At least this many bosses have died.")] = None
    stages: Annotated[int | None, Field(ge=1, description="At least this many stages have ended.")] = None


@dataclass(frozen=True, slots=True)
class Wave:
    """`count` of one prefab, at `after_ticks` into a stage and then every `every_ticks`, `times` in all."""

    prefab: str
    recipe: Recipe
    count: int = 1
    area: Area | None = None
    rim: bool = False
    after_ticks: int = 0
    every_ticks: int = 0
    # 0 is for ever.
    times: int = 1
    limit: int = 0
    hostile: bool = False

    @property
    def last_tick(self) -> float:
        return self.after_ticks + (self.times - 1) * self.every_ticks if self.times else math.inf

    def due(self, tick: int) -> bool:
        since = tick - self.after_ticks
        return since >= 0 and tick <= self.last_tick and since % (self.every_ticks or 1) == 0


@dataclass(frozen=True, slots=True)
class Strength:
    """Multiplies the enemies' numbers."""

    count: Annotated[float, Field(gt=0, le=10, description="How many come, where `count` is above 1.")] = 1.0
    health: Annotated[float, Field(gt=0, le=1000, description="Their health.")] = 1.0
    speed: Annotated[float, Field(gt=0, le=10, description="The speed of their `chase`.")] = 1.0
    damage: Annotated[float, Field(gt=0, le=1000, description="All damage that the player takes.")] = 1.0

    def __mul__(self, other: "Strength") -> "Strength":
        return Strength(*(a * b for a, b in zip(astuple(self), astuple(other), strict=True)))


AS_WRITTEN = Strength()


@dataclass(frozen=True, slots=True)
class Stage:
    """One stretch of play. Without `until` it never ends."""

    # The waves that spawn once at the start, and those on a timer.
    opening: tuple[Wave, ...] = ()
    timed: tuple[Wave, ...] = ()
    until: Condition | None = None
    keep: bool = False
    title: str = field(default="", compare=False)
    background: str = field(default="", compare=False)
    objective: str = field(default="", compare=False)
    enemies: Strength = AS_WRITTEN


@dataclass(frozen=True, slots=True)
class Repeat:
    """After the last stage, the final stages repeat for ever, and get harder each time."""

    last: Annotated[int, Field(ge=1, le=1000, description="How many of the last stages repeat.")] = 1
    more: Annotated[float, Field(ge=0, le=10, description="Extra enemies per stage: 0.15 adds 15%.")] = 0.15
    tougher: Annotated[float, Field(ge=0, le=10, description="Extra health per stage: 0.1 adds 10%.")] = 0.1
    faster: Annotated[float, Field(ge=0, le=1, description="Extra chase speed per stage: 0.1 adds 10%.")] = (
        0.0
    )


@dataclass(frozen=True, slots=True)
class Stages:
    """A level's stages: a constant of the world."""

    listed: tuple[Stage, ...]
    repeat: Repeat | None = None
    # For several players: multiplies how many enemies come, or the health of one that comes alone.
    crowding: float = 1.0

    def __getitem__(self, number: int) -> Stage:
        """Counted from 1."""
        if self.repeat and (beyond := self.beyond(number)):
            return self.listed[(beyond - 1) % self.repeat.last - self.repeat.last]
        return self.listed[number - 1]

    def beyond(self, number: int) -> int:
        """How far past the listed stages this one is."""
        return max(0, number - len(self.listed))

    def is_last(self, number: int) -> bool:
        return self.repeat is None and number == len(self.listed)


@component()
class StageClock:
    """The current stage, and the ticks since it began."""

    number: int = 1
    ticks: int = 0
    ended: bool = False
    # `Progress.counts` when it began.
    counts_before: dict[str, float] = field(default_factory=dict)


@component()
class Intermission:
    """While any entity has this, the next stage waits. A player who has it cannot be hurt."""
