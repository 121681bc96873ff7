"""The clipboard between two windows on X11."""

import sys
import time

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="X11 only")


@pytest.fixture
def other(window):
    from game.ui.window import Window

    opened = Window((100, 100), visible=False)
    yield opened
    if not opened.closed:
        opened.close()
    window.window.switch_to()
    sys.modules["arcade"].set_window(window.window)


def test_any_script_reaches_another_window_whole(window, other, monkeypatch):
    from pyglet.libs.x11 import xlib

    def answer(_):
        request = xlib.XEvent()
        if xlib.XCheckTypedWindowEvent(other._x_display, other._window, xlib.SelectionRequest, request):
            other.dispatch_platform_event(request)

    other.set_clipboard_text("жил 門")
    monkeypatch.setattr(time, "sleep", answer)
    assert window.window.get_clipboard_text() == "жил 門"
    assert (type(own := other.get_clipboard_text()), own) == (str, "жил 門")


def test_an_owner_that_never_answers_gives_nothing(window, other, monkeypatch):
    monkeypatch.setattr("game.ui.system.x11.PATIENCE_SECONDS", 0.05)
    other.set_clipboard_text("busy")
    assert window.window.get_clipboard_text() == ""


def test_a_closed_window_is_not_waited_for(window, other, monkeypatch):
    other.set_clipboard_text("gone")
    other.close()
    monkeypatch.setattr(time, "sleep", pytest.fail)
    assert window.window.get_clipboard_text() == ""
