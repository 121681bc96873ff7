"""What a player's perks and items put into play: procs, orbiting things, fire and frost."""

from dataclasses import field
from typing import Annotated, Literal

from components.core.prefab import PrefabName
from components.declare import Field, component


@component(key="proc")
class Proc:
    """Makes a prefab for the player whenever something happens: a turret, a mine, a blast or bullets."""

    prefab: Annotated[PrefabName, Field(description="What it makes, on the player's team.")]
    on: Annotated[
        Literal["stage", "timer", "kill", "hurt", "dash"],
        Field(description="When: once in each stage, by `every`, or as the player kills, is hurt or dashes."),
    ] = "stage"
    count: Annotated[int, Field(ge=1, le=36, description="How many. Bullets fly out in a ring.")] = 1
    chance: Annotated[
        float, Field(gt=0, le=1, description="How likely it is at each kill, wound or dash.")
    ] = 1.0
    every: Annotated[
        float, Field(ge=0.05, le=3600, description="The least seconds from one time to the next.")
    ] = 0.2
    ready_at_tick: int = 0
    # The stage in which a proc `on` "stage" last acted.
    stage: int = 0


@component()
class Procs:
    """The procs that a player has been given."""

    procs: list[Proc] = field(default_factory=list)


@component(columns=True)
class Owner:
    """The player whose perks its hits carry, and whose kills it makes."""

    player: int = 0


@component(key="orbits")
class Orbits:
    """Circles the player whose `proc` made it. Those of one radius are evenly spaced."""

    radius: Annotated[float, Field(gt=0, le=2000, description="Pixels from the player.")] = 80.0
    speed: Annotated[float, Field(ge=-3600, le=3600, description="Degrees a second, counter-clockwise.")] = (
        180.0
    )


@component()
class Cooldowns:
    """The ticks from which a player's hits can again chain and steal life."""

    chain: int = 0
    life_steal: int = 0


@component(columns=True)
class Alight:
    """Has been set on fire by a player."""

    damage_per_second: float = 0.0
    until_tick: int = 0
    player: int = 0


@component(columns=True)
class Chilled:
    """Has been slowed."""

    share: float = 0.0
    until_tick: int = 0
