"""Stars, winners, cheats and deals are what the player would expect."""

import pytest

from game import Game, load_level
from game.level import catalogue
from game.profile.records import Result
from game.registry import mode_named


@pytest.mark.parametrize("name", [listing.id for listing in catalogue()])
def test_every_level_that_can_be_won_gives_a_star(name):
    level = load_level(name)
    if not mode_named(level.mode).has_goal(level):
        return
    with Game(level, 1) as game:
        assert game.mode.stars(game) == 0
        game.progress.status = "won"
        assert game.mode.stars(game) >= 1


def test_stored_wins_get_the_stars_that_they_earned(window):
    kept = {"battle/first-blood": 0.61, "battle/sandbags": 0.35, "battle/the-pass": 0.01, "gone.json": 1}
    for key, share in kept.items():
        result = Result(value=share, text="", won=True)
        window.app.records.change(lambda all, k=key, r=result: all.add(k, won=True, stars=0, result=r))
    window.reset()
    assert [window.app.records.value.of(key).stars for key in kept] == [3, 2, 1, 0]


@pytest.mark.parametrize("loser", [0, 1])
def test_either_players_win_counts(window, loser):
    game = window.play("blocks/versus-two-players")
    window.key("A")
    for _ in range(30):
        game.tap("hard_drop", loser)
    window.frames(3)
    results, record = window.screen.session.results, window.app.records.value.of("blocks/versus-two-players")
    assert (results.headline, results.won) == (f"Player {2 - loser} wins", True)
    assert (record.won, record.stars) == (True, 3)


@pytest.mark.parametrize(
    ("level", "same"), [("blocks/practice", False), ("tiles/sandbox", False), ("tiles/endless-easy", True)]
)
def test_only_a_puzzle_is_dealt_the_same_after_a_restart(window, level, same):
    seeds = {window.play(level, seed=None).seed}
    for _ in range(2):
        window.key("F5")
        seeds.add(window.game.seed)
    assert (len(seeds) == 1) == same


def test_the_cheat_is_bound_in_classic_alone_and_says_so(window):
    def has_cheat(level):
        return any(each.action == "cheat_health" for each in mode_named(level.mode).bindings(level))

    assert [each.id for each in catalogue("zomzom") if has_cheat(load_level(each.id))] == ["zomzom/classic"]
    window.play("zomzom/classic")
    window.key("Q")
    assert "cheat" in window.screen._overlay._badge()


@pytest.mark.parametrize(("own", "bound"), [({}, False), ({"cheat": True}, True)])
def test_the_cheat_is_not_inherited(own, bound):
    level = load_level({"extends": "zomzom/classic"} | own)
    assert any(each.action == "cheat_health" for each in mode_named(level.mode).bindings(level)) == bound


def test_a_recorded_cheat_still_plays_in_any_level(play):
    game = play("zomzom/survival")
    game.tap("cheat_health")
    game.step()
    assert game.progress.cheated
