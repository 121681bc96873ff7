"""The messages between a host and its guests, and their limits. Each is one JSON object."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from game.level.limits import MAX_PACK_BYTES
from game.replay.file import Tick
from game.terminal import plain

# Raised with any change to these messages. `Hello` and `Bye` may only gain keys, so that refusals get across.
PROTOCOL = 1

# Before the first tick, so that every window has opened the match.
COUNTDOWN_SECONDS = 2.0
# How far a player may run ahead of the last tick that the host has confirmed.
MOST_TICKS_AHEAD = 30
MOST_COMMANDS_A_TICK = 64
MOST_NAME_LETTERS = 20
MOST_SEATS = 16
MOST_SPECTATORS = 16
MOST_GUEST_BYTES = 256 * 1024
# Room for the largest pack, in base64.
MOST_HOST_BYTES = MAX_PACK_BYTES * 3 // 2

Word = Annotated[str, Meta(max_length=100)]
Seat = Annotated[int, Meta(ge=0, lt=MOST_SEATS)]
# As `game.commands.to_data` writes it.
CommandData = list[Any]


class ProtocolError(ValueError):
    """The other side sent what no Fivefold would."""


class Packet(Struct, tag=True, frozen=True, omit_defaults=True):
    pass


class Bye(Packet, frozen=True):
    """The last message, from either side. A link that ends without one was lost."""

    reason: Annotated[str, Meta(max_length=2000)] = ""


# From a guest


class Hello(Packet, frozen=True):
    protocol: int
    name: Word = ""
    spectates: bool = False
    # Tell a guest who comes back: the first is drawn for each run, and the second is that of its home folder.
    token: Word = ""
    home: Word = ""
    # The `Offer.id` of the level that it has already.
    holds: Word = ""
    # The match that it was cut off from.
    match: int = 0


class Ready(Packet, frozen=True):
    """The guest has loaded this offer, and says whether it wants to start."""

    offer: Word
    ready: bool


class Input(Packet, frozen=True):
    """All of a seat's commands before `tick` that it has not sent yet."""

    match: int
    tick: Tick
    commands: list[tuple[Tick, Annotated[list[CommandData], Meta(max_length=MOST_COMMANDS_A_TICK)]]] = []


class Mismatch(Packet, frozen=True):
    """Asks for the host's state."""

    match: int
    tick: Tick


# From the host


class Offer(Packet, frozen=True):
    """The level to play. `pack` is empty for a guest who holds it."""

    id: Word
    mode: Word
    revision: int
    pack: bytes
    choices: dict[str, str]
    players: int
    # Of the level as loaded. It differs if the two games' own levels or prefabs do.
    digest: Word
    # The id of a built-in level, for its picture.
    built_in: Word = ""


class News(Packet, frozen=True):
    """Such as who has joined or left."""

    text: Annotated[str, Meta(max_length=200)]


class Occupant(Struct, frozen=True, omit_defaults=True):
    name: Word
    # Round trip to the host, in milliseconds.
    ping: Annotated[int, Meta(ge=0, lt=10**6)] = 0
    ready: bool = False
    is_host: bool = False
    is_bot: bool = False
    # During a match: dropped, or not being waited for.
    away: bool = False
    stalled: bool = False


class Lobby(Packet, frozen=True):
    seats: Annotated[list[Occupant | None], Meta(max_length=MOST_SEATS)]
    spectators: Annotated[list[Occupant], Meta(max_length=MOST_SEATS + MOST_SPECTATORS)]
    # The seat of the guest who gets this.
    you: Seat | None


class Begin(Packet, frozen=True):
    """Starts a match; with `state`, puts the guest into one that is under way."""

    match: int
    seed: int
    names: Annotated[list[Word], Meta(max_length=MOST_SEATS)]
    you: Seat | None
    last_tick: Tick
    speed: Annotated[float, Meta(gt=0, le=1000)]
    countdown: Annotated[float, Meta(ge=0, le=10)]
    # A snapshot, as JSON text.
    state: str = ""
    # The way to that state, for the guest's replay. It is left out once it is long.
    past: list[tuple[Tick, CommandData]] | None = None
    checkpoints: list[tuple[Tick, Word]] = []


class Ticks(Packet, frozen=True):
    """Everyone's commands before `tick`, which are now final, and the host's hashes on the way."""

    tick: Tick
    commands: list[tuple[Tick, list[CommandData]]] = []
    hashes: list[tuple[Tick, Word]] = []
    # How many ticks earlier than needed this guest's commands arrive. Below zero, they are late.
    slack: int = 0


class End(Packet, frozen=True):
    """The match ends at the last tick that was sent."""

    hash: Word


FromGuest = Hello | Ready | Input | Mismatch | Bye
FromHost = Offer | News | Lobby | Begin | Ticks | End | Bye

GUEST_PACKETS: msgspec.json.Decoder[Any] = msgspec.json.Decoder(FromGuest)
HOST_PACKETS: msgspec.json.Decoder[Any] = msgspec.json.Decoder(FromHost)

encoded = msgspec.json.encode


def decoded(data: bytes | str, decoder: msgspec.json.Decoder[Any]) -> Packet:
    try:
        packet: Packet = decoder.decode(data)
    except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
        raise ProtocolError(f"A message cannot be read: {str(error)[:200]}") from None
    return packet


def tidy_name(name: str) -> str:
    """One short line that no terminal or title bar obeys."""
    return plain(" ".join(name.split()))[:MOST_NAME_LETTERS].strip()
