"""Playing with nobody at the keys: by the mode's bot, or by doing nothing."""

from game.engine import Game
from game.mode import Driver
from game.spots import Observer, Spot

TEN_MINUTES = 10 * 60 * 60


def attach_bot(game: Game, lazy: str | None = None) -> None:
    """Has the mode's bot play, or its lazy bot of that name. Raises `ValueError` if the level has none."""
    if lazy is None:
        if game.mode.bot is None:
            raise ValueError(f"{game.mode.title} has no bot.")
        game.attach(game.mode.bot(game))
        return
    bots = game.mode.lazy_bots(game.level)
    if not bots:
        raise ValueError("There are no lazy bots for this level.")
    if lazy not in bots:
        raise ValueError(f"There is no lazy bot {lazy!r}. This level has: {', '.join(bots)}.")
    game.attach(bots[lazy](game))


def seat_bot(game: Game, seat: int) -> Driver:
    """A bot for one seat alone. Raises `ValueError` if the mode has none."""
    seating = game.mode.seating
    if seating and seating.bot:
        return seating.bot(game, seat)
    if game.mode.bot is None or game.players > 1:
        raise ValueError(f"{game.mode.title} has no bot that plays one seat.")
    return game.mode.bot(game)


def play_observed(game: Game, ticks: int, lazy: str | None = None) -> tuple[list[Spot], Spot | None]:
    """Has the bot play out the game. Returns where it died, and where it is stuck, if the mode can tell."""
    attach_bot(game, lazy)
    observer = game.mode.observer(game) if game.mode.observer else None
    play_out(game, ticks, observer)
    return (observer.deaths, observer.stuck()) if observer else ([], None)


def play_out(game: Game, ticks: int = TEN_MINUTES, observer: Observer | None = None) -> None:
    """Steps until the game is over or `ticks` have passed, keeping only the last tick's events."""
    for _ in range(ticks):
        game.step()
        if observer:
            observer.after_tick()
        if game.status != "playing":
            break
