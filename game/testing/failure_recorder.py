"""Records a test's game, so that a failure can save a replay of it."""

import sys
from contextlib import suppress
from traceback import walk_tb

import pytest
from msgspec.structs import replace

from game.engine import Game
from game.replay import Recorder, Replay, verify
from systems.core.storage.snapshot import Snapshot


class FailureRecorder:
    """A driver that sends no commands. Tests may edit the world directly, which is not recorded, so it
    takes a snapshot just before the first tick, for the replay to start from.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self._first_hash = game.hash
        self._staged: Snapshot | None = None
        self._at_close: tuple[Replay, Snapshot | None] | None = None
        self._dismissed = False
        self._recorder = Recorder(game)
        game.attach(self)

    def __call__(self, game: Game) -> None:
        if game.tick == 0 and game.origin is None and game.hash != self._first_hash:
            self._staged = {**game.snapshot(), "queue": []}

    def dismiss(self) -> None:
        """Call when the test is over and no replay is needed."""
        self._dismissed = True

    def close(self) -> None:
        """Called when the game closes, perhaps while a test's failure is propagating."""
        if not self._dismissed:
            with suppress(Exception):
                self._at_close = self._record(sys.exception())

    def failure_replay(self, error: BaseException | None) -> tuple[Replay, str]:
        """The replay, and a remark if it is not the whole game."""
        replay, snapshot = self._at_close or self._record(error)
        divergence = verify(replay)
        if divergence is None or replay.crash:
            return replay, ""
        last = replace(replay, origin=snapshot, commands=[], checkpoints=replay.checkpoints[-1:])
        return last, "The test changed the world between ticks, so the replay shows only the last state."

    def _record(self, error: BaseException | None) -> tuple[Replay, Snapshot | None]:
        crashed = error is not None and self._came_from_a_tick(error)
        replay = self._recorder.replay(cut_short_by=error if crashed else None)
        if self._staged is not None and replay.origin is None:
            later = [checkpoint for checkpoint in replay.checkpoints if checkpoint[0] > 0]
            replay = replace(replay, origin=self._staged, checkpoints=later)
        return replay, None if crashed else {**self.game.snapshot(), "queue": []}

    def _came_from_a_tick(self, error: BaseException) -> bool:
        return any(
            frame.f_code is Game.step.__code__ and frame.f_locals["self"] is self.game
            for frame, _ in walk_tb(error.__traceback__)
        )


RECORDERS = pytest.StashKey[list[FailureRecorder]]()
