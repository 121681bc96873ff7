"""Components, level constants and commands, in folders by subject. The most used are exported here.

These are data classes. Their methods are small helpers on their own fields, such as `Well.cell_at`, and
the rules are in `systems`. The exception is `Grid`, a live view of a world that can also remove entities.
"""

from components.battle.compass import Cell, Direction
from components.battle.grid import Grid
from components.core.body import Health, Position, Shape, Team, Velocity
from components.core.commands import Axis, ButtonDown, ButtonUp, Controls, Message, Move, Press, Release

__all__ = [
    "Axis",
    "ButtonDown",
    "ButtonUp",
    "Cell",
    "Controls",
    "Direction",
    "Grid",
    "Health",
    "Message",
    "Move",
    "Position",
    "Press",
    "Release",
    "Shape",
    "Team",
    "Velocity",
]
