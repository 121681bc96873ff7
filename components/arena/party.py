"""Several players in one arena."""

from dataclasses import dataclass
from typing import Annotated

from components.declare import Field, component

MOST_PLAYERS = 4


@dataclass(frozen=True, slots=True)
class Coop:
    """What changes when several play."""

    more: Annotated[
        float, Field(ge=0, le=3, description="Extra enemies for each player after the first: 0.5 adds 50%.")
    ] = 0.5
    tougher: Annotated[float, Field(ge=0, le=10, description="Extra health for enemies, likewise.")] = 0.2
    revive_seconds: Annotated[
        float, Field(gt=0, le=3600, description="How long a friend must stay beside a player who is down.")
    ] = 2.0
    revive_health: Annotated[
        float, Field(gt=0, le=1, description="The share of full health that a revived player has.")
    ] = 0.5
    wait_seconds: Annotated[
        float,
        Field(
            ge=0,
            le=3600,
            description="Play goes on once one is ready and the rest are idle this long. 0 is never.",
        ),
    ] = 60.0


@dataclass(frozen=True, slots=True)
class Party:
    """A constant of the world, which a game for one does not have."""

    size: int
    rules: Coop
    # Rivals get up by themselves, and neither help nor follow each other.
    rivals: bool = False


@component()
class Downed:
    """On a player with no life left: they cannot act, be hurt or be hunted until they are revived."""

    revival_ticks: int = 0


@component()
class Leader:
    """The player who last set off a trigger."""

    player: int = 0


@component()
class MenuCursor:
    """On a player whose walking keys and stick move through a menu, since several cannot share a mouse."""

    opened_at_tick: int = 0
    row: int = 0
    # The way that the stick is pushed: -1, 0 or 1. It must come back before it steps again.
    tilt: int = 0


@component()
class Waiting:
    """Some players are ready to go on, and the rest have this long."""

    left_ticks: int = 0
