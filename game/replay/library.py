"""The user's replays: the last fifty games, those saved for good, and those that ended in a crash."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal

from game.files import file_stem, home
from game.replay.file import SUFFIX, Replay, ReplayError, read_replay
from game.replay.playback import Playback
from game.replay.recorder import Recorder
from game.terminal import command_name

KEPT = 50

Shelf = Literal["recent", "saved", "crashes"]

# In UTC, so that names sort by age whatever the clocks do in autumn.
_STAMP = "%Y%m%d-%H%M%S-%f"
_STAMPED = re.compile(r"\d{8}-\d{6}-\d{6}-")


@dataclass(frozen=True, slots=True)
class Entry:
    """A file in the library. `read_replay(path)` gives its title, score and length."""

    path: Path
    shelf: Shelf
    played: datetime


def folder(shelf: Shelf) -> Path:
    return home() / "replays" / shelf


def keep(replay: Replay, shelf: Shelf = "recent", played: datetime | None = None) -> Path:
    """Files a game. Only "recent" is ever thinned out, and only of files that were put there this way."""
    moment = (played or datetime.now()).astimezone(UTC)
    while (path := folder(shelf) / f"{moment:{_STAMP}}-{file_stem(replay.title)}{SUFFIX}").exists():
        moment += timedelta(microseconds=1)
    replay.save(path)
    if shelf == "recent":
        others = [old for old in path.parent.glob(f"*{SUFFIX}") if _STAMPED.match(old.name) and old != path]
        for old in sorted(others, reverse=True)[KEPT - 1 :]:
            with suppress(OSError):
                old.unlink()
    return path


def save(path: Path) -> Path:
    """Keeps a file for good: one of the recent games is moved, and any other is copied."""
    saved = keep_for_good(read_replay(path), _played(path))
    if path.parent == folder("recent"):
        path.unlink(missing_ok=True)
    return saved


def keep_for_good(replay: Replay, played: datetime | None = None) -> Path:
    """Puts a replay among the saved ones, unless it is there already."""
    alike = folder("saved").glob(f"*{file_stem(replay.title)}{SUFFIX}")
    return next((path for path in alike if _holds(path, replay)), None) or keep(replay, "saved", played)


def _holds(path: Path, replay: Replay) -> bool:
    try:
        return read_replay(path) == replay
    except ReplayError:
        return False


def entries() -> list[Entry]:
    """Every replay in the library, newest first. No file is opened."""
    found = []
    for shelf in ("recent", "saved", "crashes"):
        for path in folder(shelf).glob(f"*{SUFFIX}"):
            with suppress(OSError, ValueError):
                found.append(Entry(path, shelf, _played(path)))
    return sorted(found, key=lambda entry: entry.played, reverse=True)


def _played(path: Path) -> datetime:
    if stamp := _STAMPED.match(path.name):
        return datetime.strptime(stamp[0], f"{_STAMP}-").replace(tzinfo=UTC).astimezone()
    return datetime.fromtimestamp(path.stat().st_mtime).astimezone()


def resume(path: Path) -> Recorder:
    """Plays a replay to its end, and hands over its `game`, with every key let go. Raises `ReplayError`."""
    with Playback(read_replay(path), seekable=False) as playback:
        playback.seek(playback.last_tick)
        if playback.divergence is not None:
            raise ReplayError(f"This game cannot be resumed. {playback.divergence}")
        return playback.take_over()


def keep_crash(recorder: Recorder, error: BaseException, path: Path | None = None) -> str:
    """Saves the game that `error` ended, and gives the words that tell the user where. Never raises."""
    try:
        replay = recorder.replay(cut_short_by=error)
        if path is None:
            path = keep(replay, "crashes")
        else:
            replay.save(path)
    except Exception as reason:
        return f"The replay of this game could not be saved: {reason}"
    return f'The replay of this game is saved. To see it: {command_name()} replay "{path}"'
