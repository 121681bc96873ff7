"""The shop in the real window."""

import pytest

pytestmark = pytest.mark.window

LEVEL = {
    "mode": "zomzom",
    "upgrades": ["hollow_points", "hair_trigger", "big_heart", "magnet", "riot_gear", "bandages"],
    "shop": {},
    "player": {"inventory": {"coins": 50}},
    "stages": [{"until": {"seconds": 0.1}}, {}],
}


@pytest.mark.parametrize("by", ["keys", "arrows", "pad", "pointer"])
def test_a_card_is_bought_another_locked_and_the_rest_rerolled(window, by):
    game = window.play(LEVEL)
    window.wait(0.8)
    first, second, *_ = game.state()["offer"]
    steps = {
        "keys": (window.key, "KEY_1 X R N"),
        "arrows": (window.key, "ENTER RIGHT UP ENTER R N"),
        "pad": (window.pad, "a dpright dpup a x y"),
        "pointer": (window.press, "buy_1 lock_2 reroll Next_wave"),
    }
    send, (*shopping, leave) = steps[by][0], steps[by][1].split()
    for each in shopping:
        send(each.replace("_", " ") if by == "pointer" else each)
        window.frames(2)
    state = game.state()
    assert (state["player"]["items"], state["player"]["coins"]) == ([first], 38)
    assert (state["shop"]["locked"], state["stage"]) == ([second], 1)
    send(leave.replace("_", " "))
    window.frames(2)
    assert game.state()["stage"] == 2


def test_a_click_that_was_meant_for_the_fight_buys_nothing(window):
    game = window.play(LEVEL)
    window.wait(0.2)
    window.press("buy 1")
    window.frames(2)
    assert game.state()["player"]["coins"] == 50
