"""The player in an arena: movement, lives, guns and perks."""

from dataclasses import field
from typing import Annotated

from components.arena.behaviour import FASTEST
from components.core.body import LARGEST
from components.core.prefab import PrefabName
from components.core.references import ImageName
from components.declare import Field, component


@component()
class Player:
    """Follows the controls."""

    # Where each life begins.
    home: tuple[float, float] = (0.0, 0.0)
    # A unit vector.
    aim: tuple[float, float] = (1.0, 0.0)
    # Whether the pointer was used more recently than the aiming keys or stick.
    pointing: bool = False


@component(key="walks", short=("speed",))
class Walks:
    """How fast the player moves."""

    speed: Annotated[float, Field(ge=0, le=FASTEST, description="Pixels a second, in any direction.")] = 240.0


@component(key="lives", short=("left",))
class Lives:
    """How often the player can die."""

    left: Annotated[int, Field(ge=1, le=99, description="Lives, the present one included.")] = 3


@component(key="dash")
class Dash:
    """Lets the player dart ahead, unhurt."""

    speed: Annotated[float, Field(gt=0, le=FASTEST, description="Pixels a second.")] = 780.0
    seconds: Annotated[float, Field(gt=0, le=10, description="How long a dash lasts.")] = 0.18
    every: Annotated[float, Field(gt=0, le=3600, description="Seconds from one dash to the next.")] = 1.5
    heading: tuple[float, float] = (0.0, 0.0)
    left_ticks: int = 0
    wait_ticks: int = 0


@component(key="safety", short=("seconds",))
class Safety:
    """Cannot be hurt for a short time after a hit, or for three times as long at the start of a new life."""

    seconds: Annotated[float, Field(gt=0, le=60, description="How long it lasts after a hit.")] = 0.6
    left_ticks: int = 0


@component(key="auto_fire")
class AutoFire:
    """The player keeps firing while the button is held."""


@component(key="gun")
class Gun:
    """The weapon that the player holds, or that a pickup gives."""

    bullet: Annotated[PrefabName, Field(description="What it fires.")]
    title: Annotated[str, Field(max_length=40, description="Its name. Guns of one name share ammo.")] = "Gun"
    icon: Annotated[ImageName, Field(description="Its picture beside the ammunition.")] = "weapon"
    every: Annotated[float, Field(ge=0, le=3600, description="Minimum seconds between shots.")] = 0.0
    pellets: Annotated[int, Field(ge=1, le=360, description="Bullets in one shot.")] = 1
    fan: Annotated[int, Field(ge=0, le=360, description="Degrees over which they are spaced.")] = 0
    wobble: Annotated[int, Field(ge=0, le=180, description="Degrees by which each may stray.")] = 0
    ammo: Annotated[int, Field(ge=0, le=9999, description="Shots when full. 0 never runs out.")] = 0
    fired: int = 0

    @property
    def empty(self) -> bool:
        return 0 < self.ammo <= self.fired


@component()
class Arsenal:
    """The guns that the player has put away, and the wait until the next shot."""

    spare: list[Gun] = field(default_factory=list)
    wait_ticks: int = 0


@component(key="ammo", short=("share",))
class Ammo:
    """On a pickup: refills every gun that the player has."""

    share: Annotated[float, Field(gt=0, le=1, description="How much of a full load each gets.")] = 0.5


@component(key="perks")
class Perks:
    """Bonuses for the player. A pickup's or an upgrade's perks are added to the player's own."""

    damage: Annotated[float, Field(ge=0, le=100, description="More damage: 0.25 is a quarter more.")] = 0.0
    fire_rate: Annotated[float, Field(ge=0, le=100, description="More shots a second, likewise.")] = 0.0
    speed: Annotated[float, Field(ge=0, le=100, description="Faster walking, likewise.")] = 0.0
    dash: Annotated[float, Field(ge=0, le=100, description="More dashes a second, likewise.")] = 0.0
    armor: Annotated[float, Field(ge=0, le=100, description="Damage taken is divided by 1 plus this.")] = 0.0
    pellets: Annotated[int, Field(ge=0, le=100, description="More bullets in each shot.")] = 0
    pierce: Annotated[int, Field(ge=0, le=100, description="More bodies that bullets pass through.")] = 0
    bounces: Annotated[int, Field(ge=0, le=100, description="More times that bullets bounce.")] = 0
    health: Annotated[float, Field(ge=0, le=LARGEST, description="More maximum health.")] = 0.0
    regeneration: Annotated[float, Field(ge=0, le=LARGEST, description="Health regained a second.")] = 0.0
    magnet: Annotated[
        float, Field(ge=0, le=LARGEST, description="Pulls in pickups within this many pixels.")
    ] = 0.0
