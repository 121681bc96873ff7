"""What differs on Windows. Some of these need Windows or Wine; the rest stand in for it."""

import ctypes
import json
import os
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from game import cli
from game.files import write_text
from game.ui import launch

ROOT = Path(__file__).parents[2]


def python(*arguments, **variables):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, env=os.environ | variables, capture_output=True, timeout=120)


@pytest.fixture
def wheeled(window, arena, monkeypatch):
    """The points at which the view has been given the wheel."""
    window.play(arena)
    monkeypatch.setattr(window.view, "on_wheel", lambda x, y, amount: points.append((x, y)))
    return (points := [])


def test_the_wheel_acts_under_the_pointer_though_it_comes_in_pixels(window, wheeled):
    window.window.on_mouse_motion(600, 319, 0, 0)
    window.window.on_mouse_scroll(900, 478, 0, 1)
    assert wheeled == [pytest.approx((600, 400), abs=2)]


@pytest.mark.win32
def test_so_it_does_with_the_systems_own_messages(window, wheeled):
    post, scale = ctypes.windll.user32.PostMessageW, window.window.scale
    post(window.window._view_hwnd, 0x200, 0, round(400 * scale) << 16 | round(600 * scale))  # WM_MOUSEMOVE
    post(window.window._hwnd, 0x20A, 120 << 16, 0)  # WM_MOUSEWHEEL
    window.window.dispatch_events()
    assert wheeled == [pytest.approx((600, 400), abs=2)]


HIDDEN_WINDOW = """
import ctypes
from game.ui.launch import open_window
window, user32 = open_window((640, 360), visible=False), ctypes.windll.user32
print(window._hwnd in (user32.GetForegroundWindow(), user32.GetActiveWindow()))
"""


@pytest.mark.win32
@pytest.mark.window
def test_a_hidden_window_does_not_take_the_keyboard():
    assert python("-c", HIDDEN_WINDOW).stdout.split() == [b"False"]


FAILING_KEY = """
import ctypes, sys
from game.ui import launch
launch.open_window = lambda window=launch.open_window(): window
import arcade
from game.ui.play.input import PlayInput
PlayInput.on_key = lambda *_: 1 / 0

def press(_):
    window = arcade.get_window()
    if sys.platform == "win32":
        ctypes.windll.user32.PostMessageW(window._hwnd, 0x100, 0x25, 0)  # WM_KEYDOWN, VK_LEFT
    else:
        ctypes.CFUNCTYPE(None)(lambda: window.on_key_press(arcade.key.LEFT, 0))()
    arcade.schedule_once(lambda _: arcade.exit(), 5)

arcade.schedule_once(press, 0.2)
from game.cli import main
main(["play", "blocks/classic"])
"""


@pytest.mark.window
def test_an_error_in_an_input_callback_ends_the_game_and_keeps_its_replay(tmp_path):
    done = python("-c", FAILING_KEY, FIVEFOLD_HOME=str(tmp_path))
    assert done.returncode == 1
    assert b"ZeroDivisionError" in done.stderr
    assert list(tmp_path.rglob("*crash*"))


def test_patterns_are_expanded_where_the_shell_does_not(tmp_path, monkeypatch):
    (folder := tmp_path / "bots [new]").mkdir()
    for name in ("b.py", "a.py", "c.txt"):
        (folder / name).touch()
    given = []
    monkeypatch.setattr(cli, "_dispatch", given.extend)
    monkeypatch.setattr(cli, "sys", SimpleNamespace(platform="win32", stdout=None, stderr=None))
    cli.main(["tournament", str(folder / "*.py"), "v115@vh?AA", "*.none"])
    assert given == ["tournament", str(folder / "a.py"), str(folder / "b.py"), "v115@vh?AA", "*.none"]


@pytest.mark.win32
def test_piped_output_keeps_every_letter(tmp_path):
    (tmp_path / "ночь.json").write_text(json.dumps({"mode": "tiles"}), encoding="utf-8")
    assert "ночь.json: ok" in python("-m", "game", "check", tmp_path / "*.json").stdout.decode("utf-8")


@pytest.mark.win32
def test_saving_waits_for_a_program_that_has_the_file_open(tmp_path):
    (path := tmp_path / "progress.json").touch()
    threading.Timer(0.05, path.open("rb").close).start()
    write_text(path, "new")
    assert path.read_bytes() == b"new"


def test_only_an_error_of_opengl_is_blamed_on_it(window):
    from arcade.application import NoOpenGLException
    from pyglet.gl import ContextException

    assert "OpenGL" not in launch._advice(AttributeError("function ordinal 108 not found"), offscreen=False)
    for error in (ContextException("no"), NoOpenGLException("no")):
        assert "needs OpenGL 3.3" in launch._advice(error, offscreen=False)
