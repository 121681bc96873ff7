"""The state of a siege: the time of day, the pieces, the garrison and the salvage."""

from dataclasses import dataclass, field
from typing import Annotated

from components.declare import Field, component
from components.well.well import Square


@dataclass(frozen=True, slots=True)
class Laid:
    """A piece that has been built with, and the slot that it came from."""

    letter: str
    slot: int
    cells: tuple[Square, ...]


@component()
class Daylight:
    """It is day while an entity has this."""

    # Until night falls by itself; 0 waits for the player.
    left_ticks: int = 0
    # The pieces that can still be taken back, oldest first.
    laid: list[Laid] = field(default_factory=list)
    # Of several players, the seats that are ready for the night.
    ready: list[int] = field(default_factory=list)


@component()
class Stores:
    """A castle's resources. Friends share one castle, and rivals have one each."""

    # This includes the pieces in the tray.
    pieces: int = 0
    picks: int = 0
    # Robots on top of those that enclosed ground earns.
    extra_robots: int = 0
    # Robots spawned since dawn, including those that have died.
    mustered: int = 0
    # What salvage and goods have added to lines' blasts and to walls: 0.5 is half as much again.
    blast_damage: float = 0.0
    wall_health: float = 0.0
    # How often each of the workshop's goods has been bought, by prefab.
    bought: dict[str, int] = field(default_factory=dict)
    # Of several players, how many of `picks` each seat has.
    shares: list[int] = field(default_factory=list)
    # Between rivals: the squads that this castle has sent in all, and those on their way to it.
    sent: int = 0
    incoming: int = 0


@component()
class Dealt:
    """A piece that lies in a slot of the tray, or has been lifted from it."""

    letter: str
    slot: int
    # The button has been let go once, so it now follows the pointer until a click.
    clings: bool = False


@component()
class Core:
    """What the player defends. The game is lost if it is destroyed."""

    castle: int = 0


@component()
class LineBlast:
    """A blast that a full line has set off."""

    castle: int = 0


@component()
class Garrisoned:
    """A robot that enclosed ground has earned. `rank` counts from 0, and decides its kind."""

    rank: int = 0
    castle: int = 0


@component()
class Cursor:
    """On each of several players, whose aiming keys or stick move their pointer while they build."""

    # Until a held direction steps again; 0 while none is held.
    wait_ticks: int = 0
    # The action that buys the good which they have chosen.
    good: str = ""


@component()
class Spoil:
    """One card of a stack of salvage."""

    prefab: str


@component(key="salvage")
class Salvage:
    """What it gives when it is taken from a stack or bought, beside any `gun`, `ammo` and `perks`."""

    pieces: Annotated[int, Field(ge=0, le=100, description="Pieces to build with.")] = 0
    walls: Annotated[float, Field(ge=0, le=1, description="The share of health that each wall regains.")] = (
        0.0
    )
    core: Annotated[float, Field(ge=0, le=1, description="The share of health that each core regains.")] = 0.0
    robots: Annotated[int, Field(ge=0, le=20, description="More robots, while any ground is enclosed.")] = 0
    points: Annotated[int, Field(ge=0, le=1_000_000, description="Points for the player.")] = 0
    blast_damage: Annotated[
        float, Field(ge=0, le=100, description="More damage from every line's blast: 0.25 is a quarter more.")
    ] = 0.0
    wall_health: Annotated[
        float, Field(ge=0, le=100, description="More health for every wall, likewise.")
    ] = 0.0
