"""What happens in a round. Those that crowds cause go out as batches, which cost nothing until read."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class RoundFought:
    """Comes before the round's other events."""

    round: int


@dataclass(frozen=True, slots=True)
class RobotStepped:
    """It went to this cell, by this many columns and rows."""

    robot: int
    column: int
    row: int
    across: int
    down: int


@dataclass(frozen=True, slots=True)
class RobotGuarded:
    robot: int


@dataclass(frozen=True, slots=True)
class RobotAttacked:
    """A blow or a shot landed on this cell, from that many columns and rows back.

    `target` is 0 if it met nobody. `damage` is below 0 for a repair.
    """

    robot: int
    target: int
    damage: float
    shot: bool
    column: int
    row: int
    across: int
    down: int


@dataclass(frozen=True, slots=True)
class RobotBalked:
    """Its order could not be carried out: a wall, a cell out of reach, or a gun that was not ready."""

    robot: int
    order: int


@dataclass(frozen=True, slots=True)
class RobotFell:
    """It has been despawned. This is what it was, and where, in pixels."""

    robot: int
    team: str
    kind: str
    x: float
    y: float
