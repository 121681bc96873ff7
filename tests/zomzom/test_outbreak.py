"""The built-in pack: its place in the game, its secrets, and who can win it."""

import pytest

from components import Health
from game import Game, load_level
from game.campaign import carried_from, load_in_pack
from game.level import open_pack
from game.level.catalogue import packs_of
from game.testing import attach_bot, run_until
from game.unattended import play_out

PACK = open_pack("zomzom/outbreak")


def test_it_is_listed_with_zomzom():
    assert len(PACK.levels) >= 8
    assert [each.id for each in packs_of("zomzom")] == list(PACK.addresses)


@pytest.mark.parametrize("name", PACK.levels)
def test_the_secret_lies_behind_a_false_wall(play, name):
    triggers = load_level(f"zomzom/outbreak/{name}").resolved()["triggers"]
    reveal = next(each for each in triggers if each["when"] == {"gone": "crack"})
    column, row = reveal["do"][-1]["spawn"]["cell"]
    things = play(f"zomzom/outbreak/{name}").state()["entities"]
    cells = {(each["x"] // 40, each["y"] // 40): each["prefab"] for each in things}
    x, y = next(cell for cell, prefab in cells.items() if prefab == "crack")
    beside = [cells.get(cell) for cell in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))]
    assert cells[column, row] == "false_wall"
    assert {"false_wall", None} <= set(beside)


def test_a_gun_goes_on_to_the_next_level(play):
    game = play("zomzom/outbreak/late-shopping")
    game.axis("move", 0.894, -0.447)
    run_until(game, "Taken")
    carried = carried_from(game, PACK, "late-shopping.json")
    assert play(load_in_pack(PACK, "night-ward.json", carried)).state()["player"]["gun"] == "Shotgun"


@pytest.mark.slow
def test_the_bot_wins_the_first_five_levels_in_twelve_minutes_or_more():
    carried, ticks = None, 0
    for name in PACK.levels[:5]:
        with Game(load_in_pack(PACK, name, carried), 3, journal=False) as game:
            attach_bot(game)
            play_out(game)
            assert game.status == "won", name
            carried, ticks = carried_from(game, PACK, name, carried), ticks + game.tick
    assert ticks / 3600 >= 12


def test_the_dead_of_the_last_four_levels_are_tougher():
    def toughness(name):
        return load_level(f"zomzom/outbreak/{name}").prefabs["walker"].build_one(Health, lambda: 0.5).maximum

    assert min(map(toughness, PACK.levels[-4:])) > toughness(PACK.levels[0])
