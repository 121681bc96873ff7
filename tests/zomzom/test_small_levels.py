"""The least that a level can say."""

import pytest


@pytest.mark.parametrize("stages", [[], [{}], [{"spawn": []}]])
def test_an_arena_with_nothing_to_spawn_stays_empty_and_never_ends(play, stages):
    game = play({"mode": "zomzom", "stages": stages})
    game.step(5)
    state = game.state()
    assert (state["status"], state["stage"], state["entities"]) == ("playing", 1, [])
    assert not game.mode.has_goal(game.level)


def test_a_touch_with_no_pause_counts_each_tick(yard):
    game = yard({"position": [640, 360], "touch": {"points": 1, "every": 0}})
    game.step(5)
    assert game.score == 5
