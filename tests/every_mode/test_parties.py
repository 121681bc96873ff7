"""Several players in an arena break no rule, whether they press at random or are bots."""

import json

import pytest

from game import Game
from game.seating import player_counts
from tests.every_mode.samples import LEVELS, level_named, play_at_random

ARENAS = [name for name in LEVELS if name.startswith(("zomzom/", "siege/"))]
SAMPLES = ["zomzom/classic", "zomzom/onslaught", "siege/long-winter", "siege/two-castles"]


def full_house(name, seed=1):
    level = level_named(name)
    return Game(level, seed, players=player_counts(level)[-1])


@pytest.mark.parametrize("name", SAMPLES)
def test_random_play_by_a_party_is_sound_and_a_snapshot_has_the_same_future(name):
    with full_house(name) as game, full_house(name, 2) as twin:
        for _ in play_at_random(game, 1, 80):
            assert list(game.mode.violations(game.world)) == []
        twin.restore(json.loads(json.dumps(game.snapshot())))
        for _ in zip(*(play_at_random(each, 2, 30) for each in (game, twin)), strict=True):
            pass
        assert twin.state() == game.state()


@pytest.mark.slow
@pytest.mark.parametrize("name", ARENAS)
def test_a_party_of_bots_plays_every_arena(name):
    with full_house(name) as game:
        assert game.players == (2 if name == "siege/two-castles" else 4)
        game.attach(game.mode.bot(game))
        for _ in range(3):
            game.step(60)
            assert list(game.mode.violations(game.world)) == []
        assert {command.player for _, command in game.journal} == set(range(game.players))
