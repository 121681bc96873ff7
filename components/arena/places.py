"""What makes an arena a place: named areas, tags, and the parts that a player works by touch."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated

from components.arena.stages import Area, Wave
from components.core.references import AreaName, ColorName, FlagName, TagName
from components.core.triggers import Action, OneKey, StoryText
from components.declare import Field, component

MAX_AREAS = 10_000

ObjectiveText = Annotated[str, Field(max_length=80)]


@dataclass(frozen=True, slots=True)
class Areas:
    """A level's areas by name, in pixels: a constant of the world."""

    named: Mapping[str, Area] = field(default_factory=dict)


@component(key="tag", short=("name",), columns=True)
class Tag:
    """A name for triggers to know it by. Its prefab's name is one too."""

    name: Annotated[TagName, Field(description="Any name. Many things can share one.")] = ""
    # Its first prefab, once it has become another.
    spawned_as: str = ""


@dataclass(frozen=True, kw_only=True)
class ArenaEvent(OneKey):
    """Something that happens in an arena. Give exactly one key."""

    enter: Annotated[AreaName | None, Field(description="A player's centre comes into this area.")] = None
    taken: Annotated[TagName | None, Field(description="A pickup with this tag is taken.")] = None
    gone: Annotated[
        TagName | None, Field(description="The last thing with this tag goes, after there was one.")
    ] = None


@dataclass(frozen=True, kw_only=True)
class PlaceAction(Action):
    """The actions that an arena adds, but for `spawn`, which is played as a `WaveAction`."""

    remove: Annotated[
        TagName | None, Field(description="Takes away everything with this tag, with no points or drops.")
    ] = None
    teleport: Annotated[
        AreaName | None,
        Field(description="Moves the player who caused this, or else every player, to this area's middle."),
    ] = None
    respawn_at: Annotated[
        AreaName | None, Field(description="New lives begin in the middle of this area from now on.")
    ] = None
    objective: Annotated[
        ObjectiveText | None,
        Field(description="The goal on screen from now on. An empty text brings back the usual one."),
    ] = field(default=None, compare=False)


@dataclass(frozen=True, kw_only=True)
class WaveAction(Action):
    wave: Wave


@component()
class Sightings:
    """What an arena's triggers saw at their last check."""

    # Of the tags that a trigger waits to see gone, those that something had.
    tags: list[str] = field(default_factory=list)
    # Each player's place, and the areas that they were in.
    places: dict[int, tuple[float, float]] = field(default_factory=dict)
    areas: dict[int, list[str]] = field(default_factory=dict)


@component(cosmetic=True)
class Objective:
    """The goal as a trigger has worded it, and the stage in which it did."""

    text: str = ""
    stage: int = 0


@component(key="key", short=("color",))
class Key:
    """On a pickup: opens every door of its colour from then on, for every player."""

    color: Annotated[ColorName, Field(description="Which doors it fits.")] = "yellow"


@component()
class Keyring:
    """The colours of the keys that the players hold, in the order of finding. Keys outlast a life."""

    colors: list[str] = field(default_factory=list)


@component(key="door")
class Door:
    """On something `solid`: opens when a player walks into it, together with like doors that it touches."""

    key: Annotated[ColorName, Field(description="The colour of the key that it needs, if any.")] = ""
    flag: Annotated[
        FlagName,
        Field(description="It is open while this flag is set, instead. It never shuts on anything."),
    ] = ""
    # An open door has no `Solid` and no `Health`. These keep their fields for when it shuts.
    low: bool = False
    health: tuple[float, float] | None = None

    def check_one_lock(self) -> Iterator[tuple[tuple[str, ...], str]]:
        if self.key and self.flag:
            yield ("flag",), 'A door has a "key" or a "flag", not both. Set one of them to null.'


@component(key="switch", short=("flag",))
class Switch:
    """Sets a flag when a player touches it."""

    flag: Annotated[FlagName, Field(description="The flag that it sets.")]
    toggles: Annotated[bool, Field(description="Whether the next touch clears the flag again.")] = False


@component(key="plate", short=("flag",))
class Plate:
    """Keeps a flag set while a player stands on it, and for a while after."""

    flag: Annotated[FlagName, Field(description="The flag that it sets.")]
    seconds: Annotated[float, Field(ge=0, le=3600, description="How long it stays down once left.")] = 3.0


@component()
class Pressed:
    """On a plate that is down."""

    left_ticks: int = 0


@component(key="teleporter", short=("to",))
class Teleporter:
    """Moves a player who steps on it."""

    to: Annotated[
        AreaName,
        Field(description="The area that it leads to. By default, the next teleporter of the same prefab."),
    ] = ""


@component(key="sign", short=("text",))
class Sign:
    """Shows its text when a player touches it."""

    text: Annotated[StoryText, Field(description="What it says.")]


@component(key="respawn_point")
class RespawnPoint:
    """Once a player has touched it, new lives begin here."""


@component()
class Touching:
    """On a player: the parts that they touched in the last tick. A part acts as a touch begins."""

    parts: list[int] = field(default_factory=list)
    # They were just put here, so a teleporter under them waits until they step off and on again.
    arrived: bool = False


# What a player works by touching it.
FITTINGS: tuple[type, ...] = (Door, Switch, Plate, Teleporter, Sign, RespawnPoint)
PLACE_COMPONENTS: tuple[type, ...] = (Tag, Key, *FITTINGS)
