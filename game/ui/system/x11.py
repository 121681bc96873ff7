"""The clipboard on X11, where its owner answers each request itself."""

from __future__ import annotations

import time
from ctypes import byref, string_at
from typing import Any

PATIENCE_SECONDS = 1.0


class Copied(str):
    """pyglet sends as many bytes of a text's UTF-8 as its `len`, which would cut any script but ASCII."""

    __slots__ = ()

    def __len__(self) -> int:
        return len(self.encode())


def clipboard_text(window: Any) -> str:
    """Nothing if its owner does not answer, for whom pyglet would wait for ever."""
    from pyglet.libs.x11 import xlib

    display, clipboard, utf8 = window._x_display, window._clipboard_atom, window._utf8_atom
    if xlib.XGetSelectionOwner(display, clipboard) in (0, window._window):
        return str(window._clipboard_str or "")
    answer, deadline = xlib.XEvent(), time.monotonic() + PATIENCE_SECONDS
    xlib.XConvertSelection(display, clipboard, utf8, clipboard, window._window, xlib.CurrentTime)
    while not xlib.XCheckTypedWindowEvent(display, window._window, xlib.SelectionNotify, byref(answer)):
        if time.monotonic() > deadline:
            return ""
        time.sleep(0.002)
    if not answer.xselection.property:
        return ""
    data, size, kind = window.get_single_property(window._window, answer.xselection.property, utf8)
    text = string_at(data, size).decode(errors="replace") if data and kind == utf8 else ""
    xlib.XFree(data)
    return text


def finish_closing(window: Any) -> None:
    """Until the server hears that a window has closed, that window still owns the clipboard."""
    from pyglet.libs.x11 import xlib

    # A window that failed to open has no connection.
    if window._x_display:
        xlib.XSync(window._x_display, False)
