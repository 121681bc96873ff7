"""The user's replays: the last fifty games, those of best results, those saved for good, and crashes."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal

from game.files import file_stem, files_in, home, move
from game.replay.file import SUFFIX, Replay, ReplayError, read_replay
from game.replay.playback import Playback
from game.replay.recorder import Recorder
from game.terminal import command_name

KEPT = 50

Shelf = Literal["recent", "best", "saved", "crashes"]
_SAVED_FIRST: tuple[Shelf, ...] = ("saved", "best", "recent", "crashes")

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


def _files(shelf: Shelf, name: str = "*") -> list[Path]:
    return files_in(folder(shelf), f"{name}{SUFFIX}")


def keep(
    replay: Replay,
    shelf: Shelf = "recent",
    played: datetime | None = None,
    *,
    tag: str = "",
    is_best: Callable[[Replay, datetime], bool] = lambda replay, played: False,
) -> Path:
    """Files a game. Only "recent" is ever thinned out, and only of files that were put there this way.

    Args:
        tag: Letters and digits by which `tagged` finds it.
        is_best: Picks the old games that go to "best" instead of being deleted.
    """
    moment = (played or datetime.now()).astimezone(UTC)
    name = ".".join(filter(None, (file_stem(replay.title), tag)))
    while (path := folder(shelf) / f"{moment:{_STAMP}}-{name}{SUFFIX}").exists():
        moment += timedelta(microseconds=1)
    replay.save(path)
    if shelf == "recent":
        others = [old for old in _files(shelf) if _STAMPED.match(old.name) and old != path]
        for old in others[: -(KEPT - 1)]:
            # One that cannot be read may be a newer release's, and stays.
            with suppress(OSError, ValueError):
                if is_best(read_replay(old), _played(old)):
                    shelve(old, "best")
                else:
                    old.unlink()
    return path


def tagged(shelf: Shelf, tag: str) -> list[Path]:
    return _files(shelf, f"*.{tag}")


def shelve(path: Path, shelf: Shelf) -> Path:
    """Moves one of the library's files to another shelf."""
    target = folder(shelf) / path.name
    while os.path.lexists(target):
        target = target.with_stem(f"{target.stem}-2")
    target.parent.mkdir(parents=True, exist_ok=True)
    move(path, target)
    return target


def save(path: Path) -> Path:
    """Keeps a file for good: one of the library's is moved, and any other is copied."""
    if path.parent in (folder("recent"), folder("best"), folder("crashes")):
        return shelve(path, "saved")
    return keep_for_good(read_replay(path), _played(path))


def keep_for_good(replay: Replay, played: datetime | None = None) -> Path:
    """Puts a replay among the saved ones, unless it is there already. One on another shelf is moved."""
    for shelf in _SAVED_FIRST:
        for path in _files(shelf, f"*{file_stem(replay.title)}*"):
            if _holds(path, replay):
                return path if shelf == "saved" else shelve(path, "saved")
    return keep(replay, "saved", played)


def _holds(path: Path, replay: Replay) -> bool:
    try:
        return read_replay(path) == replay
    except ReplayError:
        return False


def entries() -> list[Entry]:
    """Every replay in the library, newest first. A copy of a saved one is left out."""
    found: list[Entry] = []
    saved_by_size: dict[int, list[Path]] = {}
    for shelf in _SAVED_FIRST:
        for path in _files(shelf):
            with suppress(OSError, ValueError):
                alike = saved_by_size.setdefault(path.stat().st_size, [])
                if not any(_same_bytes(path, other) for other in alike):
                    found.append(Entry(path, shelf, _played(path)))
                    alike += [path] * (shelf == "saved")
    return sorted(found, key=lambda entry: entry.played, reverse=True)


def _same_bytes(path: Path, other: Path) -> bool:
    try:
        return path.read_bytes() == other.read_bytes()
    except OSError:
        return False


def fault() -> str:
    """Why some of the library cannot be listed, or ""."""
    for shelf in _SAVED_FIRST:
        try:
            os.scandir(folder(shelf)).close()
        except FileNotFoundError:
            pass
        except OSError as error:
            return f"Your replays cannot be read ({error.strerror})."
    return ""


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
