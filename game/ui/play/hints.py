"""The controls of a game in words, for the keyboard or the pad, whichever is in use."""

from __future__ import annotations

import sys
from collections.abc import Set
from typing import TYPE_CHECKING

from game.ui.input.keymap import ALIASES, COMMON
from game.ui.input.keys import key_label
from game.ui.input.pads import button_label
from game.ui.play.strip import Hint

if TYPE_CHECKING:
    from game.mode import Binding
    from game.ui.app import App
    from game.ui.input.keymap import Keymap
    from game.ui.view import ModeView

CTRL = "Cmd" if sys.platform == "darwin" else "Ctrl"
UNDO_KEYS = {"undo": "Z", "redo": "Y"}
PAD_POINTER = {"Mouse": "Stick", "Click": "RT", "Drag": "RT", "Right click": "LT"}
CLICKS = {"Click": "left button", "Drag": "left button", "Right click": "right button"}


def key_labels(app: App, keymap: Keymap, binding: Binding) -> list[str]:
    """As printed on the player's keyboard."""
    printed = app.window.keys.printed_at
    return [key_label(printed(name) if binding.movement else name) for name in keymap.keys(binding)]


def labels(app: App, keymap: Keymap, binding: Binding) -> list[str]:
    if app.input.device == "pad":
        return [button_label(name) for name in keymap.buttons(binding)]
    if binding.action in UNDO_KEYS and not keymap.keys(binding):
        return [f"{CTRL} {UNDO_KEYS[binding.action]}"]
    return key_labels(app, keymap, binding)


def game_hints(app: App, keymap: Keymap, view: ModeView, tried: Set[str] | None = None) -> list[Hint]:
    """The view's own, then each binding's first key. Bindings with the same words share an entry.

    Given what a newcomer has `tried`, the other controls are lit.
    """

    def lit(*actions: str) -> bool:
        return tried is not None and bool(actions) and tried.isdisjoint(actions)

    on_pad = app.input.device == "pad"
    hints = [
        Hint([PAD_POINTER.get(key, key) if on_pad else key], words, lit=key in CLICKS and lit(CLICKS[key]))
        for key, words in view.hints()
    ]
    for words, bindings in _grouped(keymap, view).items():
        if keys := [key for binding in bindings for key in labels(app, keymap, binding)[:1]]:
            hints.append(Hint(keys, words, lit=lit(*(binding.action for binding in bindings))))
    return hints


def _grouped(keymap: Keymap, view: ModeView) -> dict[str, list[Binding]]:
    groups: dict[str, list[Binding]] = {}
    for binding in keymap.bindings:
        if binding not in COMMON and binding.action not in ALIASES and view.shows_action(binding.action):
            groups.setdefault(binding.label, []).append(binding)
    return groups
