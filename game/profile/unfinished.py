"""Games left half-way. Each is a replay that starts where the player left, so resuming takes no time."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from game.engine import SNAPSHOT_FORMAT
from game.level import LevelError, catalogue, levels_in, load_resolved
from game.profile.records import Records, Unfinished
from game.profile.store import Store
from game.registry import mode_named
from game.replay import SUFFIX, Recorder, ReplayError, library, read_replay
from game.replay.file import Replay

KEPT = 12

# Whether each file opened, for those that this process has written or tried.
_opens: dict[Path, bool] = {}
# By folder and level, the latest file that `progress.json` does not list yet.
_unlisted: dict[tuple[Path, str], Path] = {}


def _path(records: Store[Records], name: str) -> Path:
    return records.path.with_name("unfinished") / name


class Copy(NamedTuple):
    """A game at one moment. It stays as it is while play goes on."""

    entry: Unfinished
    replay: Replay


def copy_of(recorder: Recorder, *, seed: int | None, following: tuple[str, ...], speed: float) -> Copy:
    replay = recorder.moment()
    name = os.urandom(6).hex() + SUFFIX
    entry = Unfinished(
        file=name, title=replay.title, mode=replay.mode, seed=seed, following=following, speed=speed
    )
    return Copy(entry, replay)


def put_aside(records: Store[Records], key: str, copy: Copy) -> None:
    """Keeps the game for `resume`, in place of any earlier one of that level. Raises `OSError`."""
    path = _path(records, copy.entry.file)
    replace(copy.replay, unfinished={"key": key} | msgspec.to_builtins(copy.entry)).save(path)
    _opens[path] = True
    _set(records, key, copy.entry)


def discard(records: Store[Records], key: str, *, unseen: bool = False) -> None:
    """`unseen` says that another store may have put it aside."""
    if unseen or key in records.value.unfinished:
        _set(records, key, None)


def resume(records: Store[Records], key: str) -> Recorder:
    """The game, with every key let go. Raises `ReplayError`."""
    return _open(_path(records, records.value.unfinished[key].file))


def recover(records: Store[Records], path: Path) -> Unfinished | None:
    """Lists a file that `progress.json` has lost, unless it does not open or a later copy is listed."""
    try:
        replay = read_replay(path)
        _open(path).game.close()
        noted = replay.unfinished or {"title": replay.title, "mode": replay.mode}
        entry = msgspec.convert(noted | {"file": path.name}, Unfinished)
        key = str(noted.get("key") or _guessed_key(records, replay, path))
        listed = records.value.unfinished.get(key)
        if listed is None and len(records.value.unfinished) >= KEPT:
            return None
        other = _path(records, listed.file) if listed else None
        if other and other.exists() and other.stat().st_mtime_ns >= path.stat().st_mtime_ns:
            _open(other).game.close()
            path.unlink()
            return None
    except (OSError, ValueError, msgspec.ValidationError):
        return None
    _set(records, key, entry)
    return entry


def _guessed_key(records: Store[Records], replay: Replay, path: Path) -> str:
    """Release 1.0 did not note a game's level in its file. A guess never displaces a listed game."""
    own = levels_in(records.path.with_name("levels"))
    levels = [(each, each.id) for each in catalogue(replay.mode)]
    for listing, key in levels + [(each, str(each.path.resolve())) for each in own]:
        listed = records.value.unfinished.get(key)
        taken = listed is not None and _path(records, listed.file).exists()
        if (listing.mode, listing.title) == (replay.mode, replay.title) and not taken:
            return key
    return f"recovered/{path.stem}"


def _open(path: Path) -> Recorder:
    _opens[path] = False
    recorder = library.resume(path)
    _opens[path] = True
    return recorder


def _set(records: Store[Records], key: str, left: Unfinished | None) -> None:
    """A listed file is deleted only when the list without it is on disk."""
    before: set[str] = set()
    place, new = (records.path.parent, key), _path(records, left.file) if left else None

    def change(value: Records) -> None:
        before.update(each.file for each in value.unfinished.values())
        value.unfinished.pop(key, None)
        if left is not None:
            value.unfinished[key] = left
        value.unfinished = dict(list(value.unfinished.items())[-KEPT:])

    def delete_replaced() -> None:
        if _unlisted.get(place) == new:
            _unlisted.pop(place, None)
        for name in before - {each.file for each in records.value.unfinished.values()}:
            _delete(_path(records, name))

    # So that copies do not pile up while the list cannot be saved.
    if (earlier := _unlisted.pop(place, None)) and earlier != new:
        _delete(earlier)
    if new:
        _unlisted[place] = new
    records.change(change, then=delete_replaced)


def _delete(path: Path) -> None:
    """A game that this release cannot open stays, for `recover` to find on the day that it can."""
    with suppress(OSError, ReplayError, LevelError):
        if _opens.pop(path) if path in _opens else _is_for_these_rules(read_replay(path)):
            path.unlink()


def _is_for_these_rules(replay: Replay) -> bool:
    mode = mode_named(load_resolved(replay.level).mode)
    return replay.revision <= mode.revision and (replay.origin or {}).get("format") == SNAPSHOT_FORMAT
