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
        words = outcome(game, game.mode.winner_in(game))
        return cls(recorder.replay(), game.state(), f"{words} Seed {game.seed}, hash {game.hash}.")
