"""A robot, and the orders that it can be given."""

from typing import Annotated, Final

from components.core.body import LARGEST
from components.declare import Field, component

# The values of `Robot.order`.
UNDECIDED: Final = 0
WAIT: Final = 1
GUARD: Final = 2
STEP: Final = 3
ATTACK: Final = 4
SHOOT: Final = 5

LONGEST_STRIDE: Final = 4
WIDEST_SPLASH: Final = 20


@component(key="robot", columns=True)
class Robot:
    """Fights in rounds on a grid. With `shoots` it also fires, and there `every` counts rounds."""

    damage: Annotated[
        float, Field(ge=0, le=LARGEST, description="Health that its attack on a neighbouring cell takes.")
    ] = 10.0
    armor: Annotated[
        float, Field(ge=0, le=LARGEST, description="Taken off each hit that it gets, down to 1.")
    ] = 0.0
    stride: Annotated[
        int, Field(ge=0, le=LONGEST_STRIDE, description="Cells that one step can cover. 0 never moves.")
    ] = 1
    ammo: Annotated[int, Field(ge=0, le=LARGEST, description="Shots in one battle. 0 is no limit.")] = 0
    splash: Annotated[
        bool, Field(description=f"Its shots hit up to {WIDEST_SPLASH} enemies in the cell, not one.")
    ] = False
    cost: Annotated[int, Field(ge=1, le=1_000_000, description="Its price out of a budget.")] = 10

    # The prefab that it was made from, and the name of its `Strategy` in the `Playbook`.
    kind: str = "robot"
    strategy: str = "charge"
    # Orders its cell's queue: a lower value arrived earlier.
    arrived: float = 0.0
    fired: int = 0
    # What it will do in the coming round, and the target cell as an offset from its own.
    order: int = UNDECIDED
    across: int = 0
    down: int = 0
