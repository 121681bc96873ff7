"""The controls of a game in words, for the keyboard or the pad, whichever is in use."""

from __future__ import annotations

import sys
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
WALKING = ("up", "left", "down", "right")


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


def game_hints(app: App, keymap: Keymap, view: ModeView) -> list[Hint]:
    """The view's own, then each binding's first key. Bindings with the same words share an entry."""
    on_pad = app.input.device == "pad"
    hints = [Hint([PAD_POINTER.get(key, key) if on_pad else key], words) for key, words in view.hints()]
    shown = [each for each in keymap.bindings if each not in COMMON and view.shows_action(each.action)]
    walks = {each.action for each in shown if each.movement}.issuperset(WALKING)
    if walks:
        shown.sort(key=lambda each: WALKING.index(each.action) if each.action in WALKING else len(WALKING))
    caps: dict[str, list[str]] = {}
    for binding in sorted(shown, key=lambda each: each.player):
        words = "Move" if walks and binding.action in WALKING else binding.label
        if binding.action not in ALIASES and (first := labels(app, keymap, binding)[:1]):
            caps.setdefault(words, []).extend(first)
    return hints + [Hint(keys, words) for words, keys in caps.items()]
