"""Plain data. The shared components are here; each mode's own are in the modules beside this one."""

from components.battle.compass import Cell, Direction
from components.battle.grid import Grid
from components.core.body import Health, Position, Shape, Team, Velocity

__all__ = ["Cell", "Direction", "Grid", "Health", "Position", "Shape", "Team", "Velocity"]
