"""The floor under an arena's map: what its tiles do, and where they lie."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from components.core.references import ColorName
from components.declare import Field, component


@component(key="ground", short=("speed",), columns=True)
class Ground:
    """How it is to walk on, as a tile of `floor`."""

    speed: Annotated[
        float, Field(ge=0.05, le=4, description="Multiplies the speed of what walks on it: 0.5 is half.")
    ] = 1.0
    bank: Annotated[
        ColorName, Field(description="The colour of the stones that edge a pool of it. By default, none.")
    ] = ""


@component(columns=True)
class FloorKind:
    """Stands for all the cells of `Floor` that have this number. Its `touch` and `ground` are theirs."""

    number: int = 0


@component(columns=True)
class FloorTimer:
    """The floor has touched this body, and does not again until the wait is over."""

    wait_ticks: int = 0


@dataclass(frozen=True, slots=True, eq=False)
class Floor:
    """The tiles under the map: a constant of the world, since a large floor has too many to be entities."""

    cell_size: float
    # Each cell's number, by row and column. An empty cell is 0.
    cells: NDArray[np.int32]
    # The prefabs that lie on a cell of each number, lowest first.
    stacks: tuple[tuple[str, ...], ...]
