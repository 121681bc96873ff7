"""Collects level files and replays as tests, so that a designer's folder is a test suite."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import pytest

from game.campaign import Carried, carried_from, load_in_pack
from game.engine import Game
from game.level import Level, LevelError, Pack, load_level, open_pack
from game.level.loader import options_of
from game.level.options import as_flags, on_offer, variations
from game.level.packs.contents import SUFFIX as PACK_SUFFIX
from game.level.packs.location import find_in_pack, is_manifest
from game.level.source import FileSource
from game.registry import mode_named
from game.replay import SUFFIX, ReplayError, is_replay, read_replay, verify
from game.testing.levels import assert_idling_does_not_win, assert_winnable
from game.unattended import attach_bot, play_out


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() == PACK_SUFFIX or is_manifest(file_path):
        return PackFile.from_parent(parent, path=file_path)
    if file_path.suffix.lower() not in (".json", SUFFIX):
        return None
    if is_replay(file_path):
        return ReplayFile.from_parent(parent, path=file_path)
    is_level = _may_be_a_level(file_path) and not _checked_with_its_pack(file_path, parent)
    return LevelFile.from_parent(parent, path=file_path) if is_level else None


def _checked_with_its_pack(path: Path, parent: pytest.Collector) -> bool:
    """A level that is named on the command line is tested by itself, with nothing carried."""
    try:
        return not parent.session.isinitpath(path) and find_in_pack(str(path)) is not None
    except LevelError:
        return False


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
        load = partial(_load, self.path)
        yield from _checks(self, self.path, load, load, self.path.with_suffix(SUFFIX))


class PackFile(pytest.File):
    """Each level is tested as a level file is, and must be winnable with what the bot carries into it."""

    def collect(self) -> Iterator[Check]:
        yield Check.from_parent(self, name="opens", check=lambda: open_pack(self.path))
        try:
            pack = open_pack(self.path)
        except LevelError:
            return
        reached = _Reached(pack)
        for name, address in zip(pack.levels, pack.addresses, strict=True):
            replay = (pack.root.folder / name).with_suffix(SUFFIX)
            yield from _checks(
                self, address, partial(_load, address), partial(reached.level, name), replay, name
            )


class _Reached:
    """A pack's levels as the bot comes to them on seed 1. Each is played once for each set of choices."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._starts: dict[str, list[Carried | None]] = {}

    def level(self, name: str, choices: Mapping[str, str]) -> Level:
        pack, starts = self._pack, self._starts.setdefault(as_flags(choices), [None])
        if not pack.carry:
            return load_in_pack(pack, name, None, choices)
        for earlier in pack.levels[len(starts) - 1 : pack.levels.index(name)]:
            offered = on_offer(options_of(pack.root.address_of(earlier)), choices)
            level = load_in_pack(pack, earlier, starts[-1], offered)
            with Game(level, 1 if level.seed is None else None, journal=False) as game:
                if game.mode.carrying and game.mode.bot:
                    attach_bot(game)
                    play_out(game)
                starts.append(carried_from(game, pack, earlier, starts[-1]))
        return load_in_pack(pack, name, starts[pack.levels.index(name)], choices)


Load = Callable[[Mapping[str, str]], Level]


def _load(source: str | Path, choices: Mapping[str, str]) -> Level:
    return load_level(source, options=choices)


def _checks(
    file: pytest.File, source: str | Path, load: Load, reach: Load, replay: Path, label: str = ""
) -> Iterator[Check]:
    """For the default choices, then for each other choice alone. `reach` loads it with what is carried."""
    try:
        others = list(variations(options_of(source), combined=False))
    except LevelError:
        others = []
    for choices in ({}, *others):
        about = ",".join(filter(None, (label, as_flags(choices))))
        checks: dict[str, Callable[[Mapping[str, str]], None]] = {"starts": lambda c: _assert_starts(load(c))}
        with suppress(LevelError):
            if mode_named((level := load(choices)).mode).has_goal(level):
                checks["can_be_won"] = lambda c: _assert_can_be_won(reach(c), replay)
                checks["needs_a_player"] = lambda c: assert_idling_does_not_win(load(c))
        for name, check in checks.items():
            yield Check.from_parent(
                file, name=f"{name}[{about}]" if about else name, check=partial(check, choices)
            )


def _assert_can_be_won(level: Level, replay: Path) -> None:
    """A replay beside the level stands in for the bot, for the choices that it was played with."""
    recorded = read_replay(replay).level.get("options", {}) if replay.exists() else None
    suits = recorded is not None and all(
        level.choices[option.name] in recorded.get(option.name, [option.choices[0].name])
        for option in level.options
    )
    assert_winnable(level, replay if suits else None)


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
