"""Versus for two to four, as a match of rounds."""

import pytest

from game import Game, load_level
from game.replay import Recorder, verify
from game.seating import player_counts
from systems.blocks.rounds import COUNTDOWN_TICKS, RESULT_TICKS

MATCH = {"mode": "blocks", "rules": "modern", "versus": "player", "first_to": 2}
QUADS = {"board": ["X........."] + ["XXXXXXXXX."] * 8, "queue": "IIII"}


def match(game):
    assert list(game.mode.violations(game.world)) == []
    return game.state()["match"]


def top_out(game, *players):
    for player in players:
        for _ in range(25):
            game.tap("hard_drop", player)
    game.step()


def quad(game, player):
    for action in ("rotate_cw", *["right"] * 5, "hard_drop"):
        game.tap(action, player)
    game.step()
    return [each["incoming"] for each in game.state()["players"]]


def test_rounds_are_played_until_one_has_won_enough(play):
    game = play(MATCH)
    for loser, wins in ((0, [0, 1]), (1, [1, 1]), (0, [1, 2])):
        assert match(game)["phase"] == "countdown" and game.status == "playing"
        assert {row for each in game.state()["players"] for row in each["board"]} == {"." * 10}
        game.step(COUNTDOWN_TICKS)
        top_out(game, loser)
        assert match(game)["wins"] == wins
        game.step(RESULT_TICKS)
    assert (game.status, match(game)["winner"], match(game)["round"]) == ("lost", 1, 3)


def test_each_round_deals_all_the_same_new_pieces_and_keeps_each_ones_handling(play):
    game = play(MATCH, players=3)
    game.send("arr", 0, player=2)
    game.step(COUNTDOWN_TICKS)
    first = game.state()["next"]
    top_out(game, 0, 1)
    game.step(RESULT_TICKS)
    for player in (1, 2):
        game.press("left", player)
    game.step(COUNTDOWN_TICKS)
    wells = game.state()["players"]
    assert wells[0]["next"] == wells[1]["next"] == wells[2]["next"] != first
    lefts = [min(column for column, _ in each["piece"]["cells"]) for each in wells]
    assert lefts[0] >= lefts[1] > lefts[2] == 0


def test_play_goes_on_until_one_is_left(play):
    game = play("blocks/versus-two-players", players=4)
    top_out(game, 0)
    top_out(game, 3)
    assert (game.status, match(game)["out"]) == ("playing", [0, 3])
    top_out(game, 1)
    assert (game.status, game.progress.facts["winner"]) == ("lost", "Player 3")


def test_attacks_go_to_each_rival_in_turn_and_skip_who_is_out(play):
    game = play(MATCH | QUADS | {"first_to": None}, players=4)
    assert quad(game, 1) == [0, 0, 4, 0]
    top_out(game, 3)
    assert quad(game, 1) == [5, 0, 4, 0]


def test_a_race_of_four_is_timed_by_the_round(play):
    game = play(MATCH | {"goal": {"seconds": 1}}, players=4)
    for _ in range(2):
        game.step(COUNTDOWN_TICKS + 58)
        game.tap("hard_drop", 2)
        game.step()
        assert match(game)["phase"] == "play"
        game.step(1 + RESULT_TICKS)
    assert match(game)["wins"] == [0, 0, 2, 0]


def test_sudden_death_sends_all_more_and_more_garbage(play):
    game = play(MATCH | {"rules": "still", "sudden_death": 1})
    game.step(COUNTDOWN_TICKS)
    for ticks, waiting in ((59, 0), (1, 1), (8 * 60, 3), (4 * 60, 5)):
        game.step(ticks)
        assert [each["incoming"] for each in game.state()["players"]] == [waiting, waiting]


def test_a_match_that_nobody_plays_ends(play):
    game = play(MATCH | {"first_to": 9, "lose": {"seconds": 0.1}})
    game.step(2000)
    assert (game.status, match(game)["round"], match(game)["wins"]) == ("draw", 3, [0, 0])


def test_one_replay_holds_the_match_and_a_saved_state_crosses_rounds():
    with Game(load_level(MATCH | {"height": 6, "first_to": 3}), 1, players=3) as game:
        recorder = Recorder(game)
        game.attach(game.mode.seating.bot(game, 2))
        game.step(COUNTDOWN_TICKS)
        top_out(game, 0, 1)
        saved = game.save_state()
        game.step(RESULT_TICKS + 5)
        ahead = game.hash
        game.load_state(saved)
        game.step(RESULT_TICKS + 5)
        assert game.hash == ahead
        game.step(COUNTDOWN_TICKS + 120)
        assert [each["pieces"] > 0 for each in game.state()["players"]] == [False, False, True]
        assert verify(recorder.replay()) is None


def test_one_player_plays_the_match_against_the_bot(play):
    game = play("blocks/versus-match", options={"bots": "hard"}, players=1)
    game.step(COUNTDOWN_TICKS)
    top_out(game, 0)
    game.step(RESULT_TICKS + COUNTDOWN_TICKS + 60)
    assert (game.players, match(game)["wins"]) == (1, [0, 1]) and game.state()["rival"]["pieces"] > 0


@pytest.mark.parametrize(
    ("level", "most"), [("sprint", 4), ("versus-easy", 4), ("twist", 1), ("practice", 1)]
)
def test_puzzles_and_practice_are_for_one(level, most):
    assert player_counts(load_level(f"blocks/{level}")) == range(1, most + 1)


@pytest.mark.slow
def test_four_bots_finish_a_match(play):
    game = play("blocks/versus-match", options={"first_to": "1", "bots": "hard"}, players=4)
    game.attach(game.mode.bot(game))
    game.step(36_000)
    assert sorted(match(game)["wins"]) == [0, 0, 0, 1]
