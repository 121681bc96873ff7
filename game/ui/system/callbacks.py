"""Windows and macOS send input through ctypes callbacks, which print an exception and carry on."""

from __future__ import annotations

import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def raising_callback_errors(stop: Callable[[], None]) -> Iterator[None]:
    """Calls `stop` at the first error of the game's in a callback, and raises it when the block ends."""
    errors: list[BaseException] = []
    usual = sys.unraisablehook

    def hook(report: sys.UnraisableHookArgs) -> None:
        error = report.exc_value
        if error is None or "ctypes callback" not in (report.err_msg or "") or not _is_ours(error):
            usual(report)
        elif not errors:
            errors.append(error)
            stop()

    sys.unraisablehook = hook
    try:
        yield
    finally:
        sys.unraisablehook = usual
    if errors:
        raise errors[0]


def _is_ours(error: BaseException) -> bool:
    """Ctrl-C is. An error wholly inside pyglet, as in a sound driver, is no reason to end the game."""
    modules = (frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_tb(error.__traceback__))
    return not isinstance(error, Exception) or any(not name.startswith("pyglet.") for name in modules)
