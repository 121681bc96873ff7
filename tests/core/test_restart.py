"""The action "restart", in the modes that take it in the middle of a game."""

import pytest


def drag_a_model(game):
    game.drag(game.state()["pieces"][0]["minos"][0], (600, 300))


def tapping(action):
    return lambda game: game.tap(action)


def after(game, move, key):
    move(game)
    game.step()
    assert list(game.mode.violations(game.world)) == []
    return game.state()[key]


@pytest.mark.parametrize(
    ("level", "move", "key"),
    [
        ("builder/sandbox", drag_a_model, "pieces"),
        ("tiles/sandbox", tapping("add_top"), "tiles"),
        ("blocks/practice", tapping("hard_drop"), "board"),
    ],
)
def test_a_level_with_undo_comes_back_as_it_was_and_that_can_be_undone(play, level, move, key):
    game = play(level)
    start = game.state()[key]
    after(game, move, key)
    later = after(game, move, key)
    assert later != start
    assert after(game, tapping("restart"), key) == after(game, tapping("restart"), key) == start
    assert after(game, tapping("undo"), key) == later


def test_a_lost_puzzle_can_be_tried_again(play):
    game = play({"mode": "blocks", "queue": "O", "refill": False, "goal": {"lines": 1}})
    assert after(game, tapping("hard_drop"), "status") == "lost"
    assert after(game, tapping("restart"), "status") == "playing"
    assert game.state()["piece"]["name"] == "O"


def test_a_level_without_undo_is_dealt_afresh(play):
    game = play("blocks/marathon")
    start = game.state()
    assert after(game, tapping("hard_drop"), "score") > 0
    assert after(game, tapping("restart"), "board") == start["board"]
    assert game.state()["score"] == 0
    assert game.state()["next"] != start["next"]
