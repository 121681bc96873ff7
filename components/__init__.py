"""Plain data. The shared components are here; each mode's own are in the modules beside this one."""

from components.body import Health, Position, Shape, Team, Velocity

__all__ = ["Health", "Position", "Shape", "Team", "Velocity"]
