"""`Proof`: the designer's own win, kept as NAME.replay beside the level while the level plays the same."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from game.engine import Game
from game.level import Level, LevelError, load_resolved
from game.registry import mode_named
from game.replay import SUFFIX, Replay, ReplayError, read_replay
from game.sharing.library import move_to_trash

_WINS_KEPT = 4


def _play_hash(level: Level, seed: int) -> str:
    """The hash of a game's start covers all that decides play, and nothing that is only seen or heard."""
    with Game(load_resolved(level.without_scenery()), seed, journal=False) as game:
        return game.hash


class _Win:
    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        # The last version of the level that it is known to hold for.
        self._held_for: dict[str, Any] = replay.level
        self._hash = ""

    def holds(self, level: Level, *, thorough: bool) -> bool:
        """Unless `thorough`, which builds the level's world, it knows only versions that it has seen."""
        replay, data = self.replay, level.resolved()
        if replay.revision != mode_named(level.mode).revision or level.seed not in (None, replay.seed):
            return False
        if thorough and data != self._held_for and level.mode == replay.mode:
            with suppress(LevelError):
                self._hash = self._hash or _play_hash(load_resolved(replay.level), replay.seed)
                if self._hash == _play_hash(level, replay.seed):
                    self._held_for = data
        return data in (self._held_for, replay.level)


def _is_a_whole_win(replay: Replay) -> bool:
    return replay.status == "won" and replay.origin is None


class Proof:
    """The file always goes with the saved level. A win of unsaved work waits here until that is saved."""

    def __init__(self, level_file: Path) -> None:
        self.file = level_file.with_suffix(SUFFIX)
        # The win that holds for the level last given to `follow`.
        self.replay: Replay | None = None
        self._on_disk: Replay | None = None
        with suppress(ReplayError):
            self._on_disk = read_replay(self.file)
        # The latest of this visit, so that undoing an edit brings its proof back.
        self._wins = [_Win(self._on_disk)] if self._on_disk and _is_a_whole_win(self._on_disk) else []
        self._file_has_held = False
        self._level: Level | None = None
        self._faulty = False

    def follow(self, level: Level | None) -> None:
        """None stands for a level with faults."""
        self._faulty = level is None
        if level and level is not self._level:
            # Once play has changed, the edits that follow are spared the cost.
            thorough, self._level = self.replay is not None or self._level is None, level
            self._choose(level, thorough=thorough)

    def _choose(self, level: Level, *, thorough: bool) -> None:
        self.replay = next((win.replay for win in self._wins if win.holds(level, thorough=thorough)), None)
        self._file_has_held |= self.replay is not None and self.replay is self._on_disk

    def offer(self, replay: Replay) -> bool:
        """Takes a win of the present level, unless a quicker one holds. Returns whether it was taken."""
        win = _Win(replay)
        if not (self._level and _is_a_whole_win(replay) and win.holds(self._level, thorough=True)):
            return False
        if self.replay and self.replay.ticks <= replay.ticks:
            return False
        self._wins = [win, *(each for each in self._wins if each.replay is not self.replay)][:_WINS_KEPT]
        self.replay = replay
        return True

    def save(self) -> None:
        """Call it when the present level is the saved one. Raises `OSError`.

        A replay that never held here is the designer's own, and stays until a proof takes its place.
        """
        if self._level is None or self._faulty:
            return
        self._choose(self._level, thorough=True)
        if self.replay is self._on_disk or not (self.replay or self._file_has_held):
            return
        move_to_trash(self.file)
        if self.replay:
            self.replay.save(self.file)
        self._on_disk, self._file_has_held = self.replay, self.replay is not None
