"""ZomZom in the real window."""

import pytest

from components import Health
from game.ui.modes.zomzom import hud
from game.ui.modes.zomzom.segments import SEGMENTS, digit_centre
from systems.arena.player.seats import player_of

pytestmark = pytest.mark.window

EMPTY = {"mode": "zomzom", "stages": [{"background": "#204060"}]}
DIGITS = {"": " ", "abcdef": "0", "bc": "1", "abdeg": "2", "abcdg": "3", "acdfg": "5"}


def reading(window, display, digits):
    """What a seven-segment display shows, by its pixels."""
    picture, text = window.screenshot(), ""
    for place in range(digits):
        x, y = digit_centre(display, place)
        lit = [
            name for name, (dx, dy, *_) in SEGMENTS.items() if max(picture.getpixel((x + dx, y + dy))) > 150
        ]
        text += DIGITS["".join(lit)]
    return text.strip()


def test_keys_walk_and_a_click_fires_at_that_point(window):
    game = window.play(EMPTY)
    assert window.pixel(*window.at(400, 500)) == (0x20, 0x40, 0x60)
    for key, axis, sign in (("A", "x", -1), ("W", "y", -1), ("D", "x", 1), ("S", "y", 1)):
        before = game.state()["player"][axis]
        window.hold(key)
        window.release(key)
        assert (game.state()["player"][axis] - before) * sign > 0
    player = game.state()["player"]
    window.click(*window.at(player["x"] + 300, player["y"] + 150))
    window.frames(10)
    (bullet,) = game.state()["entities"]
    assert (bullet["y"] - player["y"]) / (bullet["x"] - player["x"]) == pytest.approx(0.5, abs=0.01)


def test_the_displays_show_score_health_level_and_lives(window):
    game = window.play("zomzom/classic")
    game.progress.score = 321
    window.key("Q")
    shown = [(hud.SCORE, 6), (hud.HEALTH, 3), (hud.LEVEL, 2), (hud.LIVES, 2)]
    assert [reading(window, *display) for display in shown] == ["321", "150", "2", "3"]


def test_space_starts_again_after_the_game_is_over(window):
    game = window.play("zomzom/classic")
    for _ in range(3):
        game.world.get(player_of(game.world), Health).current = 0
        window.frames(2)
    window.wait(2)
    assert "Play again" in window.widgets()
    window.key("SPACE")
    window.frames(2)
    assert (window.game.status, reading(window, hud.LIVES, 2)) == ("playing", "3")


def test_the_camera_follows_the_player_through_a_large_arena(window):
    game = window.play(EMPTY | {"size": [4000, 4000], "player": {"walks": 1200}})
    window.hold("D")
    window.frames(45)
    window.release("D")
    window.wait(1)
    player = game.state()["player"]
    assert player["x"] > 2800
    assert window.at(player["x"], player["y"]) == pytest.approx((hud.FIELD.cx, hud.FIELD.cy), abs=1)


def test_a_card_is_chosen_by_a_click(window):
    stages = [{"until": {"seconds": 0.1}}, {}]
    game = window.play(EMPTY | {"stages": stages, "upgrades": ["big_heart", "bandages", "magnet"]})
    window.wait(1)
    window.press("Big heart")
    window.frames(2)
    state = game.state()
    assert (state["stage"], state["player"]["health"], state["entities"]) == (2, 130, [])


def test_being_drawn_and_heard_changes_nothing(window, play):
    unseen = play("zomzom/powder-yard", seed=1)
    unseen.attach(unseen.mode.bot(unseen))
    seen = window.play("zomzom/powder-yard", bot=True)
    window.screen.session.context.pointer = None
    for _ in range(6):
        window.frames(40)
        window.draw()
    unseen.step(seen.tick)
    assert seen.progress.score > 0
    assert seen.hash == unseen.hash
