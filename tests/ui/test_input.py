"""Rebinding, keyboard layouts and gamepads."""

import math
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from components.core.commands import Controls, Message


def held(game):
    return game.world.single(Controls).players[0]


def test_a_rebound_key_works_at_once_shows_its_conflict_and_is_remembered(window, arena):
    game = window.play(arena)
    window.key("P")
    window.press("Settings and controls")
    window.press("up 0 0")
    window.key("D")
    assert "D is also Move: right." in [row.warning for row in window.screen._rows()]
    window.press("up 0 0")
    window.key("T")
    assert [row.warning for row in window.screen._rows() if row.warning] == []
    window.key("ESCAPE", "P")
    window.hold("W")
    assert held(game).actions == []
    window.reset()
    game = window.play(arena)
    window.hold("T")
    assert held(game).actions == ["up"]


def test_settings_change_by_keys_and_reach_the_screen(title):
    title.press("Settings")
    title.key("RIGHT", "LEFT", "LEFT")
    assert title.app.settings.effects_volume == 0.7
    title.press("Access")
    red = title.app.theme("red").color("red")[:3]
    assert red in [color for _, color in title.screenshot().getcolors(10**6)]
    title.press("Colour-blind palette")
    assert red not in [color for _, color in title.screenshot().getcolors(10**6)]
    title.reset()
    assert (title.app.settings.colorblind, title.app.settings.effects_volume) == (True, 0.7)


LAYOUTS = """
import subprocess
from components.core.commands import Controls, Message
from game.ui.harness import Harness
from game.ui.play.hints import key_labels

with Harness() as window:
    game = window.play({"mode": "zomzom"})
    keymap = window.screen.session.keymap
    for layout in ("fr", "ru", "us"):
        window.robot.xdotool("key", "Shift_L")
        subprocess.run(["setxkbmap", layout], check=True)
        if layout == "us":
            window.robot.xdotool("key", "66")
        window.robot.xdotool("keydown", "25", "keydown", "38")
        window.frames()
        print(layout, *game.world.single(Controls).players[0].actions, game.progress.cheated, end=" ")
        window.robot.xdotool("keydown", "50", "keyup", "25", "keyup", "38", "keyup", "50", "key", "33")
        print(window.screen.paused, key_labels(window.app, keymap, keymap.bindings[0])[0], end=" ")
        window.robot.xdotool("key", "33")
        window.frames()
        print(game.world.single(Controls).players[0].actions)
"""


@pytest.mark.skipif(
    not all(map(shutil.which, ("xvfb-run", "setxkbmap", "xdotool"))),
    reason="Needs xvfb-run, setxkbmap and xdotool.",
)
def test_movement_goes_by_position_on_azerty_on_russian_and_with_caps_lock():
    # On a display of its own, because it changes the layout.
    command = ["xvfb-run", "-a", sys.executable, "-c", LAYOUTS]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, check=False)
    assert done.stdout.splitlines() == [
        "fr up left False True Z []",
        "ru up left False True W []",
        "us up left False True W []",
    ], done.stderr


@pytest.fixture
def pad(window):
    """A controller as pyglet reports it, plugged in."""
    import pyglet

    class Controller(pyglet.event.EventDispatcher):
        event_types = pyglet.input.Controller.event_types

        def open(self): ...
        def close(self): ...

        def send(self, event, *details):
            self.dispatch_event(event, self, *details)
            window.frames()

        def push(self, stick, x, y):
            self.send("on_stick_motion", stick, SimpleNamespace(x=x, y=y))

    controller = Controller()
    window.app.input.pads.on_connect(controller)
    return controller


def test_twin_sticks_and_a_pad_pulled_out_during_play(window, arena, pad):
    game = window.play(arena)
    pad.push("leftstick", 0.1, 0.1)
    assert not any(held(game).axes.get("move", ()))
    pad.push("leftstick", 0, 1)
    pad.push("rightstick", -1, 0)
    pad.send("on_dpad_motion", SimpleNamespace(x=1, y=0))
    assert (held(game).axes, held(game).actions) == ({"move": (0, -1), "aim": (-1, 0)}, ["right"])
    window.app.input.pads.on_disconnect(pad)
    assert window.screen.paused
    window.key("P")
    assert held(game).actions == [] and not any(map(any, held(game).axes.values()))


def test_a_pad_drags_in_a_pointer_mode(window, pad):
    game = window.play("builder/sandbox")
    x, y = game.state()["pieces"][0]["minos"][0]
    window.move(*window.at(x, y))
    pad.send("on_trigger_motion", "righttrigger", 1.0)
    pad.push("leftstick", 0, -1)
    window.wait(0.25)
    pad.push("leftstick", 0, 0)
    pad.send("on_trigger_motion", "righttrigger", 0.0)
    copy = game.state()["pieces"][-1]
    assert not copy["model"] and copy["minos"][0][1] > y + 150
    assert held(game).buttons == []


def test_full_screen_is_remembered_and_play_goes_on_in_it(window, arena):
    window.play(arena)
    window.key("F11")
    window.reset()
    game = window.play(arena)
    try:
        window.robot.settle()
        assert window.window.fullscreen
        assert window.pixel(2, 716) == window.app.canvas.theme.sunken[:3]
        window.hold("D")
        assert held(game).actions == ["right"]
    finally:
        window.key("F11")
    assert not window.window.fullscreen


def test_a_modes_option_enters_play_as_a_command(window):
    game = window.play("blocks/practice")
    option = window.view.options[0]
    window.key("P")
    window.press("Settings and controls")
    window.press(option.label)
    chosen = option.chosen(window.app.settings, "blocks")
    window.key("ESCAPE", "P", "F5")
    window.frames()
    assert chosen != option.default
    for each in (game, window.game):
        assert Message(option.name, chosen) in [command for _, command in each.journal]


def test_a_newcomers_controls_are_lit_until_they_are_tried(window):
    def lit():
        strip = window.screenshot().crop((0, 684, 300, 720))
        accent = window.view.context.theme.accent[:3]
        return sum(count for count, color in strip.getcolors(10**5) if math.dist(color, accent) < 40)

    window.play("blocks/classic")
    before = lit()
    window.key("LEFT")
    assert 0 < lit() < before
