"""A process with a hidden window, in which levels are pictured. No level, however large, stalls the menu."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from PIL.Image import Image

    from game.level import Fault
    from game.profile.settings import Settings

# -P keeps a file in the working folder from standing in for a module.
_COMMAND = (sys.executable, "-P", "-m", "game.ui.menus.portraits")


class Portrait(NamedTuple):
    """A picture, or the faults that keep the level from having one. With neither, the studio failed."""

    image: Image | None = None
    faults: tuple[Fault, ...] = ()
    has_goal: bool = False


class Studio:
    """Takes one picture at a time. A thread does the waiting, and the process ends if this one does."""

    def __init__(self) -> None:
        """Raises `OSError` if there can be no process."""
        self._process = subprocess.Popen(
            _COMMAND,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )
        self._thread = ThreadPoolExecutor(1)

    def take(self, source: str, settings: Settings) -> Future[Portrait]:
        return self._thread.submit(self._ask, pickle.dumps((source, settings)))

    def close(self) -> None:
        """Returns at once, whatever the process is doing."""
        self._process.kill()
        self._thread.submit(self._tidy_up)
        self._thread.shutdown(wait=False)

    def _ask(self, request: bytes) -> Portrait:
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        try:
            requests.write(request)
            requests.flush()
            portrait: Portrait = pickle.load(answers)
        except (OSError, EOFError, pickle.UnpicklingError):
            return Portrait()
        return portrait

    def _tidy_up(self) -> None:
        with suppress(OSError):
            self._process.communicate()
