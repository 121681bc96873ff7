"""The modes and levels that these tests cover, found afresh so that new ones join by themselves."""

from functools import cache

from game import Game, load_level
from game.level import catalogue
from game.registry import mode_names
from game.testing import Monkey

MODES = mode_names()
LEVELS = [listing.id for listing in catalogue()]


@cache
def level_named(name):
    """A built-in level, or for a mode's name, the level that has every default."""
    return load_level({"mode": name} if name in MODES else name)


def play_at_random(game, seed, ticks):
    """Yields after each step. It goes on when the game is over, so that undo and restart are tried too."""
    monkey = Monkey(seed)
    for _ in range(ticks):
        monkey(game)
        game.step()
        yield


def hashes_of(name, seed=1, ticks=120, between=lambda: None):
    """The hash at every tenth step of a game played at random."""
    with Game(level_named(name), seed) as game:
        hashes = []
        for step, _ in enumerate(play_at_random(game, seed, ticks), 1):
            between()
            if step % 10 == 0:
                hashes.append(game.hash)
        return hashes
