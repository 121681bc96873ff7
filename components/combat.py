"""What hurts and what shoots, in an arena or on a battlefield."""

from typing import Annotated

from pydantic import Field

from components.body import LARGEST
from components.declare import component
from components.prefab import PrefabName


@component(key="solid")
class Solid:
    """Stands in the way: nothing walks or shoots through it."""


@component(key="touch", columns=True)
class Touch:
    """What it gives to whoever it touches or hits."""

    points: Annotated[int, Field(ge=-LARGEST, le=LARGEST, description="Points for the player.")] = 0
    health: Annotated[
        float, Field(ge=-LARGEST, le=LARGEST, description="Change of health: below 0 hurts, above 0 heals.")
    ] = 0.0
    every: Annotated[
        float, Field(gt=0, le=3600, description="Seconds until a touch that lasts counts again.")
    ] = 0.5


@component(key="shoots", columns=True)
class Shoots:
    """Fires on a timer."""

    prefab: Annotated[PrefabName, Field(description="The bullet. Its `touch` says what a hit does.")]
    every: Annotated[float, Field(gt=0, le=3600, description="Seconds between shots.")] = 1.0
    range: Annotated[
        float, Field(ge=0, le=LARGEST, description="Holds fire beyond this many pixels. 0 is no limit.")
    ] = 0.0
    wait_ticks: int = 0
