"""Games left half-way. Each is a replay that starts where the player left, so resuming takes no time."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from game.profile.records import Records, Unfinished
from game.profile.store import Store
from game.replay import SUFFIX, Recorder, library

KEPT = 12


def _path(records: Store[Records], name: str) -> Path:
    return records.path.with_name("unfinished") / name


def put_aside(
    records: Store[Records],
    key: str,
    recorder: Recorder,
    *,
    seed: int | None,
    following: tuple[str, ...],
    speed: float,
) -> None:
    """Keeps the game for `resume`, in place of any earlier one of that level. Raises `OSError`."""
    game, replay = recorder.game, recorder.replay()
    left = Unfinished(
        file=os.urandom(6).hex() + SUFFIX,
        title=replay.title,
        mode=replay.mode,
        seed=seed,
        following=following,
        speed=speed,
    )
    origin = {**game.snapshot(), "queue": []}
    replace(replay, origin=origin, commands=[], checkpoints=replay.checkpoints[-1:]).save(
        _path(records, left.file)
    )
    _set(records, key, left)


def discard(records: Store[Records], key: str) -> None:
    if key in records.value.unfinished:
        _set(records, key, None)


def resume(records: Store[Records], key: str) -> Recorder:
    """The game, with every key let go. Raises `ReplayError` or `OSError`."""
    return library.resume(_path(records, records.value.unfinished[key].file))


def _set(records: Store[Records], key: str, left: Unfinished | None) -> None:
    def change(value: Records) -> None:
        value.unfinished.pop(key, None)
        if left is not None:
            value.unfinished[key] = left
        value.unfinished = dict(list(value.unfinished.items())[-KEPT:])

    before = {each.file for each in records.value.unfinished.values()}
    records.change(change)
    for name in before - {each.file for each in records.value.unfinished.values()}:
        with suppress(OSError):
            _path(records, name).unlink()
