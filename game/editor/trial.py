"""The trial: the solver or the bot tries the level in another process, while the designer works on."""

from __future__ import annotations

import multiprocessing
import os
import threading
from contextlib import suppress
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection
from typing import Any

from game.engine import Game
from game.level import Level, load_resolved
from game.spots import Spot
from game.unattended import TEN_MINUTES, play_observed
from game.wording import clock, counted
from game.workers import start_worker

_SEEDS = (1, 2, 3)
# The bot answers most levels sooner than a long search, so the solver goes before it briefly, and after it.
_SHORT_SEARCH, _LONG_SEARCH = 3.0, 30.0


@dataclass(frozen=True, slots=True)
class Report:
    """`winnable` is None where that is not known: a bot that loses proves nothing."""

    winnable: bool | None
    words: str
    deaths: tuple[Spot, ...] = ()
    stuck: Spot | None = None


def try_level(level: Level) -> Report:
    """On the level's seed or, if it has none, on seeds 1 to 3 until one is won."""
    seeds = _SEEDS if level.seed is None else (level.seed,)
    if solved := _solved(level, seeds[0], _SHORT_SEARCH):
        return solved
    losses: list[Report] = []
    for seed in seeds:
        if (report := _played(level, seed)).winnable:
            also = f", after losing {counted(len(losses), 'game')}" * bool(losses)
            return replace(report, words=report.words + also)
        losses.append(report)
    return _solved(level, seeds[0], _LONG_SEARCH) or losses[0]


def _solved(level: Level, seed: int, seconds: float) -> Report | None:
    with Game(level, seed, journal=False) as game:
        try:
            verdict = game.mode.solve(game, False, seconds) if game.mode.solve else None
        except ValueError:  # It is no puzzle.
            return None
    if verdict is None or verdict.solvable is None:
        return None
    if not verdict.solvable:
        return Report(False, "It has no solution")
    return Report(True, ", ".join(filter(None, ("It can be solved", verdict.summary))))


def _played(level: Level, seed: int) -> Report:
    with Game(level, seed, journal=False) as game:
        try:
            deaths, stuck = play_observed(game, TEN_MINUTES)
        except ValueError as error:  # There is no bot for it.
            return Report(None, str(error))
        time, cause = clock(game.tick), game.progress.cause
        if game.status == "won":
            words = f"The bot wins in {time}"
        elif stuck:
            words = f"The bot is stuck: {stuck.what}"
        elif game.status == "playing":
            words = f"The bot has not won after {time}"
        else:
            cause = deaths[-1].what if deaths else cause
            words = f"The bot does not win: at {time}, {cause}" if cause else f"The bot loses at {time}"
        return Report(game.status == "won" or None, words, tuple(deaths), stuck)


class Trial:
    """Starts at once, and never makes its caller wait. `report` is None until there is one."""

    def __init__(self, level: Level) -> None:
        self.report: Report | None = None
        self._cancelled = threading.Event()
        self._thread = threading.Thread(target=self._follow, args=(level,), daemon=True)
        self._thread.start()

    def cancel(self) -> None:
        self._cancelled.set()

    def wait(self, seconds: float) -> None:
        """Until the process has ended, or this long has passed."""
        self._thread.join(seconds)

    def _follow(self, level: Level) -> None:
        context = multiprocessing.get_context("spawn")
        try:
            answers, answer = context.Pipe(duplex=False)
            process = context.Process(target=_work, args=(level.resolved(), answer), daemon=True)
            with answers:
                with answer:
                    process.start()
                try:
                    while not self._cancelled.is_set() and self.report is None:
                        if answers.poll(0.05):
                            self.report = answers.recv()
                finally:
                    process.kill()
                    process.join()
        except (OSError, EOFError):
            self.report = Report(None, "The bot's process stopped")


def _work(resolved: dict[str, Any], answer: Connection) -> None:
    start_worker()
    # The window comes first. Windows has no `nice`, and favours the window in front by itself.
    with suppress(AttributeError, OSError):
        os.nice(10)
    try:
        report = try_level(load_resolved(resolved))
    except Exception as error:  # A mod's bot can fail in any way.
        report = Report(None, f"The bot crashed: {error!r}")
    answer.send(report)
