"""The example pack is sound, and can be won."""

import json
from pathlib import Path

import jsonschema
import pytest

from game import Game, load_level
from game.campaign import carried_from, load_in_pack
from game.level import open_pack, pack_bytes
from game.level.paths import SCHEMA
from game.unattended import attach_bot, play_out
from tests.places.rooms import every, kill, put

CRYPT = Path(__file__).parents[2] / "examples/crypt"
DIFFICULTIES = ["normal", "hard"]


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_its_levels_have_no_warning(difficulty):
    for address in open_pack(CRYPT).addresses:
        assert not load_level(address, options={"difficulty": difficulty}).warnings


def test_the_schema_knows_a_pack_s_keys():
    validator = jsonschema.Draft7Validator(json.loads(SCHEMA.read_text(encoding="utf-8")))
    manifest = json.loads((CRYPT / "pack.json").read_text(encoding="utf-8"))
    assert validator.is_valid(manifest)
    for slip in ({"titel": "Crypt"}, {"unlock": "never"}, {"levels": []}, {"carry": "guns"}):
        assert not validator.is_valid(manifest | slip)


def test_a_life_lost_in_the_shut_reliquary_begins_in_it():
    with Game(load_level(CRYPT / "ossuary.json"), seed=1) as game:
        put(game, 17, 11)
        game.step(2)
        assert not every(game, "teleporter")
        kill(game, game.state()["player"])
        game.step(2)
        player = game.state()["player"]
        assert player["lives"] == 2
        assert (player["x"] // 40, player["y"] // 40) == pytest.approx((17, 12), abs=3)


@pytest.mark.slow
@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_the_bot_wins_the_zipped_pack_and_carries_its_guns(difficulty):
    pack, carried = open_pack(pack_bytes(CRYPT)), None
    for name in pack.levels:
        with Game(load_in_pack(pack, name, carried, {"difficulty": difficulty}), seed=1) as game:
            assert (name == pack.levels[0]) != bool(game.level.carried and game.level.carried.guns)
            attach_bot(game)
            play_out(game, 180 * 60)
            assert game.status == "won", name
            carried = carried_from(game, pack, name, carried)
