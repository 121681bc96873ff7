"""Rows that show a binding's keys and pad buttons, and take new ones."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from game.mode import Binding
from game.ui.app import App
from game.ui.input.keymap import CHORDS, Keymap, default_keys
from game.ui.input.keys import MODIFIERS, Key, is_delete, key_label, mouse_key
from game.ui.input.pads import button_label
from game.ui.input.widget_input import WidgetInput
from game.ui.layout import Rect
from game.ui.menus.setting_rows import SettingRow
from game.ui.play.hints import key_labels
from game.ui.screen import Screen
from game.ui.widgets import Widgets

KEY_SLOTS = 2
PAD = -1
# A pad has no button to spare for "cancel", so the wait ends by itself.
WAIT_SECONDS = 6


@dataclass(slots=True)
class Capture:
    """The slot that is waiting for a key, or for a button if it is `PAD`."""

    keymap: Keymap
    binding: Binding
    slot: int
    # A mouse button that is pressed here is bound; anywhere else, it cancels.
    area: Rect
    seconds_left: float = WAIT_SECONDS


def action_name(binding: Binding, among: Sequence[Binding]) -> str:
    """Its label, made distinct where several bindings share one."""
    own = [each for each in among if each.player == binding.player and each.label == binding.label]
    way = binding.action.replace("_", " ")
    return f"{binding.label}: {way}" if len(own) > 1 else binding.label


class Rebinding:
    """A key that two actions have is allowed, and shown on both, so that keys can be swapped."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.capture: Capture | None = None

    def rows(self, keymap: Keymap, bindings: Sequence[Binding]) -> list[SettingRow]:
        rows = []
        players = sorted({binding.player for binding in bindings})
        slots = max([KEY_SLOTS, *(len(default_keys(binding)) for binding in bindings)])
        for player in players:
            rows.append(
                SettingRow(
                    f"Player {player + 1}" if len(players) > 1 else "Controls",
                    columns=(*["Key"] * slots, "Pad"),
                )
            )
            for binding in (each for each in bindings if each.player == player):
                control = partial(self._draw_slots, keymap, binding, slots)
                rows.append(
                    SettingRow(action_name(binding, bindings), control, "", self.conflict(keymap, binding))
                )
        return rows

    def conflict(self, keymap: Keymap, binding: Binding) -> str:
        held = [(name, key_label(name), False) for name in keymap.keys(binding)]
        held += [(name, f"Pad {button_label(name)}", True) for name in keymap.buttons(binding)]
        for name, label, pad in held:
            for other in keymap.conflicts(binding, name, pad=pad):
                whose = f" of player {other.player + 1}" if other.player != binding.player else ""
                return f"{label} is also {action_name(other, keymap.bindings)}{whose}."
        return ""

    def reset(self, keymap: Keymap, bindings: Sequence[Binding]) -> None:
        for binding in bindings:
            own, shared = keymap.entry(binding), keymap.shared_entry(binding)
            for table, default in (("keys", default_keys(binding)), ("pad", binding.pad)):
                # Other sets still use the shared entry, so it is overridden and not removed.
                overrides = own != shared and shared in getattr(self.app.settings, table)
                self.app.change_entry(table, own, list(default) if overrides else None)

    def update(self, seconds: float) -> None:
        if self.capture:
            self.capture.seconds_left -= seconds
            self.capture = self.capture if self.capture.seconds_left > 0 else None

    def take_key(self, capture: Capture, key: Key) -> None:
        """Esc cancels, and Delete empties the slot."""
        keymap, binding, slot = capture.keymap, capture.binding, capture.slot
        chords = binding.action in CHORDS
        if chords and key.name in MODIFIERS:
            return
        self.capture = None
        name = key.chord if chords else key.place if binding.movement else key.name
        if is_delete(key) and slot == PAD:
            self.app.change_entry("pad", keymap.entry(binding), [])
        elif key.name != "ESCAPE" and slot != PAD:
            keys = keymap.keys(binding)
            keys[slot : slot + 1] = [] if is_delete(key) else [name]
            self.app.change_entry("keys", keymap.entry(binding), list(dict.fromkeys(keys)))

    def take_button(self, capture: Capture, button: str) -> None:
        self.capture = None
        if capture.slot == PAD:
            self.app.change_entry("pad", capture.keymap.entry(capture.binding), [button])

    def _draw_slots(self, keymap: Keymap, binding: Binding, slots: int, ui: Widgets, rect: Rect) -> None:
        keys = key_labels(self.app, keymap, binding)
        labels = {slot: keys[slot] if slot < len(keys) else "" for slot in range(slots)}
        labels[PAD] = ", ".join(map(button_label, keymap.buttons(binding)))
        for (slot, label), cell in zip(labels.items(), rect.columns(len(labels), 6), strict=True):
            waiting = self.capture is not None and (self.capture.binding, self.capture.slot) == (
                binding,
                slot,
            )
            name = f"{binding.action} {binding.player} {'pad' if slot == PAD else slot}"
            touch = ui.area(cell, name, partial(self._wait_for, Capture(keymap, binding, slot, cell)))
            theme = ui.canvas.theme
            ui.face(cell, touch, theme.accent if waiting else None if label else theme.background)
            words, color = (
                ("Press…", theme.ink) if waiting else (label, theme.text) if label else ("-", theme.faint)
            )
            ui.canvas.text(
                words,
                cell.cx,
                cell.cy,
                size=theme.small,
                color=color,
                bold=True,
                align="center",
                width=cell.width - 12,
            )
            ui.ring(cell, touch)

    def _wait_for(self, capture: Capture) -> None:
        self.capture = capture


class RebindingInput(WidgetInput):
    """While a slot is waiting, the next key or button goes to it instead of to the widgets."""

    def __init__(self, screen: Screen, rebinding: Rebinding) -> None:
        super().__init__(screen.ui, screen.back, screen.app.window)
        self.rebinding = rebinding

    def navigates(self) -> bool:
        return self.rebinding.capture is None

    def takes(self, name: str) -> bool:
        return self.rebinding.capture is not None or super().takes(name)

    def on_key(self, key: Key) -> None:
        if capture := self.rebinding.capture:
            self.rebinding.take_key(capture, key)
        else:
            super().on_key(key)

    def on_pad(self, pad: int, button: str, down: bool) -> None:
        if (capture := self.rebinding.capture) and down:
            self.rebinding.take_button(capture, button)
        else:
            super().on_pad(pad, button, down)

    def on_pointer_down(self, x: float, y: float, button: str) -> None:
        capture = self.rebinding.capture
        if capture and capture.slot != PAD and capture.area.contains(x, y):
            self.rebinding.take_key(capture, mouse_key(button))
        else:
            self.rebinding.capture = None
            super().on_pointer_down(x, y, button)
