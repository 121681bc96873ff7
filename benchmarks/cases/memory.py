"""Memory through an hour of survival, played by the bot and recorded as every game in the window is."""

import gc
from collections.abc import Iterator, Mapping
from typing import Any

from benchmarks.bench import Bench, peer, require
from benchmarks.measurements import Measurement, compared
from game import Game
from game.replay import Recorder
from game.unattended import attach_bot, play_out

_MINUTE = 60 * 60
_GROWING = {"extends": "zomzom/survival", "mode": "zomzom", "player": {"health": 1_000_000_000}}
# Waves repeat without growing and no upgrade adds bullets, so any growth in memory is a leak.
_STEADY = _GROWING | {
    "repeat": {"more": 0, "tougher": 0, "faster": 0},
    "upgrades": ["hollow_points", "big_heart", "bandages", "riot_gear"],
}


def an_hour(bench: Bench) -> Iterator[Measurement]:
    yield _measure(bench, _STEADY, "Memory after an hour of survival", at_most=1.1)


def growing_waves(bench: Bench) -> Iterator[Measurement]:
    yield _measure(bench, _GROWING, "Memory after an hour of survival, with its waves growing")


def _measure(bench: Bench, level: Mapping[str, Any], title: str, at_most: float | None = None) -> Measurement:
    process = peer("psutil").Process()

    def megabytes_after(minutes: int) -> list[float]:
        play_out(game, minutes * _MINUTE - game.tick)
        gc.collect()
        return [process.memory_info().rss / 1e6]

    with Game(bench.level(level), seed=1) as game:
        Recorder(game)
        attach_bot(game)
        early, kills = megabytes_after(5), game.progress.counts["kills"]
        late = megabytes_after(60)
        # Kills come more slowly as the waves get tougher.
        least = kills * (5 if level is _STEADY else 2)
        require(game.tick == 60 * _MINUTE and game.progress.counts["kills"] > least, "play has stalled")
        note = f"{game.progress.counts['kills']:,.0f} kills, {len(game.journal):,} commands recorded"
        note += f"; wave {game.state()['stage']}, with {len(game.world):,} entities"
    return compared(title, late, "after five minutes", early, unit="MB", at_most=at_most, note=note)
