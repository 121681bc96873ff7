"""Which action a key or pad button stands for, given a level's bindings and the player's changes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from game.mode import Binding
from game.profile.settings import Settings
from game.registry import mode_named
from game.ui.input.keys import FULL_SCREEN_KEYS, Key, canonical
from game.ui.mode_views import view_of

if TYPE_CHECKING:
    from game.level import Level

# The same in every mode. Their actions start with "@", so they cannot clash with a mode's.
LEAVE = Binding("@leave", "Leave", ("ESCAPE",))
PAUSE = Binding("@pause", "Pause", ("P",), ("start",))
RESTART = Binding("@restart", "Restart", ("F5",))
INSPECT = Binding("@inspect", "Inspect", ("F3",))
STEP = Binding("@step", "Single step", ("F6",))
SLOW = Binding("@slow", "Slow motion", ("F7",))
FULL_SCREEN = Binding("@full_screen", "Full screen", FULL_SCREEN_KEYS)
# What the left and right buttons do in a game. A mode that binds one of these pad buttons takes it over.
CLICK = Binding("@click", "Click in a game", ("MOUSE_LEFT",), ("righttrigger", "a"))
RIGHT_CLICK = Binding("@right_click", "Right click in a game", ("MOUSE_RIGHT",), ("lefttrigger", "b"))
POINTER = {CLICK: "left", RIGHT_CLICK: "right"}
COMMON = (PAUSE, RESTART, LEAVE, FULL_SCREEN, CLICK, RIGHT_CLICK, INSPECT, STEP, SLOW)
# These actions have these keys after their mode's own, and can be bound to others with Ctrl.
CHORDS = {"undo": ("CTRL+Z",), "redo": ("CTRL+Y", "CTRL+SHIFT+Z")}
SHOULDERS = {"undo": "leftshoulder", "redo": "rightshoulder"}
# A mode gives a common action more keys by binding one of these.
ALIASES = {"leave": LEAVE, "retry": RESTART}


class Keymap:
    """A mode's bindings followed by the common ones."""

    def __init__(self, mode: str, bindings: Sequence[Binding], settings: Settings, key_set: str = "") -> None:
        self.mode = mode
        self.key_set = key_set
        self.bindings = (*bindings, *COMMON)
        self._settings = settings
        # In a keymap merged from several levels', each level's bindings. Only those of one can clash.
        self.of_levels = {self.bindings}

    def entry(self, binding: Binding) -> str:
        """Its name in the settings, which no other set of keys has."""
        shared = self.shared_entry(binding)
        return f"{shared}@{self.key_set}" if self.key_set and binding not in COMMON else shared

    def shared_entry(self, binding: Binding) -> str:
        """The name without the set. Release 1.0 stored these, and they hold until a set has its own."""
        if binding in COMMON:
            return binding.action
        return f"{self.mode}.{binding.player}.{binding.action}:{'+'.join(binding.keys)}"

    def keys(self, binding: Binding) -> list[str]:
        return [canonical(name) for name in self._chosen(self._settings.keys, binding, default_keys(binding))]

    def buttons(self, binding: Binding) -> list[str]:
        return list(self._chosen(self._settings.pad, binding, binding.pad))

    def _chosen(self, table: dict[str, list[str]], binding: Binding, default: Sequence[str]) -> Sequence[str]:
        return table.get(self.entry(binding), table.get(self.shared_entry(binding), default))

    def for_key(self, key: Key) -> Binding | None:
        """A chord comes first. Movement goes by place and wins a clash; otherwise the first binding wins."""
        by_chord = (each for each in self.bindings if key.ctrl and key.chord in self.keys(each))
        by_place = (each for each in self.bindings if each.movement and key.place in self.keys(each))
        by_name = (each for each in self.bindings if not each.movement and key.name in self.keys(each))
        return next(by_chord, None) or next(by_place, None) or next(by_name, None)

    def for_button(self, button: str, player: int) -> Binding | None:
        """Each player has a pad, so a binding of the first player's serves any that lacks the button."""
        bound = [each for each in self.bindings if button in self.buttons(each)]
        return next((each for each in bound if each.player == player), bound[0] if bound else None)

    def conflicts(self, binding: Binding, name: str, *, pad: bool) -> list[Binding]:
        """The bindings of other actions that have this key or button."""
        beside = {each for own in self.of_levels if binding in own for each in own} or self.bindings
        others = [each for each in self.bindings if each in beside and _meaning(each) != _meaning(binding)]
        if pad:
            if any(name in each.pad for each in POINTER):
                others = [each for each in others if (each in POINTER) == (binding in POINTER)]
            return [each for each in others if each.player == binding.player and name in self.buttons(each)]
        return [each for each in others if name in self.keys(each)]


def default_keys(binding: Binding) -> tuple[str, ...]:
    return (*binding.keys, *CHORDS.get(binding.action, ()))


def _meaning(binding: Binding) -> tuple[str, int]:
    meant = ALIASES.get(binding.action, binding)
    return meant.action, meant.player


def keymap_of(level: Level, settings: Settings, *, shared: bool = True, alone: bool = True) -> Keymap:
    """The mode's bindings for this level, then its view's. Undo and redo are among them where they work.

    A keyboard that is not `shared` has the keys of a game for one. So have the pads, of one who is `alone`.
    """
    # Imported late: it needs the level loader, and the title's first frame does not.
    from game.seating import player_counts, seated

    mode = mode_named(level.mode)
    keyed = seated(level, 1) if not shared and 1 in player_counts(level) else level
    own = [each for each in mode.bindings(keyed) if shared or not each.player]
    if not alone and keyed is not level:
        pads = (replace(each, keys=()) for each in mode.bindings(level) if each.pad and not each.player)
        own = [*(replace(each, pad=()) for each in own), *pads]
    bindings = [*own, *view_of(level.mode).bindings]
    if mode.undoable(level):
        bound = {binding.action for binding in bindings}
        unbound = (action for action in ("undo", "redo") if action in mode.actions and action not in bound)
        taken = {button for binding in bindings for button in binding.pad}
        for action in unbound:
            bindings.append(Binding(action, action.title(), pad=tuple({SHOULDERS[action]} - taken)))
    return Keymap(level.mode, bindings, settings, mode.key_set(keyed))
