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


@pytest.mark.parametrize(
    ("cause", "keys", "goal"),
    [
        ({"enter": "far_room"}, {}, "Reach the far room"),
        ({"taken": "red_key"}, {}, "Take the red key"),
        ({"gone": "battery"}, {}, "Get rid of the battery"),
        ({"collected": 1}, {}, "Collect 1 battery"),
        ({"enter": "far_room"}, {"if": {"collected": 1}}, "Collect 1 battery"),
        ("start", {"after": 60}, "Stay alive"),
    ],
)
def test_a_win_by_trigger_is_the_goal_on_screen(window, words, cause, keys, goal):
    triggers = [when(cause, {"end": "won"}) | keys]
    window.play(room("@.r.*.", areas={"far_room": [200, 0, 40, 40]}, triggers=triggers))
    assert goal in words()


@pytest.mark.parametrize(("stages", "numbered"), [([], False), ([{"until": {"seconds": 9}}] * 2, True)])
def test_only_a_level_of_several_stages_shows_their_number(window, words, stages, numbered):
    window.play(room("@.", title="Cell", stages=stages))
    assert ("WAVE" in words().upper().partition("GOAL")[0]) == numbered


@pytest.mark.parametrize(
    "name", ["tiles/lighthouse", "starters/tiles", "starters/battle", "starters/builder"]
)
def test_story_hides_none_of_a_fitted_field(window, name):
    base = f"{HERE.parents[1]}/levels/{name}.json" if "starters" in name else name
    window.play({"extends": base, "triggers": [when("start", {"say": "Look closely."})]})
    view = window.view
    field = (
        view.viewport.area if "battle" in name else view._table.middle if "builder" in name else view._area
    )
    assert view.camera.to_screen(field.x, field.bottom)[1] <= view.story_area().y


@pytest.mark.parametrize(("seconds", "kept"), [(6, True), (0.1, False)])
def test_the_results_show_all_of_an_ending_and_no_stale_story(window, words, seconds, kept):
    ending = when({"seconds": seconds}, {"say": "Dawn."}, {"say": "The end."})
    window.play(room("@", triggers=[ending], goal={"seconds": 6}))
    window.wait(7.5)
    assert window.screen.dialog == "results"
    assert ("Dawn. The end." in words()) == kept
