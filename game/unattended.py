"""Playing with nobody at the keys: by the mode's bot, or by doing nothing."""

from game.engine import Game

TEN_MINUTES = 10 * 60 * 60


def attach_bot(game: Game) -> None:
    """Has the mode's bot play. Raises `ValueError` if there is none for this level."""
    if game.mode.bot is None:
        raise ValueError(f"{game.mode.title} has no bot.")
    game.attach(game.mode.bot(game))


def play_out(game: Game, ticks: int = TEN_MINUTES) -> None:
    """Steps until the game is over or `ticks` have passed, keeping only the last tick's events."""
    for _ in range(ticks):
        game.step()
        if game.status != "playing":
            break
