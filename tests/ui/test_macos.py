"""pyglet's own Cocoa view feeds the window, with stand-ins for Cocoa and its events. No Mac is needed."""

import importlib
import sys
from pathlib import Path
from types import ModuleType, SimpleNamespace
from unittest.mock import MagicMock

import pytest

from components.core.commands import Controls
from game.files import home
from game.ui.system import macos

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The stand-ins are made for an X11 window.")

SHIFT, COMMAND, LEFT_COMMAND = 1 << 17, 1 << 20, 0x8
# Virtual key codes.
W, A, S, D, BACKSPACE, COMMAND_KEY = 13, 0, 1, 2, 51, 55


class Mac:
    def __init__(self, harness, view):
        self._harness, self._code = harness, view.PygletView_Implementation
        window = SimpleNamespace(dispatch_event=lambda name, *values: getattr(harness.window, name)(*values))
        self._view = SimpleNamespace(_window=window, convertPoint_fromView_=lambda point, _: point)

    def send(self, method, **fields):
        event = MagicMock(**{f"{name}.return_value": value for name, value in fields.items()})
        getattr(self._code, method)(self._view, event)
        self._harness.frames()

    def key(self, method, code, typed="", flags=0):
        self.send(method, keyCode=code, charactersIgnoringModifiers=typed, modifierFlags=flags, isARepeat=0)

    def scroll(self, x, y, *amounts):
        self._harness.draw()
        for amount in amounts:
            place = SimpleNamespace(x=x, y=719 - y)
            self.send("scrollWheel_", locationInWindow=place, deltaX=0, deltaY=amount)


@pytest.fixture
def cocoa(monkeypatch):
    import pyglet.libs

    cocoapy = MagicMock(NSRectEncoding=b"", NSSizeEncoding=b"", PyObjectEncoding=b"", cfstring_to_string=str)
    cocoapy.ObjCSubclass.return_value.method.side_effect = lambda _: lambda function: function
    for name in ("AlphaShift", "Control", "Alternate", "Function"):
        setattr(cocoapy, f"NS{name}KeyMask", 0)
    cocoapy.NSShiftKeyMask, cocoapy.NSCommandKeyMask = SHIFT, COMMAND
    root = Path(pyglet.__file__).parent
    darwin = MagicMock(cocoapy=cocoapy, NSLeftCommandKeyMask=LEFT_COMMAND)
    darwin.__path__, darwin.__spec__ = [str(root / "libs/darwin")], None
    package = ModuleType("pyglet.window.cocoa")
    package.__path__ = [str(root / "window/cocoa")]
    monkeypatch.setattr(pyglet.libs, "darwin", darwin, raising=False)
    monkeypatch.setitem(sys.modules, "pyglet.libs.darwin", darwin)
    monkeypatch.setitem(sys.modules, "pyglet.window.cocoa", package)
    monkeypatch.setitem(sys.modules, "pyglet.window.cocoa.pyglet_textview", MagicMock())
    yield cocoapy
    for name in ("pyglet.window.cocoa.pyglet_view", "pyglet.libs.darwin.quartzkey"):
        sys.modules.pop(name, None)


@pytest.fixture
def mac(window, cocoa, monkeypatch):
    from game.ui import window as window_module
    from game.ui.input import keys

    view = importlib.import_module("pyglet.window.cocoa.pyglet_view")
    macos.report_key_places(keys.with_place)
    for module in (window_module, keys):
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(window.window, "keys", keys.Keyboard(lambda scan: 0))
    return Mac(window, view)


def held(game):
    return game.world.single(Controls).players[0].actions


@pytest.mark.parametrize("letters", ["wasd", "WASD", "zqsd", "цфыв", "ςασδ", ",aoe"])
def test_movement_keys_go_by_place_on_every_layout(window, mac, arena, letters):
    game = window.play(arena)
    for code, letter, action in zip((W, A, S, D), letters, ("up", "left", "down", "right"), strict=True):
        mac.key("keyDown_", code, letter)
        assert held(game) == [action]
        mac.key("keyUp_", code, letter)
        assert held(game) == []


def test_no_key_is_an_error_and_no_two_are_taken_for_one(window, mac, monkeypatch):
    pressed = []
    monkeypatch.setattr(window.app.input, "on_key", pressed.append)
    for typed in ("é", "ö", "ß", "ж", ""):
        pressed.clear()
        for code in range(128):
            mac.key("keyDown_", code, typed)
        assert len({key.place for key in pressed}) == 128


def test_a_key_is_shown_as_printed_once_it_has_been_pressed(window, mac):
    mac.key("keyDown_", W, "z")
    assert window.window.keys.printed_at("W") == "Z"


def test_a_key_held_with_cmd_comes_up_with_it(window, mac, arena):
    game = window.play(arena)
    mac.key("flagsChanged_", COMMAND_KEY, flags=COMMAND | LEFT_COMMAND)
    mac.key("keyDown_", D, "d", COMMAND)
    assert held(game) == ["right"]
    mac.key("flagsChanged_", COMMAND_KEY)
    assert held(game) == []


def test_the_key_marked_delete_empties_a_slot(window, mac, arena):
    window.play(arena)
    window.key("P")
    window.press("Settings and controls")
    window.press("up 0 0")
    mac.key("keyDown_", BACKSPACE)
    [keys] = window.app.settings.keys.values()
    assert "W" not in keys and "BACKSPACE" not in keys


def test_a_chord_switches_full_screen(title, mac, monkeypatch):
    monkeypatch.setattr(title.window, "fill_screen", lambda wanted: None)
    title.app.change_entry("keys", "@full_screen", ["CTRL+F"])
    mac.key("keyDown_", 3, "f")
    assert not title.app.settings.fullscreen
    mac.key("keyDown_", 3, "f", COMMAND)
    assert title.app.settings.fullscreen


def test_scrolling_goes_the_way_that_cocoa_says(window, mac, arena, monkeypatch):
    window.play(arena)
    amounts = []
    monkeypatch.setattr(window.view, "on_wheel", lambda x, y, amount: amounts.append(amount))
    mac.scroll(640, 360, 1.0, 0.0, -0.25)
    assert amounts == [1.0, -0.25]


def test_a_swipe_turns_sieges_piece_once_and_so_does_each_notch(window, mac, monkeypatch):
    clock, taps = [0.0], []
    monkeypatch.setattr("game.ui.input.wheel.monotonic", lambda: clock[0])
    game = window.play("siege/crossfire")
    window.draw()
    monkeypatch.setattr("game.ui.modes.siege.view.grabbed_by", lambda world, seat: 1)
    monkeypatch.setattr(window, "draw", lambda: None)
    monkeypatch.setattr(type(game), "tap", lambda _, action, player: taps.append(action))
    for amounts, turns in [
        ([0, 0.02, 0.1, 0.6, 2.0, 3.4, 1.0, 0.3, 0.05, 0], 1),
        ([0, 0.01, 0], 0),
        ([0.1], 1),
        ([1, 1], 2),
        ([-0.3, -0.8], 3),
    ]:
        taps.clear()
        clock[0] += 1
        mac.scroll(640, 360, *amounts)
        assert taps == ["turn"] * turns


def test_the_window_stays_where_pyglet_centred_it(window, mac, monkeypatch):
    monkeypatch.setattr(window.window, "set_location", moved := MagicMock())
    window.window.center_window()
    moved.assert_not_called()


def test_cmd_q_keeps_the_game(window, cocoa):
    methods = {}
    cocoa.ObjCSubclass.return_value.method.side_effect = lambda _: (
        lambda function: methods.update({function.__name__.replace("_", ":"): function})
    )
    cocoa.get_selector = cocoa.get_NSString = str
    macos.before_quitting(window.app.close)
    window.play("blocks/classic")
    window.key("LEFT")
    window.wait(8)
    centre = cocoa.ObjCClass.return_value.defaultCenter.return_value
    observer, selector, name, _ = centre.addObserver_selector_name_object_.call_args.args
    assert name == "NSApplicationWillTerminateNotification"
    assert not list(home().rglob("*.replay"))
    methods[selector](observer, None)
    assert list(home().rglob("*.replay"))
    assert len(window.app.records.value.unfinished) == 1


def test_a_hidden_window_gets_no_dock_icon(cocoa, monkeypatch):
    import pyglet

    macos.stay_out_of_dock()
    spec = importlib.util.spec_from_file_location("loop", Path(pyglet.__file__).parent / "app/cocoa.py")
    spec.loader.exec_module(loop := importlib.util.module_from_spec(spec))
    monkeypatch.setattr(loop, "signal", MagicMock())
    application = loop.NSApplication.sharedApplication()
    application.isRunning.return_value = False
    loop.CocoaPlatformEventLoop()
    application.setActivationPolicy_.assert_called_once_with(1)
