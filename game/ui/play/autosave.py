"""Puts the game aside now and then during play, so that it outlives a kill or a power cut."""

from __future__ import annotations

import threading
import time
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from game.profile import unfinished
from game.profile.records import Records
from game.profile.store import Store

if TYPE_CHECKING:
    from game.ui.play.session import Session

EVERY_SECONDS = 10
# Copying a crowded world takes a frame or more, so saves are spaced to cost at most this share of the time.
MOST_SHARE = 0.001


class Autosave:
    """Only the copy is made in the frame. Packing it and waiting for the disk happen in a thread."""

    def __init__(self, session: Session) -> None:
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
        """The thread's own, as another running copy would have. It is leaving that reports a failing disk."""
        return Store(self._session.app.records.path, Records, lambda _: None, repairs=False)

    def _write(self, copy: unfinished.Copy) -> None:
        with suppress(OSError):
            unfinished.put_aside(self._records, self._session.run.key, copy)
