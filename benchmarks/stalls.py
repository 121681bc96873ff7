"""Measures the time that frames lose to the four usual causes of a hitch."""

import gc
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pkgutil import resolve_name
from typing import Any
from unittest.mock import patch

COLLECTING = "garbage collection"
# Every function that does such work, whether on first use or ahead of it.
_WORK = {
    "text layout": ("game.ui.render.masks:MaskAtlas._lay_out", "game.ui.render.masks:MaskAtlas._add_icon"),
    "texture upload": (
        "game.ui.textures:Textures._load",
        "game.ui.render.images:Images._halve",
        "game.ui.render.images:Images._add_to_atlas",
        "game.ui.render.images:Images._make_sheet",
    ),
    "sound loading": ("game.ui.audio:Audio._read", "game.ui.audio.voices:Voices.start"),
}
CAUSES = (COLLECTING, *_WORK)


class Stalls:
    """Milliseconds by cause, for each frame. Work inside other work counts once, for the inner cause."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.frames: list[defaultdict[str, float]] = []
        self._clock = clock
        self._since = 0.0
        self._under_way: list[str] = []

    def next_frame(self) -> None:
        self.frames.append(defaultdict(float))

    def worst(self, *causes: str) -> float:
        """The most that one frame lost to these together."""
        return max(sum(frame[cause] for cause in causes) for frame in self.frames)

    @contextmanager
    def watching(self) -> Iterator[None]:
        with ExitStack() as undo:
            for cause, functions in _WORK.items():
                for function in functions:
                    owner, _, name = function.rpartition(".")
                    timed = self._timed(cause, resolve_name(function))
                    undo.enter_context(patch.object(resolve_name(owner), name, timed))
            gc.callbacks.append(self._on_collection)
            undo.callback(gc.callbacks.remove, self._on_collection)
            yield

    def _timed(self, cause: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def timed(*arguments: Any) -> Any:
            self._begin(cause)
            try:
                return function(*arguments)
            finally:
                self._end()

        return timed

    def _on_collection(self, phase: str, _: object) -> None:
        if threading.current_thread() is not threading.main_thread():
            return
        if phase == "start":
            self._begin(COLLECTING)
        else:
            self._end()

    def _begin(self, cause: str) -> None:
        self._charge()
        self._under_way.append(cause)

    def _end(self) -> None:
        self._charge()
        self._under_way.pop()

    def _charge(self) -> None:
        now = self._clock()
        if self._under_way and self.frames:
            self.frames[-1][self._under_way[-1]] += (now - self._since) * 1000
        self._since = now
