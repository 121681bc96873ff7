"""How many play a level. The number is level data, so replays and unfinished games need nothing for it."""

from game.level.loader import with_keys
from game.level.model import Level
from game.registry import mode_named


def player_counts(level: Level) -> range:
    """How many people can play it."""
    mode = mode_named(level.mode)
    return mode.seating.counts(level) if mode.seating else range(own := mode.players(level), own + 1)


def checked_count(level: Level, players: int) -> int:
    """Raises `ValueError` for a number that cannot play it."""
    counts = player_counts(level)
    if type(players) is not int or players not in counts:
        takes = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else counts[0]
        noun = "player" if counts[-1] == 1 else "players"
        raise ValueError(f"This level is for {takes} {noun}, not {players!r}.")
    return players


def seated(level: Level, players: int | None) -> Level:
    """The level for this many players, or as it is for None. Raises `ValueError` for a wrong number."""
    mode = mode_named(level.mode)
    if players is None or checked_count(level, players) == mode.players(level) or not mode.seating:
        return level
    return with_keys(level, mode.seating.keys(level, players))
