"""The settings of a Siege level: constants of the world."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from components.arena.stages import Area, ArenaCondition, Wave
from components.core.body import Point
from components.core.prefab import PrefabName
from components.declare import Field
from components.well.well import Square

# The most cells a side.
LARGEST_GROUND = 30
SLOTS_EACH = 3


@dataclass(frozen=True, kw_only=True)
class SiegeCondition(ArenaCondition):
    """Holds when every key that is given holds. In `until`, all but `score` count from nightfall."""

    lines: Annotated[int | None, Field(ge=1, description="At least this many lines have cleared.")] = None
    blasted: Annotated[
        int | None, Field(ge=1, description="The blasts of lines have killed at least this many.")
    ] = None


@dataclass(frozen=True, kw_only=True)
class Masonry:
    """What walls are made of, and what a full line of them does."""

    wall: Annotated[PrefabName, Field(description="What each mino becomes. It must be `solid`.")] = "rampart"
    crush: Annotated[
        float, Field(ge=0, le=1_000_000, description="Damage to an enemy that a piece is put down on.")
    ] = 30.0
    blast: Annotated[PrefabName, Field(description="The `blast` that each mino of a full line becomes.")] = (
        "line_blast"
    )
    ripple: Annotated[
        float, Field(ge=0, le=1, description="Seconds from one mino's blast to the next along the line.")
    ] = 0.035
    line_points: Annotated[
        int, Field(ge=0, le=1_000_000, description="Points for a line. Two at once score four times as much.")
    ] = 100
    line_pieces: Annotated[int, Field(ge=0, le=100, description="Pieces that each line pays.")] = 1
    kills_per_piece: Annotated[
        int, Field(ge=1, le=1000, description="Blast kills that earn one more piece.")
    ] = 6
    kill_points: Annotated[
        int, Field(ge=0, le=1_000_000, description="Points on top of its bounty for each that a blast kills.")
    ] = 20
    ground_points: Annotated[
        int, Field(ge=0, le=1_000_000, description="Points for each cell that is enclosed as a night ends.")
    ] = 10


@dataclass(frozen=True, kw_only=True)
class Scavenging:
    """The stacks of salvage that each dawn brings. What is not taken is gone at nightfall."""

    items: Annotated[
        tuple[PrefabName, ...],
        Field(min_length=1, description="Prefabs with `salvage`, `gun`, `ammo` or `perks`, to be shuffled."),
    ] = ("stone", "quarry", "mortar_mix", "power_cell", "spare_parts", "gold", "gold", "hair_trigger")
    stacks: Annotated[int, Field(ge=0, le=3, description="How many stacks. 0 is no salvage.")] = 2
    depth: Annotated[int, Field(ge=1, le=4, description="Cards in each stack.")] = 3
    picks: Annotated[
        int, Field(ge=0, le=12, description="Cards to take. Each line cleared in the night adds one.")
    ] = 2
    first_day: Annotated[bool, Field(description="Whether there is salvage before the first night too.")] = (
        False
    )


@dataclass(frozen=True, slots=True)
class Muster:
    """How enclosed ground turns into robots. `ranks` are pairs of prefab and strategy, used in turn."""

    cells_each: int
    most: int
    ranks: tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class Day:
    """The day before one night."""

    pieces: int
    ticks: int
    advice: str = field(default="", compare=False)
    widen: int = 0


@dataclass(frozen=True, slots=True)
class Days:
    """One for each listed stage."""

    listed: tuple[Day, ...]


@dataclass(frozen=True, slots=True)
class Rivalry:
    """Two castles play each other. `squads` has, for each, the wave that the other's lines send at it."""

    squads: tuple[Wave, ...]
    every_ticks: int


@dataclass(frozen=True, slots=True)
class Tray:
    """Where dealt pieces lie, beside the arena, and each letter's cells. Each seat has `SLOTS_EACH` slots."""

    slots: tuple[Area, ...]
    shapes: Mapping[str, tuple[Square, ...]]

    def slot_at(self, x: float, y: float) -> int | None:
        for slot, (left, top, width, height) in enumerate(self.slots):
            if left <= x < left + width and top <= y < top + height:
                return slot
        return None

    def centre_of(self, slot: int) -> Point:
        left, top, width, height = self.slots[slot]
        return left + width / 2, top + height / 2
