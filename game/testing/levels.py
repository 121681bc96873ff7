"""What should be true of any level with a goal: it can be won, but not by idling or by a lazy tactic."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from components.core.progress import Condition
from game.engine import Game
from game.level import Level
from game.registry import mode_named
from game.replay import Playback, read_replay
from game.unattended import TEN_MINUTES, attach_bot, play_observed, play_out
from game.wording import outcome

_SEEDS = (1, 2, 3)
_BOT_TICKS = 3 * TEN_MINUTES
_DEATHS_TOLD = 3
_STILL_TICKS = 301
_STALLED_TICKS = 30 * 60


def assert_winnable(level: Level, replay: Path | None = None) -> None:
    """The bot wins on the level's seed or, if it has none, on one of seeds 1 to 3.

    Where people play each other, any player's win counts.

    Args:
        replay: Stands in for the bot. Its seed and commands are played on the level as it is now, by the
            edition of the rules that it was recorded with.
    """
    __tracebackhide__ = True
    if replay is not None:
        _assert_replay_wins(level, replay)
        return
    if _beats_idle_rivals(level):
        return
    endings = []
    for seed in _SEEDS if level.seed is None else (level.seed,):
        with Game(level, seed, journal=False) as game:
            deaths, stuck = play_observed(game, _BOT_TICKS)
            if game.status == "won" or game.mode.winner_of(level, game.status):
                return
            endings.append(f"Seed {seed}: {outcome(game)}")
            endings += [f"  The bot died {death}." for death in deaths[-_DEATHS_TOLD:]]
            endings += [f"  The bot is stuck {stuck}."] if stuck else []
    raise AssertionError("\n".join(["The bot does not win this level.", *endings]))


def _beats_idle_rivals(level: Level) -> bool:
    """Where people play each other. It is the quicker proof, since equal bots can go on for very long."""
    mode = mode_named(level.mode)
    if not (mode.winner_of(level, "won") and mode.seating and mode.seating.bot):
        return False
    with Game(level, 1 if level.seed is None else level.seed, journal=False) as game:
        game.attach(mode.seating.bot(game, 0))
        _play_until_still(game)
        return game.status == "won"


def _assert_replay_wins(level: Level, path: Path) -> None:
    __tracebackhide__ = True
    recorded = read_replay(path)
    if level.seed not in (None, recorded.seed):
        raise AssertionError(f"{path.name} was played with seed {recorded.seed}; the level has {level.seed}.")
    now = level.resolved()
    if "edition" in now:
        # A proof stays good when the rules are corrected.
        now["edition"] = recorded.level.get("edition", 1)
    with Playback(replace(recorded, level=now, origin=None), seekable=False) as playback:
        playback.seek(playback.last_tick)
        if playback.game.status != "won" or playback.game.progress.cheated:
            ending = "It uses a cheat." if playback.game.progress.cheated else outcome(playback.game)
            raise AssertionError(f"{path.name} does not win the level as it is now. {ending}")


def assert_idling_does_not_win(level: Level) -> None:
    """Ten minutes with no command do not win, on the level's seed or on seed 1."""
    __tracebackhide__ = True
    with Game(level, 1 if level.seed is None else level.seed, journal=False) as game:
        _play_until_still(game)
        if game.status == "won":
            raise AssertionError(f"Doing nothing wins this level. Seed {game.seed}: {outcome(game)}")


def _play_until_still(game: Game) -> None:
    level = game.level
    before = None
    while game.status == "playing" and game.tick < TEN_MINUTES:
        play_out(game, min(_STILL_TICKS, TEN_MINUTES - game.tick))
        now = _all_but_the_time(game)
        # If only the clock has changed, nothing else ever will.
        if now == before and not _waits(level.goal) and not level.triggers:
            break
        before = now


def assert_no_lazy_win(level: Level, seeds: Iterable[int] = (1,), ticks: int = _BOT_TICKS) -> None:
    """None of the mode's lazy bots wins on any of `seeds` or, if the level has a seed, on that.

    A bot gives up after `ticks`, or after 30 seconds in which its score and counts stand still, unless the
    goal waits for time.
    """
    __tracebackhide__ = True
    names = mode_named(level.mode).lazy_bots(level)
    if not names:
        raise ValueError("There are no lazy bots for this level.")
    wins = []
    for seed in seeds if level.seed is None else (level.seed,):
        for name in names:
            with Game(level, seed, journal=False) as game:
                attach_bot(game, name)
                _play_until_stalled(game, ticks)
                if game.status == "won":
                    wins.append(f"{name}, seed {seed}: {outcome(game)}")
    if wins:
        raise AssertionError("\n".join(["A lazy bot wins this level.", *wins]))


def _play_until_stalled(game: Game, ticks: int) -> None:
    while game.status == "playing" and game.tick < ticks:
        before = game.progress.score, dict(game.progress.counts)
        play_out(game, min(_STALLED_TICKS, ticks - game.tick))
        if before == (game.progress.score, game.progress.counts) and not _waits(game.level.goal):
            return


def _all_but_the_time(game: Game) -> dict[str, Any]:
    ticks, game.progress.ticks = game.progress.ticks, 0
    world: dict[str, Any] = game.snapshot()["world"]
    game.progress.ticks = ticks
    return world | {"tick": 0}


def _waits(goal: Condition | None) -> bool:
    return goal is not None and any(part.seconds for _, part in goal.parts())
