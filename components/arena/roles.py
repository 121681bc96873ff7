"""An arena, and the roles of things in it: enemies, targets, pickups and drops."""

from dataclasses import dataclass
from typing import Annotated, Literal

from components.core.body import LARGEST
from components.core.prefab import PrefabName
from components.core.references import ColorName, SoundName
from components.declare import Field, component

# The team of anything that fights and has no `team` of its own.
DEFAULT_FOES = "zombies"


@dataclass(frozen=True, slots=True)
class Arena:
    """The size and settings of the play area: a constant of the world."""

    width: float = 1280.0
    height: float = 720.0
    # The side of a wall that has no shape of its own. Paths are found on a grid that lines up with it.
    cell_size: float = 40.0
    # The player's team.
    side: str = "survivors"
    # Random spawn points are at least this many pixels from every target.
    clearance: float = 160.0


@component(columns=True)
class Kind:
    """The prefab that it was made from."""

    prefab: str = ""


@component()
class Enemy:
    """Its death is a kill, and an arena is not cleared while it lives."""


@component()
class Lasting:
    """Stays when a new stage clears the arena."""


@component(key="target")
class Target:
    """Chasers and shooters go for it. The player always is one."""

    vital: Annotated[bool, Field(description="Whether the game is lost when it dies.")] = False
    # The goal of pathfinding. It catches up with the target every few ticks, so that paths can be reused.
    beacon: tuple[float, float] | None = None
    wait_ticks: int = 0


@component(key="pickup")
class Pickup:
    """Is taken when the player touches it, giving its `touch`, `gun`, `ammo`, `perks` and `proc`."""

    shootable: Annotated[bool, Field(description="Whether a bullet takes it too, for points alone.")] = False


@component(key="bounty", short=("points",))
class Bounty:
    """What killing or shooting it scores. Without this, it scores the points of its `touch`."""

    points: Annotated[int, Field(ge=-LARGEST, le=LARGEST, description="Points for the player.")] = 0


@component(key="counts", short=("toward",))
class Counts:
    """Taking or killing it counts toward a goal."""

    toward: Annotated[
        Literal["reached", "collected", "bosses"], Field(description="The key of `goal` or `until`.")
    ] = "collected"


@component(key="resets")
class Resets:
    """Once killed or taken it comes back with full health, at a random place and in a random direction."""

    redraw: Annotated[
        bool, Field(description="Whether each touch draws the `between` numbers of `roam` and `touch` again.")
    ] = False
    # For each number to draw: its component's name, its field, its two ends and whether it is whole.
    ranges: tuple[tuple[str, str, float, float, bool], ...] = ()


@component(key="expires", short=("seconds",), columns=True)
class Expires:
    """Vanishes after a while."""

    seconds: Annotated[float, Field(gt=0, le=3600, description="How long it lasts.")] = 10.0
    age_ticks: int = 0


@dataclass(frozen=True, slots=True)
class Drop:
    """Something that is left behind."""

    prefab: Annotated[PrefabName, Field(description="What is left.")]
    count: Annotated[int, Field(ge=1, le=100, description="How many.")] = 1
    chance: Annotated[float, Field(gt=0, le=1, description="How likely that is: 1 is always.")] = 1.0


@component(key="drops", short=("items",))
class Drops:
    """Leaves things where it dies, is taken or is spent: loot, smaller zombies, or a blast."""

    items: Annotated[tuple[Drop, ...], Field(description="Each one's chance is rolled separately.")] = ()


@component(key="flair", cosmetic=True)
class Flair:
    """Its sound and particle colour."""

    sound: Annotated[
        SoundName, Field(description="Played when it is fired, if a bullet; else when killed or taken.")
    ] = ""
    color: Annotated[ColorName, Field(description="The colour of its splinters and stains.")] = "#7fbf4d"
    blast: Annotated[
        Literal["explosion", "pulse"],
        Field(description="How a blast looks. A `pulse` is a ring in `color`, with no smoke or shake."),
    ] = "explosion"


@component(key="caption", short=("title",), cosmetic=True)
class Caption:
    """Its name on screen. With `health`, as on a boss, it gets a bar along the top."""

    title: Annotated[str, Field(max_length=40, description="A few words.")] = ""
    text: Annotated[str, Field(max_length=120, description="What it does, shown on an upgrade's card.")] = ""
