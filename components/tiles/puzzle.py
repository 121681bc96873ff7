"""A puzzle: the picture to make, the fewest moves that make it, and hints."""

from dataclasses import dataclass
from typing import Literal

from components.declare import component
from components.tiles.table import Patch, Tool

Advice = Literal["none", "thinking", "move", "undo", "impossible", "unknown"]


@component()
class GoalPicture:
    """Every tile of the puzzle as it lay at the start, lowest first, and the order that shows the goal."""

    entities: tuple[int, ...] = ()
    patches: tuple[Patch, ...] = ()
    # Places in `patches`, lowest first.
    target: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Click:
    """One move: a tool, a point to use it on, and the place in `GoalPicture.patches` of the tile there."""

    tool: Tool
    tile: int
    x: int
    y: int


@component(survives_undo=True)
class Par:
    """The fewest moves that solve the puzzle from its start."""

    # 0 while it is not known, and if there is no solution.
    moves: int = 0
    pending: bool = False


@component()
class ParSearch:
    """Ticks spent searching for par. A move resets it, so that an undo never has to redo a long search."""

    ticks_spent: int = 0


@component()
class Guidance:
    """The hint on show."""

    advice: Advice = "none"
    # For "move": the click to make, and the fewest moves to the goal, that one included.
    click: Click | None = None
    moves_left: int = 0
    ticks_spent: int = 0


@component(survives_undo=True)
class GuidanceTaken:
    """How many hints have shown the player a move."""

    count: int = 0
