"""The run of twenty waves: what it offers, how it grows, and who wins it."""

from functools import cache

import pytest

from components import Health
from components.arena.effects import Proc
from components.arena.player import Gun
from components.arena.roles import Counts, Enemy
from components.zomzom.upgrades import Item
from game import Game, load_level
from game.modes.zomzom.loadout import Loadout, typical_parts
from game.playtest.builds import with_build
from game.playtest.runs import play_seeds
from game.unattended import TEN_MINUTES
from systems.arena.player.seats import player_of


@cache
def onslaught(**options):
    return load_level("zomzom/onslaught", options=options)


@pytest.fixture
def loadout():
    with Game(onslaught(), 1) as game:
        yield Loadout.of(game.world, player_of(game.world))


def wares(loadout):
    return {name: typical_parts(loadout.prefabs, name) for name in onslaught().upgrades}


def test_its_options_are_six_characters_three_arenas_five_dangers_and_an_endless_tail():
    choices = {option.name: len(option.choices) for option in onslaught().options}
    assert choices == {"character": 6, "arena": 3, "danger": 5, "length": 2}


def test_every_item_s_card_shows_a_gain_and_many_a_cost(loadout):
    items = {name: parts for name, parts in wares(loadout).items() if Gun not in parts}
    cards = {name: [change.is_gain for change in loadout.changes(name)] for name in items}
    assert len(items) >= 40
    assert [name for name, gains in cards.items() if not any(gains)] == []
    assert sum(not all(gains) for gains in cards.values()) >= 20
    assert sum(Proc in parts for parts in items.values()) >= 12


def test_each_tier_of_a_gun_is_dearer_and_stronger_and_the_second_beats_the_pistol(loadout):
    guns = {}
    for name, parts in wares(loadout).items():
        if Gun in parts:
            output = loadout.given(name).stats()["Damage a second"].value
            guns.setdefault(parts[Gun].title, []).append((parts[Gun].tier, parts[Item].price, output))
    assert len(guns) == 6
    for tiers in guns.values():
        numbers, prices, outputs = zip(*tiers, strict=True)
        assert (numbers, prices, outputs) == ((1, 2, 3, 4), tuple(sorted(prices)), tuple(sorted(outputs)))
        assert outputs[1] > loadout.stats()["Damage a second"].value


def test_no_item_is_on_every_build_s_list():
    assert not set.intersection(*map(set, onslaught().builds.values()))


def at_wave(level, wave):
    game = Game(level, 1)
    game.mode.skip_to(game.world, wave, None)
    return game


@pytest.mark.parametrize(("wave", "fewest", "most"), [(1, 1, 5), (19, 2000, 3000)])
def test_it_grows_from_a_few_zombies_to_thousands(wave, fewest, most):
    with at_wave(onslaught(), wave) as game:
        assert fewest <= len(game.world.columns(Enemy)) <= most


@pytest.mark.parametrize(("length", "status"), [("twenty", "won"), ("endless", "playing")])
def test_the_mother_s_death_wins_or_leads_on_to_the_endless_tail(length, status):
    with at_wave(onslaught(length=length), 20) as game:
        for _ in range(3):
            game.world.columns(Counts, Enemy, Health)[Health].current = 0
            game.step()
        game.tap("ready")
        game.step(2)
        assert (game.status, game.state()["stage"]) == (status, 20 + (length == "endless"))


def played(build, seed):
    [run] = play_seeds(with_build(onslaught(danger="3"), build), [seed], 3 * TEN_MINUTES, 1)
    return run


@pytest.mark.slow
def test_at_danger_3_a_plan_wins_in_15_to_25_minutes_where_random_buying_loses():
    planned, unplanned = played("gunner", 1005), played("random", 1004)
    assert (planned.status, unplanned.status) == ("won", "lost")
    assert 15 <= planned.ticks / 3600 <= 25
    assert "smg_4" in planned.held
