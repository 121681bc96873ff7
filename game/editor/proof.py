"""`Proof`: the designer's own win, kept as NAME.replay beside the level while the level plays the same."""

from contextlib import suppress
from pathlib import Path

from game.engine import Game
from game.level import Level
from game.replay import SUFFIX, Replay, ReplayError, read_replay
from game.sharing.library import move_to_trash


def proves(replay: Replay, level: Level) -> bool:
    """The hash of a game's start covers all that decides play, and nothing that is only seen or heard."""
    if replay.status != "won" or replay.origin or level.seed not in (None, replay.seed):
        return False
    with Game(level, replay.seed, journal=False) as game:
        return replay.checkpoints[:1] == [(0, game.hash)] and replay.revision == game.mode.revision


class Proof:
    """The file always goes with the saved level. A win of unsaved work waits here until that is saved."""

    def __init__(self, level_file: Path) -> None:
        self.file = level_file.with_suffix(SUFFIX)
        # The win that holds for the level last given to `follow`.
        self.replay: Replay | None = None
        self._on_disk: Replay | None = None
        with suppress(ReplayError):
            self._on_disk = read_replay(self.file)
        # All of this visit's, so that undoing an edit brings the proof back.
        self._wins = [self._on_disk] if self._on_disk else []
        self._file_has_held = False
        self._level: Level | None = None

    def follow(self, level: Level | None) -> None:
        """None stands for a level with faults."""
        if level is not self._level:
            self._level = level
            self.replay = next((each for each in self._wins if level and proves(each, level)), None)
            self._file_has_held |= self.replay is not None and self.replay is self._on_disk

    def offer(self, replay: Replay) -> bool:
        """Takes a win of the present level, unless a quicker one holds. Returns whether it was taken."""
        if not self._level or (self.replay and self.replay.ticks <= replay.ticks):
            return False
        if taken := proves(replay, self._level):
            self._wins = [replay, *(each for each in self._wins[:3] if each is not self.replay)]
            self.replay = replay
        return taken

    def save(self) -> None:
        """Call it when the present level is the saved one. Raises `OSError`.

        A replay that never held here is the designer's own, and stays until a proof takes its place.
        """
        if self._level is None or self.replay is self._on_disk:
            return
        if self.file.exists() and (self.replay or self._file_has_held):
            move_to_trash(self.file)
        if self.replay:
            self.replay.save(self.file)
        self._on_disk, self._file_has_held = self.replay, self.replay is not None
