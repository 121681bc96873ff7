"""How several people play an arena: the number of seats, and the keys for two halves of a keyboard."""

from collections.abc import Callable, Iterable, Sequence

from components.arena.party import MOST_PLAYERS
from game.arena.level import ArenaLevel
from game.engine import Game
from game.mode import Binding, Driver
from systems.arena.player.firing import AIM_ACTIONS, FIRE
from systems.arena.player.walking import WALK_ACTIONS

# An action, its label, its key on the left half and on the right, and its pad buttons.
SharedKey = tuple[str, str, tuple[str, str], tuple[str, ...]]

ANY_NUMBER = range(1, MOST_PLAYERS + 1)
WALKING: tuple[SharedKey, ...] = (
    ("up", "Move", ("W", "UP"), ("dpup",)),
    ("left", "Move", ("A", "LEFT"), ("dpleft",)),
    ("down", "Move", ("S", "DOWN"), ("dpdown",)),
    ("right", "Move", ("D", "RIGHT"), ("dpright",)),
)
FIRING: tuple[SharedKey, ...] = (
    (FIRE, "Fire", ("SPACE", "ENTER"), ("righttrigger", "a")),
    ("aim_up", "Aim", ("T", "I"), ()),
    ("aim_left", "Aim", ("F", "J"), ()),
    ("aim_down", "Aim", ("G", "K"), ()),
    ("aim_right", "Aim", ("H", "L"), ()),
    ("next_gun", "Next gun", ("E", "U"), ("rightshoulder",)),
)


def halves(keys: Sequence[SharedKey]) -> list[Binding]:
    """Each half's bindings. Those that walk and aim go by their places on the keyboard."""
    return [
        Binding(action, label, (names[half],), pad, half, action in (*WALK_ACTIONS, *AIM_ACTIONS))
        for half in (0, 1)
        for action, label, names, pad in keys
    ]


def key_set(level: ArenaLevel) -> str:
    return "shared" if level.players > 1 else ""


def seats_key(level: ArenaLevel, players: int) -> dict[str, int]:
    return {"players": players}


def for_every_seat(bot: Callable[[Game, int], Driver], game: Game) -> Driver:
    drivers: Iterable[Driver] = [bot(game, seat) for seat in range(game.players)]

    def play(game: Game) -> None:
        for driver in drivers:
            driver(game)

    return play
