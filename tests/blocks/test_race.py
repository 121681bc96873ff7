"""With two players, `goal` and `lose` count for each."""

from pathlib import Path

import pytest

from game import Game, load_level
from game.replay import Recorder, read_replay, verify

TWO = {"extends": "blocks/versus-two-players"}


def dropped(game, *players, ticks=1):
    for player in players:
        game.tap("hard_drop", player)
    game.step(ticks)
    return game.status


@pytest.mark.parametrize(("player", "status"), [(0, "won"), (1, "lost")])
@pytest.mark.parametrize("goal", [{"pieces": 2}, {"score": 50}, {"any": [{"lines": 9}, {"pieces": 2}]}])
def test_the_first_to_reach_the_goal_wins(play, goal, player, status):
    game = play(TWO | {"goal": goal})
    assert dropped(game, 0, 1) == "playing"
    assert dropped(game, player) == status


@pytest.mark.parametrize(("player", "status"), [(0, "lost"), (1, "won")])
def test_the_first_to_reach_the_limit_loses(play, player, status):
    assert dropped(play(TWO | {"lose": {"pieces": 1}}), player) == status


@pytest.mark.parametrize(("players", "status"), [([0], "won"), ([1], "lost"), ([0, 1], "draw")])
def test_when_time_is_up_the_higher_score_wins(play, players, status):
    assert dropped(play(TWO | {"goal": {"seconds": 1}}), *players, ticks=60) == status


def test_a_time_limit_that_neither_beats_is_a_draw(play):
    assert dropped(play(TWO | {"goal": {"lines": 9}, "lose": {"seconds": 1}}), 0, ticks=60) == "draw"


@pytest.mark.parametrize(("player", "status"), [(0, "won"), (1, "lost")])
def test_the_last_piece_may_reach_the_goal(play, player, status):
    game = play(TWO | {"goal": {"pieces": 1}, "queue": "T", "refill": False})
    assert dropped(game, player) == status


def test_the_race_goes_on_after_a_restart_or_a_restore(play):
    game = play(TWO | {"goal": {"pieces": 1}})
    start = game.snapshot()
    game.tap("restart")
    assert dropped(game, 1) == "lost"
    game.restore(start)
    assert dropped(game, 1) == "lost"


def test_a_replay_of_two_from_release_1_0_keeps_its_hashes():
    assert verify(read_replay(Path(__file__).with_name("two-players-1.0.replay"))) is None


def test_against_the_bot_the_goal_is_the_players_alone(play):
    game = play({"extends": "blocks/versus-hard", "goal": {"pieces": 1}})
    game.step(120)
    assert game.state()["rival"]["pieces"] > 1 and game.status == "playing"


@pytest.mark.parametrize(("edition", "status"), [({}, "lost"), ({"edition": 1}, "playing")])
def test_a_replay_keeps_its_edition(tmp_path, edition, status):
    with Game(load_level(TWO | {"goal": {"pieces": 1}} | edition), seed=1) as game:
        recorder = Recorder(game)
        assert dropped(game, 1) == status
        recorder.replay().save(tmp_path / "race.replay")
    assert verify(read_replay(tmp_path / "race.replay")) is None
