"""Errors in a mod's code that the window survives. The app shows each once, as a toast."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from game.modes import BUILT_IN_MODES
from game.mods import explained
from game.registry import load_failures, mode_named

# By mode and part. Only the first error of each is kept, since a part may fail in every frame.
_messages: dict[tuple[str, str], str] = {}


@contextmanager
def reported(mode: str, part: str) -> Iterator[None]:
    """Reports an exception from a part of a mod's mode, and carries on. The game's own errors still raise."""
    try:
        yield
    except Exception as error:
        if mode in BUILT_IN_MODES:
            raise
        if (mode, part) not in _messages:
            _messages[mode, part] = f"The {part} of {mode_named(mode).title} failed. {explained(error)}"
            traceback.print_exc()


def messages() -> list[str]:
    """Those of mods that did not load, too."""
    return [*load_failures(), *_messages.values()]
