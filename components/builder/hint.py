"""A hint, and the search that leads to it."""

from dataclasses import dataclass, field
from typing import Literal

from components.builder.pieces import Cells
from components.declare import component

# An index into `TilingPuzzle.forms`, and the bit that the form's first cell lies on.
Placement = tuple[int, int]
# A paused search: at each depth, the placements not yet ruled out. The last is being tried.
Trail = list[list[Placement]]

Advice = Literal["none", "thinking", "place", "remove", "impossible", "unknown"]


@dataclass(frozen=True, slots=True)
class FittedPiece:
    """A copy that lies squarely within the target."""

    entity: int
    name: str
    cells: Cells


@component()
class Hint:
    """What the player is being told: to "place" `name` on `cells`, or to "remove" the copy `entity`."""

    advice: Advice = "none"
    name: str = ""
    cells: Cells = ()
    entity: int = 0
    # The pieces that it was worked out from, oldest first.
    basis: tuple[FittedPiece, ...] = ()
    # While "thinking": which choice of those pieces is being kept, and how far that search has come.
    attempt: int = 0
    trail: Trail = field(default_factory=list)
    ticks_left: int = 0


@component(survives_undo=True)
class HintsTaken:
    count: int = 0
