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
    # The number that their commands carry, from 0.
    seat: int = 0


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
    power: Annotated[float, Field(gt=0, le=1000, description="Multiplies its bullets' damage.")] = 1.0
    tier: Annotated[
        int, Field(ge=1, le=9, description="Its grade. A shop offers no gun below the player's best.")
    ] = 1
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


def factor(bonus: float) -> float:
    """What a bonus such as 0.25 multiplies by. However many costs add up, a fifth is left."""
    return max(1 + bonus, 0.2)


@component(key="perks")
class Perks:
    """Bonuses for the player. A pickup's or an upgrade's are added to their own. One below 0 is a cost."""

    damage: Annotated[float, Field(ge=-1, le=100, description="More damage: 0.25 is a quarter more.")] = 0.0
    fire_rate: Annotated[float, Field(ge=-1, le=100, description="More shots a second, likewise.")] = 0.0
    speed: Annotated[float, Field(ge=-1, le=100, description="Faster walking, likewise.")] = 0.0
    dash: Annotated[float, Field(ge=-1, le=100, description="More dashes a second, likewise.")] = 0.0
    armor: Annotated[float, Field(ge=-1, le=100, description="Damage taken is divided by 1 plus this.")] = 0.0
    pellets: Annotated[int, Field(ge=0, le=100, description="More bullets in each shot.")] = 0
    pierce: Annotated[int, Field(ge=0, le=100, description="More bodies that bullets pass through.")] = 0
    bounces: Annotated[int, Field(ge=0, le=100, description="More times that bullets bounce.")] = 0
    health: Annotated[float, Field(ge=-LARGEST, le=LARGEST, description="More maximum health.")] = 0.0
    regeneration: Annotated[float, Field(ge=0, le=LARGEST, description="Health regained a second.")] = 0.0
    magnet: Annotated[
        float, Field(ge=0, le=LARGEST, description="Pulls in pickups within this many pixels.")
    ] = 0.0
    fury: Annotated[
        float, Field(ge=0, le=100, description="More `damage` as health falls: this much with none left.")
    ] = 0.0
    gadgets: Annotated[
        float, Field(ge=-1, le=100, description="More damage from all that a `proc` makes, such as turrets.")
    ] = 0.0
    area: Annotated[
        float, Field(ge=-1, le=10, description="Wider blasts and orbiting things: 0.25 is a quarter wider.")
    ] = 0.0
    critical: Annotated[float, Field(ge=0, le=1, description="The chance that a hit does double damage.")] = (
        0.0
    )
    burn: Annotated[
        float,
        Field(ge=-LARGEST, le=LARGEST, description="A hit sets alight: this damage a second, for 3 seconds."),
    ] = 0.0
    wildfire: Annotated[
        float, Field(ge=0, le=1000, description="What dies alight passes a weaker fire on, this many pixels.")
    ] = 0.0
    chill: Annotated[
        float, Field(ge=0, le=1, description="A hit slows by this share for 2 seconds, by 0.7 at most.")
    ] = 0.0
    chains: Annotated[
        int, Field(ge=0, le=100, description="Up to 6 hits a second arc on to this many more enemies.")
    ] = 0
    life_steal: Annotated[
        float, Field(ge=0, le=LARGEST, description="Health regained for a hit, up to 4 times a second.")
    ] = 0.0
    thorns: Annotated[
        float, Field(ge=0, le=LARGEST, description="Damage to an enemy each time that it touches the player.")
    ] = 0.0
    greed: Annotated[float, Field(ge=-1, le=100, description="Coins are worth more: 0.25 is a quarter.")] = (
        0.0
    )
    interest: Annotated[
        float, Field(ge=0, le=1, description="The share by which savings grow as the shop opens.")
    ] = 0.0
    discount: Annotated[float, Field(ge=-1, le=1, description="The share taken off the shop's prices.")] = 0.0

    @property
    def acts_on_hit(self) -> bool:
        return bool(self.critical or self.burn > 0 or self.chill or self.chains or self.life_steal)
