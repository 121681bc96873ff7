"""What happens in a round. Per-robot events are emitted as batches, which cost nothing until read."""

from systems.core.event import Event


class RoundFought(Event):
    """Comes before the round's other events."""

    round: int


class RobotStepped(Event):
    """It went to this cell, by this many columns and rows."""

    robot: int
    column: int
    row: int
    across: int
    down: int


class RobotGuarded(Event):
    robot: int


class RobotAttacked(Event):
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


class RobotBalked(Event):
    """Its order could not be carried out: a wall, a cell out of reach, or a gun that was not ready."""

    robot: int
    order: int


class RobotFell(Event):
    """It has been despawned. This is what it was, and where, in pixels."""

    robot: int
    team: str
    kind: str
    x: float
    y: float
