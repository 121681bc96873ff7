"""The kit's assertions fail when they should, and say why."""

import pytest

from game import load_level
from game.replay import Recorder
from game.testing import (
    assert_board,
    assert_event,
    assert_idling_does_not_win,
    assert_no_event,
    assert_winnable,
    run_until,
)
from systems.arena.combat.removal_events import Died
from systems.judging import GameOver, MoveMade

BOARD = ["....", "....", "X..I", "XX.I"]


def test_a_board_that_differs_is_shown_cell_by_cell():
    with pytest.raises(AssertionError) as failure:
        assert_board(BOARD, "X.I. ?X.I")
    assert str(failure.value).splitlines() == [
        "The boards differ.",
        "row  expected  found     differences",
        "  1  ....      ....",
        "  2  X.I.      X..I      ..^^",
        "  3  XX.I      XX.I",
    ]


@pytest.mark.parametrize("picture", [["XX.I"], ["X..I", "XX?I"], ["X..", "XX."], ["....", *BOARD], [], ""])
def test_a_picture_must_account_for_every_cell(picture):
    assert_board(BOARD, ["?..?", "XX.I"])
    with pytest.raises(AssertionError, match="boards differ"):
        assert_board(BOARD, picture)


def test_run_until_stops_at_once_and_at_its_limit_and_at_the_end(play):
    game = play({"mode": "blocks", "lose": {"seconds": 1}})
    run_until(game, lambda game: game.tick >= 7)
    assert run_until(game, lambda game: game.tick >= 7) == []
    assert game.tick == 7
    with pytest.raises(AssertionError, match=r"No GameOver happened in 10 ticks\. Still playing at tick 17"):
        run_until(game, GameOver, ticks=10)
    with pytest.raises(AssertionError, match=r"did not hold before the game ended\. Lost \(out of time\)"):
        run_until(game, lambda game: False)


def test_a_missing_event_is_told_beside_those_that_happened():
    events = [MoveMade(), GameOver("lost", "topped out")]
    assert assert_event(events, "GameOver", status="lost") is events[1]
    with pytest.raises(AssertionError, match=r"No GameOver\(status='won'\) happened.\n.*\n.*topped out"):
        assert_event(events, GameOver, status="won")
    with pytest.raises(AssertionError, match="Events: 1 MoveMade"):
        assert_event(events[:1], GameOver)
    with pytest.raises(AssertionError, match="Expected no MoveMade"):
        assert_no_event(events, MoveMade)


def test_a_misspelt_event_cannot_pass_for_absent():
    assert_no_event([], "GameOver")
    assert_no_event([], Died.__name__)
    with pytest.raises(LookupError, match="GameOvre"):
        assert_no_event([], "GameOvre")


def test_a_level_that_cannot_be_won_is_caught():
    with pytest.raises(AssertionError, match=r"Seed 3: Lost \(out of time\)"):
        assert_winnable(load_level({"mode": "blocks", "goal": {"lines": 99}, "lose": {"seconds": 0.2}}))


@pytest.mark.parametrize("goal", [{"seconds": 20}, {"any": [{"score": 99}, {"seconds": 20}]}])
def test_a_level_that_is_won_by_waiting_is_caught_though_nothing_in_it_moves(goal):
    with pytest.raises(AssertionError, match="Doing nothing wins"):
        assert_idling_does_not_win(load_level({"mode": "builder", "goal": goal}))


def test_a_stored_win_counts_only_while_it_wins_the_level_as_it_is_now(play, tmp_path):
    level = {"mode": "blocks", "goal": {"pieces": 1}}
    game = play(level)
    recorder = Recorder(game)
    game.tap("hard_drop")
    game.step()
    recorder.replay().save(tmp_path / "win.replay")
    assert_winnable(load_level(level | {"width": 8}), tmp_path / "win.replay")
    with pytest.raises(AssertionError, match="does not win the level as it is now"):
        assert_winnable(load_level(level | {"goal": {"pieces": 2}}), tmp_path / "win.replay")


def test_a_released_proof_stays_good_when_a_rule_is_corrected(play, tmp_path):
    # In the first edition the spitter fires at the wall for ever.
    level = {
        "mode": "zomzom",
        "map": [".........", "....#....", "..s.#.@..", "....#....", "........."],
        "legend": {"s": "spitter"},
        "player": {"health": 1, "lives": 1},
        "stages": [],
        "goal": {"seconds": 8},
    }
    old, new = play(level | {"edition": 1}, seed=1), play(level, seed=1)
    recorder = Recorder(old)
    old.step(480)
    new.step(480)
    assert (old.status, new.status) == ("won", "lost")
    proof = recorder.replay()
    del proof.level["edition"]
    proof.save(tmp_path / "proof.replay")
    assert_winnable(new.level, tmp_path / "proof.replay")
