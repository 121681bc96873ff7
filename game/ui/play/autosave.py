"""Saves the game at intervals during play, so that it survives a kill or a power cut."""

from __future__ import annotations

import threading
import time
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Protocol

from game.engine import Game
from game.profile import unfinished
from game.profile.records import Records
from game.profile.store import Store

EVERY_SECONDS = 10
# Copying a crowded world takes a frame or more, so saves are spaced to cost at most this share of the time.
MOST_SHARE = 0.001


class Resumable(Protocol):
    """What autosaving needs of a `Session`."""

    game: Game
    # Seconds since it began.
    age: float

    @property
    def worth_resuming(self) -> bool: ...
    def copy_to_resume(self) -> unfinished.Copy: ...


class Autosave:
    """Only the copy is made in the frame. Packing it and waiting for the disk happen in a thread."""

    def __init__(self, session: Resumable, progress_file: Path, key: str) -> None:
        self._progress_file = progress_file
        self._key = key
        self._session = session
        self._writer: threading.Thread | None = None
        self._due = float(EVERY_SECONDS)
        self._saved_at: tuple[int, int] | None = None

    @property
    def has_saved(self) -> bool:
        return self._saved_at is not None

    def update(self) -> None:
        if self._session.age >= self._due:
            self.save()

    def save(self) -> None:
        session, start = self._session, time.process_time()
        moment = session.game.tick, len(session.game.journal)
        busy = self._writer is not None and self._writer.is_alive()
        if not busy and moment != self._saved_at and session.worth_resuming:
            self._saved_at = moment
            self._writer = threading.Thread(target=self._write, args=(session.copy_to_resume(),))
            self._writer.start()
        self._due = session.age + max(EVERY_SECONDS, (time.process_time() - start) / MOST_SHARE)

    def wait(self) -> None:
        if self._writer is not None:
            self._writer.join()

    @cached_property
    def _records(self) -> Store[Records]:
        """The thread has a store of its own. Disk errors are ignored here, and reported on leaving."""
        return Store(self._progress_file, Records, lambda _: None, repairs=False)

    def _write(self, copy: unfinished.Copy) -> None:
        with suppress(OSError):
            unfinished.put_aside(self._records, self._key, copy)
