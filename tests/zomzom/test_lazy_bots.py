"""Standing still, hiding in a corner and circling: the bots, and the levels that beat them."""

import math

import pytest

from game import load_level
from game.level.catalogue import catalogue, packs_of
from game.testing import assert_no_lazy_win, attach_bot

BUILT_IN = [listing.id for listing in (*catalogue("zomzom"), *packs_of("zomzom"))]
# The first three teach the controls, and classic keeps to its own rules.
EASY = {"zomzom/first-light", "zomzom/powder-yard", "zomzom/cell-division", "zomzom/classic"}

PUSHOVER = {
    "mode": "zomzom",
    "player": {"prefab": "survivor"},
    "stages": [{"spawn": [{"prefab": "shambler", "position": [900, 360]}], "until": {"cleared": True}}],
}


def path(game, lazy, seconds):
    attach_bot(game.game, lazy)
    places = []
    for _ in range(seconds * 2):
        game.step(30)
        places.append((game.player["x"], game.player["y"]))
    return places


def test_the_still_bot_never_moves(yard):
    assert set(path(yard(), "still-blind", 2)) == {(640, 360)}


@pytest.mark.parametrize(("seed", "corner"), [(1, (1280, 0)), (2, (0, 720)), (3, (1280, 720)), (4, (0, 0))])
def test_four_seeds_try_the_four_corners(yard, seed, corner):
    assert math.dist(path(yard(seed=seed), "corner-perfect", 4)[-1], corner) < 70


def test_the_circling_bot_goes_round_the_middle(yard):
    places = path(yard(), "circle-perfect", 12)[3:]
    assert len({(x > 640, y > 360) for x, y in places}) == 4
    assert all(0.55 < math.hypot(x / 640 - 1, y / 360 - 1) < 0.8 for x, y in places)


@pytest.mark.parametrize(("lazy", "fires"), [("still-blind", True), ("still-perfect", False)])
def test_only_a_blind_bot_fires_at_nothing(yard, lazy, fires):
    game = yard()
    path(game, lazy, 1)
    assert bool(game.all("bullet")) == fires


def test_a_lazy_bot_takes_its_upgrade_and_plays_on(yard):
    game = yard(**PUSHOVER, repeat={}, upgrades=["big_heart", "bandages", "magnet"])
    path(game, "still-perfect", 6)
    assert game.state()["stage"] > 2


def test_the_kit_names_the_lazy_bots_that_win():
    with pytest.raises(AssertionError, match="still-perfect, seed 1: Won"):
        assert_no_lazy_win(load_level(PUSHOVER))


def test_a_lazy_bot_gives_up_when_its_ticks_run_out():
    level = load_level({"mode": "zomzom", "stages": [], "goal": {"seconds": 1}})
    assert_no_lazy_win(level, ticks=50)
    with pytest.raises(AssertionError, match="A lazy bot wins"):
        assert_no_lazy_win(level, ticks=70)


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in BUILT_IN if name not in EASY])
def test_no_lazy_bot_wins_a_built_in_level(name):
    level = load_level(name)
    if not level.can_be_won:
        pytest.skip("The level is endless.")
    if level.goal and (level.goal.reached or level.goal.collected):
        # Kills bring such a goal no nearer, and 30 seconds take a bot to its corner or round its oval.
        assert_no_lazy_win(level, ticks=30 * 60)
    else:
        assert_no_lazy_win(level)
