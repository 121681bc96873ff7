"""What `host` and `join` share: their flags, and playing with or without a window."""

import json
import signal
import sys
import time
from pathlib import Path
from typing import Annotated

import typer

from game.files import home
from game.net.ending import Ending
from game.net.guest import Guest
from game.net.host import Host
from game.net.room import Room
from game.net.sockets import finish_sending
from game.profile.settings import Settings
from game.profile.store import Store
from game.replay import Recorder, library
from game.terminal import fail, plain
from game.ui.start import show_room
from game.unattended import seat_bot

NoWindowFlag = Annotated[bool, typer.Option("--no-window", help="Play one match with no window.")]
BotFlag = Annotated[bool, typer.Option("--bot", help="Let the mode's bot play your seat.")]
RecordFlag = Annotated[
    Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Save a replay of the last match.")
]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print the last state as JSON.")]
NameFlag = Annotated[
    str, typer.Option("--name", metavar="NAME", help="What the others see. By default, your saved name.")
]

# Between updates with no window. It also keeps the messages well under the host's limit.
_PAUSE_SECONDS = 0.005
_LONGEST_STEP_SECONDS = 0.25
# A host that plays one match then waits this long for the others to see its end.
_LINGER_SECONDS = 5


def tell(news: str) -> None:
    print(plain(news), file=sys.stderr, flush=True)


def saved_name() -> str:
    """As last typed on the Host or Join screen. Damaged settings are left for the window to report."""
    return Store(home() / "settings.json", Settings, lambda _: None, repairs=False).value.player_name


def play(room: Room, *, window: bool, bot: bool, record: Path | None, as_json: bool) -> None:
    """Returns when the room is done with. Exit 1 if this guest was refused, or its match was cut short."""
    try:
        ending, trouble = _play_in_window(room, bot) if window else _play_without_window(room, bot, record)
    finally:
        room.close()
        finish_sending()
    if ending and (as_json or not window):
        print(json.dumps(ending.state) if as_json else plain(ending.words))
    if ending and record:
        ending.replay.save(record)
    elif ending and trouble and not window:
        trouble += f" The replay is kept: {library.keep(ending.replay)}"
    if trouble:
        fail(trouble)


def _play_in_window(room: Room, bot: bool) -> tuple[Ending | None, str]:
    _await_welcome(room)
    endings: list[Ending] = []
    show_room(room, bot=bot, on_ending=endings.append)
    return endings[-1] if endings else None, _trouble(room.guest)


def _play_without_window(room: Room, bot: bool, record: Path | None) -> tuple[Ending | None, str]:
    try:
        _run(room, bot)
    except Exception as error:
        if recorder := _recorder(room):
            error.add_note(library.keep_crash(recorder, error, record))
        raise
    if room.guest:
        room.guest.leave()
    return Ending.of(recorder) if (recorder := _recorder(room)) else None, _trouble(room.guest)


def _await_welcome(room: Room) -> None:
    """So that one who is refused sees no window open."""
    while room.guest and not room.guest.level:
        room.update()
        if room.guest.farewell:
            fail(room.guest.farewell)
        time.sleep(_PAUSE_SECONDS)


def _trouble(guest: Guest | None) -> str:
    return guest.farewell if guest and guest.was_cut_short else ""


def _recorder(room: Room) -> Recorder | None:
    if room.host:
        return room.host.referee.recorder if room.host.referee else None
    return room.guest.match.recorder if room.guest and room.guest.match else None


def _run(room: Room, bot: bool) -> None:
    # Noted and not raised, so that no tick is left half played.
    stopped: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, _: stopped.append(number))
    guest, last, ended_at = room.guest, time.monotonic(), None
    while not stopped:
        room.update()
        now = time.monotonic()
        if guest and (match := guest.match):
            if bot and match.seat is not None and match.bot is None:
                try:
                    match.bot = seat_bot(match.game, match.seat)
                except ValueError as error:
                    fail(str(error))
            match.update(min(now - last, _LONGEST_STEP_SECONDS))
            if match.over:
                guest.leave()
                ended_at = ended_at or now
        if room.host:
            if _has_served(room.host) or (ended_at and now > ended_at + _LINGER_SECONDS):
                return
        elif guest and guest.farewell and (guest.match is None or guest.match.over):
            return
        last = now
        time.sleep(max(0.0, now + _PAUSE_SECONDS - time.monotonic()))


def _has_served(host: Host) -> bool:
    return bool(host.referee) and not host.playing and host.deserted
