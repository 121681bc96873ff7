"""The default keys: the rule set's for one player, and half a keyboard each for two."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from components.blocks.rules import Action, BlocksRules
from game.level.faults import Finding
from game.level.wording import shown
from game.mode import Binding

if TYPE_CHECKING:
    from game.modes.blocks.level import BlocksLevel

# Each action, its words, its pad buttons, and its keys when two share the keyboard.
_CONTROLS: tuple[tuple[Action, str, tuple[str, ...], tuple[str, str]], ...] = (
    ("left", "Move", ("dpleft",), ("A", "LEFT")),
    ("right", "Move", ("dpright",), ("D", "RIGHT")),
    ("soft_drop", "Soft drop", ("dpdown",), ("S", "DOWN")),
    ("hard_drop", "Hard drop", ("dpup",), ("W", "UP")),
    ("rotate_cw", "Turn right", ("a",), ("G", "PERIOD")),
    ("rotate_ccw", "Turn left", ("b",), ("F", "COMMA")),
    ("rotate_180", "180°", ("y",), ("T", "L")),
    ("hold", "Hold", ("leftshoulder", "rightshoulder"), ("H", "SLASH")),
)
_KEY_NAME = re.compile(
    "[A-Z]|KEY_[0-9]|NUM_([0-9]|ENTER|ADD|SUBTRACT|MULTIPLY|DIVIDE|DECIMAL)|LEFT|RIGHT|UP|DOWN|SPACE|ENTER|BACKSPACE"
    "|[LR](SHIFT|CTRL|ALT)|INSERT|DELETE|HOME|END|PAGE(UP|DOWN)|COMMA|PERIOD|SLASH|BACKSLASH|SEMICOLON|APOSTROPHE"
    "|MINUS|EQUAL|GRAVE|BRACKET(LEFT|RIGHT)"
)


def bindings(level: BlocksLevel) -> list[Binding]:
    missing = {"hold": not level.has_hold, "rotate_180": not level.rules.half_turns}
    controls = [control for control in _CONTROLS if not missing.get(control[0])]
    if level.versus == "player":
        return [
            Binding(action, label, (keys[player],), pad, player, movement=True)
            for player in (0, 1)
            for action, label, pad, keys in controls
        ]
    playing = [
        Binding(action, label, level.rules.keys.get(action, ()), pad) for action, label, pad, _ in controls
    ]
    taken = {key for binding in playing for key in binding.keys}
    others = [
        *[Binding("undo", "Undo", ("U",), ("x",)), Binding("redo", "Redo", ("Y",))] * level.has_undo,
        *[Binding("hint", "Hint", ("H",), ("back",))] * level.is_puzzle,
        # Under rules with a hold, a turn is on A, and Q is too near it to end a game.
        Binding("retry", "Retry", ("R",)) if level.rules.hold else Binding("leave", "Leave", ("Q",)),
    ]
    return playing + [binding for binding in others if binding.keys[0] not in taken]


def key_faults(rules: BlocksRules) -> Iterator[Finding]:
    owners = {"P": "pause"}
    for action, names in rules.keys.items():
        for index, name in enumerate(names):
            path = ("rules", "keys", action, index)
            if not _KEY_NAME.fullmatch(name):
                examples = '"X", "LEFT", "SPACE", "LSHIFT", "NUM_4" or "COMMA"'
                yield (
                    path,
                    f"{shown(name)} is not a key that can be bound. Write it in capitals, like {examples}.",
                )
            elif owners.setdefault(name, action) != action:
                yield path, f"{shown(name)} is the key of both {shown(owners[name])} and {shown(action)}."
