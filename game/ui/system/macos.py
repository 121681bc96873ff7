"""Corrections to pyglet's code for macOS."""

from collections.abc import Callable
from typing import Any

# A Mac's virtual key codes (Carbon's Events.h), for each row of typing keys by its first PC scan code.
_ROWS = {
    2: (18, 19, 20, 21, 23, 22, 26, 28, 25, 29, 27, 24),
    16: (12, 13, 14, 15, 17, 16, 32, 34, 31, 35, 33, 30),
    30: (0, 1, 2, 3, 5, 4, 38, 40, 37, 41, 39, 50),
    43: (42, 6, 7, 8, 9, 11, 45, 46, 43, 47, 44),
}
SCANS = {code: first + index for first, row in _ROWS.items() for index, code in enumerate(row)}
# Added to the code of any other key, to keep it clear of the scan codes.
_OTHER_KEYS = 256
_ACCESSORY_POLICY = 1


def report_key_places(with_place: Callable[[int, int], int]) -> None:
    """pyglet sends only the character typed, and None if that is not ASCII. This adds the key's place.

    Args:
        with_place: Makes one symbol of a scan code and a character's symbol.
    """
    from pyglet.window.cocoa import pyglet_view

    typed = pyglet_view.getSymbol

    def symbol_of(event: Any) -> int:
        code, symbol = event.keyCode(), int(typed(event) or 0)
        if code in SCANS:
            return with_place(SCANS[code], symbol)
        return symbol or with_place(code + _OTHER_KEYS, 0)

    if typed.__module__ != __name__:
        pyglet_view.getSymbol = symbol_of  # type: ignore[assignment]


def stay_out_of_dock() -> None:
    """Must come before `pyglet.app` is imported, which gives the process the policy of this name."""
    from pyglet.libs.darwin import cocoapy

    cocoapy.NSApplicationActivationPolicyRegular = _ACCESSORY_POLICY


def before_quitting(save: Callable[[], None]) -> None:
    """Cmd Q, the Dock's Quit and logging out end the process from inside Cocoa, where no `finally` runs."""
    from pyglet.libs import darwin

    cocoa: Any = darwin.cocoapy
    name = "FivefoldQuitObserver"
    observer_class = cocoa.ObjCSubclass("NSObject", name)

    def willTerminate_(self: object, notification: object) -> None:
        save()

    observer_class.method("v@")(willTerminate_)
    observer = cocoa.ObjCClass(name).alloc().init()
    cocoa.ObjCClass("NSNotificationCenter").defaultCenter().addObserver_selector_name_object_(
        observer,
        cocoa.get_selector("willTerminate:"),
        cocoa.get_NSString("NSApplicationWillTerminateNotification"),
        None,
    )
    _in_use.extend((observer_class, observer))


# Cocoa calls into these, and does not keep them alive.
_in_use: list[object] = []
