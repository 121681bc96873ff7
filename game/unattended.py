"""Playing with nobody at the keys: by the mode's bot, or by doing nothing."""

from game.engine import Game
from game.spots import Observer, Spot

TEN_MINUTES = 10 * 60 * 60


def attach_bot(game: Game) -> None:
    """Has the mode's bot play. Raises `ValueError` if there is none for this level."""
    if game.mode.bot is None:
        raise ValueError(f"{game.mode.title} has no bot.")
    game.attach(game.mode.bot(game))


def play_observed(game: Game, ticks: int) -> tuple[list[Spot], Spot | None]:
    """Has the bot play out the game. Returns where it died, and where it is stuck, if the mode can tell."""
    attach_bot(game)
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
