"""Notices when any of a level's files is saved."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

POLL_SECONDS = 0.1

Stamp = tuple[int, int, int, int] | None


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


class Watcher:
    """Polls each path ten times a second.

    A level has only a handful of files, and polling them by name also sees a save by renaming, a file or
    folder that does not exist yet, the target of a link, and a network drive, which file-system events miss.
    """

    def __init__(self, files: Iterable[Path]) -> None:
        self._loaded = {path: _stamp(path) for path in files}
        self._seen = self._loaded
        self._wait = POLL_SECONDS

    def follow(self, files: Iterable[Path]) -> None:
        """After a reload. A save that came while the level was loading still counts."""
        self._loaded = {path: self._seen[path] if path in self._seen else _stamp(path) for path in files}

    def changed(self, seconds: float) -> bool:
        """Whether a file has changed and then stayed the same for a moment, as after a save."""
        self._wait -= seconds
        if self._wait > 0:
            return False
        self._wait = POLL_SECONDS
        before, self._seen = self._seen, {path: _stamp(path) for path in self._loaded}
        return self._seen == before and self._seen != self._loaded
