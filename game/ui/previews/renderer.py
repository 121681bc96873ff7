"""Renders previews in a second process with a hidden window, so that no level can stall the menu."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from PIL.Image import Image

from game.profile.settings import Settings

if TYPE_CHECKING:
    from game.level import Fault

# -P keeps a file in the working folder from standing in for a module.
_COMMAND = (sys.executable, "-P", "-m", "game.ui.previews.worker")


class PreviewImage(NamedTuple):
    """A picture, or the faults that keep the level from having one. With neither, rendering failed."""

    image: Image | None = None
    faults: tuple[Fault, ...] = ()
    has_goal: bool = False


class PreviewRenderer:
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

    def take(self, source: str, mode: str, settings: Settings) -> Future[PreviewImage]:
        return self._thread.submit(self._ask, pickle.dumps((source, mode, settings)))

    def close(self) -> None:
        """Returns at once, whatever the process is doing."""
        self._process.kill()
        self._thread.submit(self._tidy_up)
        self._thread.shutdown(wait=False)

    def _ask(self, request: bytes) -> PreviewImage:
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        try:
            requests.write(request)
            requests.flush()
            rendered: PreviewImage = pickle.load(answers)
        except (OSError, EOFError, pickle.UnpicklingError):
            return PreviewImage()
        return rendered

    def _tidy_up(self) -> None:
        with suppress(OSError):
            self._process.communicate()
