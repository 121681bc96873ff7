"""Timing and checking helpers shared by every benchmark case."""

import importlib
import json
import os
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from game import load_level
from game.level import Level


class Unavailable(Exception):
    """This system lacks something that a case needs."""


class WorkNotDone(Exception):
    """One side of a comparison did not do the work, so its time is meaningless."""


def require(done: object, otherwise: str) -> None:
    if not done:
        raise WorkNotDone(otherwise)


def peer(module: str) -> Any:
    try:
        return importlib.import_module(module)
    # A package with native code can fail to load in any way at all.
    except Exception as error:
        raise Unavailable(f"{module} cannot be imported here ({type(error).__name__}: {error})") from error


@dataclass(frozen=True, slots=True)
class Bench:
    """A scratch folder and a clock. `cpu` counts processor time, which a busy machine disturbs less."""

    folder: Path
    cpu: bool = False

    def milliseconds(self, work: Callable[[], object], times: int = 1) -> float:
        """The mean time of `times` calls in a row, so that occasional work counts too."""
        started = self._now()
        for _ in range(times):
            work()
        return (self._now() - started) * 1000 / times

    def level(self, data: Mapping[str, Any]) -> Level:
        """Writes a level file, and loads it as the game does."""
        path = self.folder / "level.json"
        path.write_text(json.dumps(data), encoding="utf-8")
        return load_level(path)

    def _now(self) -> float:
        if not self.cpu:
            return time.perf_counter()
        spent = os.times()
        return time.process_time() + spent.children_user + spent.children_system


def in_turns(turns: int, *sides: Callable[[], float]) -> list[list[float]]:
    """Samples each side `turns` times, interleaved. A different side goes first in each turn."""
    samples: list[list[float]] = [[] for _ in sides]
    for turn in range(turns):
        for place in range(turn, turn + len(sides)):
            samples[place % len(sides)].append(sides[place % len(sides)]())
    return samples
