"""Story text, keys and the goal, as the player sees them."""

import pytest

from game.modes import BUILT_IN_MODES
from game.ui.canvas import Canvas
from tests.places.rooms import put, room, when
from tests.places.test_triggers import HERE


@pytest.fixture
def words(window, monkeypatch):
    """Draws a frame, and returns all the text in it."""
    drawn, text = [], Canvas.text
    monkeypatch.setattr(
        Canvas, "text", lambda self, line, *a, **k: drawn.append(line) or text(self, line, *a, **k)
    )

    def read():
        drawn.clear()
        window.frames(1)
        window.draw()
        return " ".join(drawn)

    return read


@pytest.mark.parametrize("mode", BUILT_IN_MODES)
def test_story_shows_in_every_mode(window, words, mode):
    story = "The sexton never let go of his keys. " * 8
    starter = f"{HERE.parents[1]}/levels/starters/{mode}.json"
    window.play({"extends": starter, "triggers": [when("start", {"say": story})]})
    window.frames(2)
    assert story.strip() in words()


def test_story_goes_after_a_while_and_the_pause_screen_keeps_it(window, words):
    window.play(room("@", triggers=[when("start", {"say": "Run."})]))
    window.wait(5)
    assert "Run." not in words()
    window.key("P")
    assert "Run." in words()


def test_the_hud_shows_keys_and_the_designer_s_goal(window, words):
    triggers = [when({"taken": "red_key"}, {"objective": "Get out"})]
    game = window.play(room("@.r.R.", objective="Find the key", triggers=triggers))
    assert "Find the key" in words()
    assert "Red key" not in words()
    put(game, 2)
    assert "Get out" in words()
    assert "Red key" in words()


def test_the_inspector_shows_areas_flags_and_what_has_fired(window, words):
    triggers = [when("start", {"set": "woken"}), when({"enter": "chapel"}, {"clear": "woken"})]
    window.play(
        room("@.....", areas={"chapel": [80, 0, 80, 40], "nave": [160, 0, 80, 40]}, triggers=triggers)
    )
    window.frames(2)
    window.key("F3")
    assert all(each in words() for each in ("nave", "woken", "start: fired", "enter chapel: not fired"))
