"""The bot's games, one for each seed."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from components.core.progress import Status
from game.engine import Game
from game.level import Level, load_resolved
from game.spots import Spot
from game.unattended import play_observed
from game.workers import parallel_map


@dataclass(frozen=True, slots=True)
class RunResult:
    """The result of one game, when it ended or ran out of ticks."""

    seed: int
    status: Status
    cause: str
    score: int
    ticks: int
    # What the mode counts for its goals, such as lines or kills.
    counts: dict[str, float]
    # Where the bot lost each life, and where it was if it ended up getting nowhere.
    deaths: tuple[Spot, ...] = ()
    stuck: Spot | None = None
    # What the player had bought, in a level with a shop.
    held: tuple[str, ...] = ()


def play_seeds(
    level: Level, seeds: Sequence[int], ticks: int, workers: int | None = None, lazy: str | None = None
) -> Generator[RunResult, None, None]:
    """Each run is the game that `run --bot --seed N` plays, however many workers there are."""
    return parallel_map(
        partial(_play, level.resolved(), ticks, lazy), seeds, label="Playing", workers=workers
    )


def _play(resolved: dict[str, Any], ticks: int, lazy: str | None, seed: int) -> RunResult:
    try:
        with Game(load_resolved(resolved), seed, journal=False) as game:
            deaths, stuck = play_observed(game, ticks, lazy)
            end = game.progress
            counts = {key: float(value) for key, value in end.counts.items()}
            held = game.mode.builds.held(game) if game.mode.builds else ()
            return RunResult(
                seed, end.status, end.cause, int(end.score), game.tick, counts, tuple(deaths), stuck, held
            )
    except Exception as error:
        flag = "--bot" if lazy is None else f"--lazy {lazy}"
        error.add_note(
            f"This happened with seed {seed}. `run {flag} --seed {seed} --record FILE` keeps a replay."
        )
        raise
