"""Numbers and outcomes, in the words that every command uses for them."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.engine import Game

# Fewer than this are told as ticks, not as time: a battle's tick is a whole round.
FEW_TICKS = 600

STATUS_WORDS = {"playing": "Still playing", "won": "Won", "lost": "Lost", "draw": "Drawn"}


def clock(ticks: float) -> str:
    """Time of play, such as 1:05."""
    minutes, seconds = divmod(int(ticks) // 60, 60)
    return f"{minutes}:{seconds:02}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def outcome(game: Game) -> str:
    """Such as "Lost (topped out) at tick 812, with a score of 40."."""
    progress = game.progress
    cause = f" ({progress.cause})" if progress.cause else ""
    return f"{STATUS_WORDS[progress.status]}{cause} at tick {game.tick}, with a score of {progress.score}."
