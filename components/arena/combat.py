"""Walls, contact damage, guns, bullets and blasts, in an arena or on a battlefield."""

from dataclasses import dataclass, field
from typing import Annotated

from components.core.body import LARGEST
from components.core.prefab import PrefabName
from components.declare import Field, component


@component(key="solid", columns=True)
class Solid:
    """Stands in the way: nothing walks or shoots through it."""

    low: Annotated[bool, Field(description="Whether bullets fly over it, as over sandbags.")] = False


@component(key="touch", columns=True)
class Touch:
    """The points and the change of health that touching it gives."""

    points: Annotated[int, Field(ge=-LARGEST, le=LARGEST, description="Points for the player.")] = 0
    health: Annotated[
        float, Field(ge=-LARGEST, le=LARGEST, description="Change of health: below 0 hurts, above 0 heals.")
    ] = 0.0
    every: Annotated[
        float,
        Field(ge=0, le=3600, description="Seconds between repeats while contact lasts. 0 is every tick."),
    ] = 0.5
    push: Annotated[
        float, Field(ge=0, le=100, description="Multiplies the `knockback` of what it hurts.")
    ] = 1.0
    wait_ticks: int = 0


@component(key="shoots", columns=True)
class Shoots:
    """Fires on a timer."""

    prefab: Annotated[PrefabName, Field(description="The bullet. Its `touch` says what a hit does.")]
    every: Annotated[float, Field(gt=0, le=3600, description="Seconds between shots.")] = 1.0
    range: Annotated[
        float, Field(ge=0, le=LARGEST, description="Holds fire beyond this many pixels. 0 is no limit.")
    ] = 0.0
    pellets: Annotated[int, Field(ge=1, le=360, description="Bullets in one shot.")] = 1
    fan: Annotated[int, Field(ge=0, le=360, description="Degrees over which they are spaced.")] = 0
    turn: Annotated[
        int, Field(ge=-360, le=360, description="Degrees that it turns after each shot, instead of aiming.")
    ] = 0
    wait_ticks: int = 0
    angle: int = 0


@dataclass(frozen=True, slots=True)
class FiresByOrder:
    """A constant of the world: the components whose bearers fire when told to, and not on their timer."""

    # The mode fixes these, so they need no place in the hash.
    kinds: tuple[type, ...] = field(default=(), compare=False)


@component(key="bullet", columns=True)
class Bullet:
    """Flies straight, applies its `touch` to the first thing that it hits, and disappears."""

    speed: Annotated[float, Field(gt=0, le=1_000_000, description="Pixels a second.")] = 600.0
    pierce: Annotated[int, Field(ge=0, le=1000, description="Bodies that it passes through first.")] = 0
    bounces: Annotated[
        int, Field(ge=0, le=1000, description="Times that it bounces off walls and edges.")
    ] = 0
    # What its damage, and that of its blast, is multiplied by.
    power: float = 1.0
    # The entities that it has pierced, which it does not hit again.
    struck: tuple[int, ...] = ()


@component(key="blast", columns=True)
class Blast:
    """Explodes once, hurting everything with health inside its `shape`."""

    damage: Annotated[float, Field(ge=0, le=LARGEST, description="Health that it takes from each.")] = 40.0
    warning: Annotated[float, Field(ge=0, le=60, description="Seconds that it shows on the floor first.")] = (
        0.0
    )
    hurts_all: Annotated[bool, Field(description="Whether it hurts the team that made it too.")] = False
    through_walls: Annotated[
        bool, Field(description="Whether it reaches past walls that are neither low nor breakable.")
    ] = False
    age_ticks: int = 0
