"""How many play a level. The number is level data, so replays and unfinished games need nothing for it."""

from game.level.loader import with_keys
from game.level.model import Level
from game.registry import mode_named


def player_counts(level: Level) -> range:
    """How many people can play it."""
    mode = mode_named(level.mode)
    return mode.seating.counts(level) if mode.seating else range(own := mode.players(level), own + 1)


def seated(level: Level, players: int | None) -> Level:
    """The level for this many players, or as it is for None. Raises `ValueError` for a wrong number."""
    mode, counts = mode_named(level.mode), player_counts(level)
    if players is None or (type(players) is int and players == mode.players(level)):
        return level
    if type(players) is not int or players not in counts or not mode.seating:
        takes = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else counts[0]
        noun = "player" if counts[-1] == 1 else "players"
        raise ValueError(f"This level is for {takes} {noun}, not {players!r}.")
    return with_keys(level, mode.seating.keys(level, players))
