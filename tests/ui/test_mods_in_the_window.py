"""A mod's mode in the menus and in play, however little the mod provides, and when it is broken."""

import json

import pytest

from game import Mode, mode_named, register_mode, registry
from game.level import Level
from game.ui import mod_errors
from game.ui.menus.title import TitleScreen
from game.ui.play.outlines import OutlineView
from game.ui.view import ModeView


@pytest.fixture(autouse=True)
def own_registry(window, monkeypatch):
    monkeypatch.setattr(registry, "_modes", {name: mode_named(name) for name in registry.mode_names()})
    monkeypatch.setattr(registry, "_failures", [])
    monkeypatch.setattr(mod_errors, "_messages", {})
    yield
    window.reset()


def bare(name="bare", **fields):
    """A mode with no levels, bot, keys, view or emblem."""
    plain = {"level": Level, "setup": lambda world, level: None, "describe": lambda world: {}}
    register_mode(Mode(name=name, title=name.title(), blurb="Made for a test.", **plain | fields))


def extension(name="chill", **fields):
    register_mode(mode_named("zomzom").extended(name=name, **fields))


def open_title(window):
    window.show(TitleScreen(window.app))
    window.frames(len(registry.mode_names()) + 3)
    return window.screen


def point_at(window, mode):
    window.screen.row.scroll(99)
    window.frames()
    window.widgets()
    card = window.screen.ui.routing.controls[mode].rect
    window.move(card.cx, card.cy)
    window.draw()
    window.wait(0.6)
    window.draw()
    assert window.screen.demo.mode == mode
    return window.screen.demo


def toasts(window):
    window.frames()
    return " ".join(toast.text for toast in window.app.toasts.waiting)


def fail(*_):
    raise RuntimeError("Oops")


@pytest.mark.parametrize("count", [7, 8, 15])
@pytest.mark.parametrize("way", ["keys", "pad", "arrow", "wheel"])
def test_every_card_keeps_its_width_and_the_last_can_be_reached(window, count, way):
    for index in range(7, count + 1):
        bare(f"mod{index}")
    title, last = open_title(window), f"mod{count}"
    assert last not in window.widgets()
    if way == "keys":
        window.key(*["RIGHT"] * count)
    elif way == "pad":
        window.pad(*["dpright"] * count)
    elif way == "wheel":
        for _ in range(count - 6):
            window.wheel(640, 560, -1)
    else:
        for _ in range((count - 1) // 6):
            window.press("More modes")
    assert "More modes" not in window.widgets() and "Earlier modes" in window.widgets()
    assert title.ui.routing.controls[last].rect.width == 190
    window.pad("a") if way in ("keys", "pad") else window.press(last)
    window.draw()
    assert window.title == f"Fivefold - Mod{count}"


def test_an_extension_with_no_levels_plays_its_bases_showcase_by_its_own_rules(window):
    extension()
    open_title(window)
    game = point_at(window, "chill").presenter.game
    assert (game.mode.name, game.level.title) == ("chill", "Powder yard") and game.tick


def test_an_extension_has_its_bases_music(window, arena):
    extension()
    window.play(arena | {"mode": "chill"})
    assert window.screen.music() == "zomzom"


def test_a_mode_whose_game_fails_leaves_the_title_running(window):
    bare(setup=fail, view=OutlineView)
    open_title(window)
    assert point_at(window, "bare").presenter is None
    assert "The demo of Bare failed. RuntimeError: Oops" in toasts(window)


@pytest.mark.parametrize("emblem", ["no_such_module:draw", fail, 7])
def test_a_broken_emblem_is_reported(window, emblem):
    bare(emblem=emblem)
    open_title(window)
    point_at(window, "bare")
    assert "The emblem of Bare failed." in toasts(window)


def view_with(**members):
    return type("View", (ModeView,), {"draw": lambda *_: None} | members)


BROKEN_VIEWS = {
    "import": "no_such_module:VIEW",
    "type": fail,
    "hue": view_with(hue="plaid"),
    **{name: view_with(**{name: fail}) for name in ("__init__", "draw", "update", "after_tick")},
}


@pytest.mark.parametrize("broken", BROKEN_VIEWS)
def test_a_broken_view_is_reported_and_the_game_goes_on_in_outlines(window, arena, broken):
    extension(view=BROKEN_VIEWS[broken])
    game = window.play(arena | {"mode": "chill"})
    start = game.state()["player"]["x"]
    window.draw()
    window.hold("D")
    window.wait(0.2)
    assert isinstance(window.view, OutlineView) and game.state()["player"]["x"] > start
    assert "The view of Chill failed." in toasts(window)


def test_an_error_in_one_of_the_games_own_views_is_not_hidden(window, arena, monkeypatch):
    window.play(arena)
    monkeypatch.setattr(window.view, "update", fail)
    with pytest.raises(RuntimeError):
        window.frames()


def test_a_mod_that_did_not_load_is_reported(window):
    registry._failures.append("The mod thaw.py did not load.")
    open_title(window)
    assert "thaw.py" in toasts(window)


def test_settings_reach_the_last_of_many_modes_and_start_at_the_one_being_played(window, arena):
    for index in range(8):
        bare(f"mod{index}")
    extension()
    open_title(window)
    window.press("Settings")
    window.pad(*["dpdown"] * 16, "a")
    window.draw()
    assert window.screen.section == "mod7"
    window.play(arena | {"mode": "chill"})
    window.key("P")
    window.press("Settings and controls")
    assert {"Chill", "Reset"} <= set(window.widgets())
    assert window.screen.ui.routing.controls["Chill"].rect.bottom < 684


def test_a_game_whose_mod_is_missing_says_which_and_is_kept(window, arena, tmp_path):
    extension()
    (tmp_path / "yard.json").write_text(json.dumps(arena | {"mode": "chill"}), encoding="utf-8")
    window.play(tmp_path / "yard.json")
    window.key("D")
    window.wait(5)
    window.reset()
    mode = registry._modes.pop("chill")
    open_title(window)
    window.press("Replays")
    window.press("Watch 0")
    assert '"chill"' in toasts(window)
    window.key("ESCAPE")
    assert "Continue" not in window.widgets()
    register_mode(mode)
    open_title(window)
    window.press("Continue")
    assert window.game.mode is mode
