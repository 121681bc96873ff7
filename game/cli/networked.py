"""What `host` and `join` share: their flags, and playing with or without a window."""

import json
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

import typer

from game.net.guest import Guest
from game.net.host import Host
from game.net.room import Room
from game.net.sockets import finish_sending
from game.replay import Recorder, library
from game.terminal import fail, plain
from game.unattended import seat_bot
from game.wording import outcome

NoWindowFlag = Annotated[bool, typer.Option("--no-window", help="Play one match with no window.")]
BotFlag = Annotated[bool, typer.Option("--bot", help="Let the mode's bot play your seat.")]
RecordFlag = Annotated[
    Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Save a replay of the last match.")
]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print the last state as JSON.")]
NameFlag = Annotated[str, typer.Option("--name", metavar="NAME", help="What the others see you as.")]

# Between updates with no window. It also keeps the messages well under the host's limit.
_PAUSE_SECONDS = 0.005
_LONGEST_STEP_SECONDS = 0.25
# A host that plays one match then waits this long for the others to see its end.
_LINGER_SECONDS = 5


def tell(news: str) -> None:
    print(plain(news), file=sys.stderr, flush=True)


def play(room: Room, *, window: bool, bot: bool, record: Path | None, as_json: bool) -> None:
    """Returns when the room is done with. Exit 1 if this guest was refused, or its match was cut short."""

    def conclude(recorder: Recorder) -> None:
        if record:
            recorder.replay().save(record)
        game = recorder.game
        if as_json:
            print(json.dumps(game.state()))
        elif not window:
            print(f"{plain(outcome(game))} Seed {game.seed}, hash {game.hash}.")

    try:
        if window:
            _await_welcome(room)
            from game.ui.start import show_room

            show_room(room, bot=bot, conclude=conclude)
            return
        try:
            with _keeping_a_crash(room, record):
                _play_unseen(room, bot)
        finally:
            trouble = _trouble(room.guest)
            if room.guest:
                room.guest.leave()
            if sys.exc_info()[0] in (None, KeyboardInterrupt) and (recorder := _recorder(room)):
                conclude(recorder)
                if trouble and not record:
                    with suppress(OSError):
                        trouble += f" The replay is kept: {library.keep(recorder.replay())}"
        if trouble:
            fail(trouble)
    finally:
        room.close()
        finish_sending()


def _await_welcome(room: Room) -> None:
    """So that one who is refused sees no window open."""
    while room.guest and not room.guest.level:
        room.update()
        if room.guest.farewell:
            fail(room.guest.farewell)
        time.sleep(_PAUSE_SECONDS)


def _trouble(guest: Guest | None) -> str:
    return "" if guest is None or (guest.match and guest.match.is_decided) else guest.farewell


def _recorder(room: Room) -> Recorder | None:
    if room.host:
        return room.host.referee and room.host.referee.recorder
    return room.guest.match.recorder if room.guest and room.guest.match else None


@contextmanager
def _keeping_a_crash(room: Room, record: Path | None) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if recorder := _recorder(room):
            error.add_note(library.keep_crash(recorder, error, record))
        raise


def _play_unseen(room: Room, bot: bool) -> None:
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
    if signal.SIGINT in stopped:
        raise KeyboardInterrupt


def _has_served(host: Host) -> bool:
    return bool(host.referee) and not host.playing and host.deserted
