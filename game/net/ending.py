"""`Ending`: what is kept of a match once its game is closed."""

from dataclasses import dataclass
from typing import Any, Self

from game.replay import Recorder, Replay
from game.wording import outcome


@dataclass(frozen=True, slots=True)
class Ending:
    replay: Replay
    state: dict[str, Any]
    words: str

    @classmethod
    def of(cls, recorder: Recorder) -> Self:
        game = recorder.game
        return cls(recorder.replay(), game.state(), f"{outcome(game)} Seed {game.seed}, hash {game.hash}.")
