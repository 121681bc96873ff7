"""Collects level files and replays as tests, so that a designer's folder is a test suite."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest

from game.engine import Game
from game.level import Level, LevelError, load_level
from game.level.source import FileSource
from game.registry import mode_named
from game.replay import SUFFIX, ReplayError, is_replay, read_replay, verify
from game.testing.levels import assert_idling_does_not_win, assert_winnable
from game.unattended import play_out


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() not in (".json", SUFFIX):
        return None
    if is_replay(file_path):
        return ReplayFile.from_parent(parent, path=file_path)
    return LevelFile.from_parent(parent, path=file_path) if _may_be_a_level(file_path) else None


def _may_be_a_level(path: Path) -> bool:
    """An unreadable file counts as a level, so that a typo cannot silently drop it from the suite."""
    try:
        data = FileSource(path, path.name).data
    except LevelError:
        return True
    return isinstance(data, dict) and ("mode" in data or "extends" in data) and "compilerOptions" not in data


class Check(pytest.Item):
    """One check of a file. A failure is reported as a plain message, with no traceback."""

    def __init__(self, *, check: Callable[[], object], **node: Any) -> None:
        super().__init__(**node)
        self._check = check

    def runtest(self) -> None:
        self._check()

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, AssertionError | LevelError | ReplayError) and str(excinfo.value):
            return str(excinfo.value)
        return super().repr_failure(excinfo, "short")

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.name}: {self.name}"


class LevelFile(pytest.File):
    def collect(self) -> Iterator[Check]:
        yield Check.from_parent(self, name="starts", check=lambda: _assert_starts(load_level(self.path)))
        try:
            level = load_level(self.path)
        except LevelError:
            return
        if mode_named(level.mode).has_goal(level):
            beside = self.path.with_suffix(SUFFIX)
            replay = beside if beside.exists() else None
            yield Check.from_parent(self, name="can_be_won", check=lambda: assert_winnable(level, replay))
            yield Check.from_parent(
                self, name="needs_a_player", check=lambda: assert_idling_does_not_win(level)
            )


class ReplayFile(pytest.File):
    def collect(self) -> Iterator[Check]:
        yield Check.from_parent(self, name="plays_the_same", check=lambda: _assert_verifies(self.path))


def _assert_starts(level: Level) -> None:
    with Game(level, 1 if level.seed is None else level.seed, journal=False) as game:
        play_out(game, 60)
        if violations := list(game.mode.violations(game.world)):
            raise AssertionError("\n".join([f"At tick {game.tick} of seed {game.seed}:", *violations]))


def _assert_verifies(path: Path) -> None:
    if divergence := verify(read_replay(path)):
        raise AssertionError(str(divergence))
