"""Games left half-way. Each is a replay that starts where the player left, so resuming takes no time."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.profile.records import Records, Unfinished
from game.profile.store import Store
from game.replay import SUFFIX, Recorder, library
from game.replay.file import Replay

KEPT = 12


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
    copy.replay.save(_path(records, copy.entry.file))
    _set(records, key, copy.entry)


def discard(records: Store[Records], key: str, *, unseen: bool = False) -> None:
    """`unseen` says that another store may have put it aside."""
    if unseen or key in records.value.unfinished:
        _set(records, key, None)


def resume(records: Store[Records], key: str) -> Recorder:
    """The game, with every key let go. Raises `ReplayError` or `OSError`."""
    return library.resume(_path(records, records.value.unfinished[key].file))


def _set(records: Store[Records], key: str, left: Unfinished | None) -> None:
    before: set[str] = set()

    def change(value: Records) -> None:
        before.update(each.file for each in value.unfinished.values())
        value.unfinished.pop(key, None)
        if left is not None:
            value.unfinished[key] = left
        value.unfinished = dict(list(value.unfinished.items())[-KEPT:])

    records.change(change)
    for name in before - {each.file for each in records.value.unfinished.values()}:
        with suppress(OSError):
            _path(records, name).unlink()
