"""`FormState`: the page that the forms show, and all that their controls do."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from game.editor.forms import members, offers
from game.editor.forms.entity_slots import PrefabSlot
from game.editor.forms.kinds import Listed, brief, fits_one_line, in_words, is_one_key, is_sparse, variants
from game.editor.forms.level_slots import LevelSlot, PatchSlot
from game.editor.forms.offers import Offer
from game.editor.forms.pages import Page, is_map, label, member_noun
from game.editor.forms.slots import ABSENT, Slot
from game.level import KeyPath
from game.level.forms.containers import ListForm
from game.level.forms.scalars import Choice, Number, Text
from game.ui.editor.forms.picker import Picker
from game.ui.editor.session import EditorSession
from game.ui.widgets import Widgets

RESET, REMOVE = "Reset", "Remove"


def key_of(path: KeyPath) -> str:
    """The key of a slot's widget."""
    return "/".join(map(str, path))


class FormState:
    """Controls hold the slots of the frame that drew them, so each edit finds its slot again."""

    def __init__(self, session: EditorSession, ui: Widgets) -> None:
        self.session, self.model, self._ui = session, session.model, ui
        self.path: KeyPath = ()
        # Whether the row at `path` has yet to be scrolled into sight.
        self.reveal = False
        self.picker: Picker | None = None
        self._followed = self.model.selected
        self._page: tuple[object, Page] | None = None
        self._menus: dict[Slot, list[Offer]] = {}
        self._opener: str | None = None
        # All that is typed during one visit to a field is one step of undo.
        self._focus: str | None = None
        self._typing_step = object()
        # The text of a number that is being typed, such as "1.", and the file that it belongs with.
        self._draft: tuple[str, str] | None = None

    def follow(self) -> None:
        """Takes in what was selected on the canvas, and where the focus has gone."""
        if self._followed != self.model.selected:
            self._followed = self.model.selected
            if self._followed:
                self.picker = None
                self.go(self._followed)
        if self._focus != self._ui.routing.focus:
            self._focus, self._typing_step, self._draft = self._ui.routing.focus, object(), None

    @property
    def page(self) -> Page:
        made_from = self.model.version, self.path, self.model.faults
        if self._page is None or self._page[0] != made_from:
            self._menus = {}
            self._page = made_from, Page(LevelSlot(self.model), self.path, self.model.faults)
        return self._page[1]

    def go(self, path: KeyPath) -> None:
        self.path = self.model.selected = self._followed = path
        self.reveal = True
        self.session.canvas.show(path)

    @property
    def can_go_up(self) -> bool:
        return isinstance(self.model.document.data, dict) and bool(self.page.trail)

    def up(self) -> None:
        """To the page that links to this one."""
        self.go(self.page.trail[-1].path if self.page.trail else ())
        self.reveal = False

    # Edits

    def edit(self, slot: Slot, change: Callable[[Slot], KeyPath | None], step: object = None) -> bool:
        """One step of undo. If `change` returns a path, the form goes there. Returns whether it was made."""
        if not isinstance(self.model.document.data, dict):
            return False
        with self.session.editing(step):
            if (now := LevelSlot(self.model).find(slot.path)).path == slot.path:
                if (path := change(now)) is not None:
                    self.go(path)
                return True
        return False

    def set(self, slot: Slot, value: Any) -> None:
        self.edit(slot, lambda now: now.set(value))

    def type(self, slot: Slot, text: str) -> None:
        self.follow()
        self.edit(slot, lambda now: now.set(text), self._typing_step)

    def type_number(self, slot: Slot, text: str) -> None:
        """A number out of range is written, and shows as a fault. What is no number is not."""
        self.follow()
        if (number := number_in(text)) is not None:
            self.edit(slot, lambda now: now.set(number), self._typing_step)
        self._draft = text, self.model.document.text

    def draft(self, slot: Slot) -> str | None:
        is_live = self._draft and self._draft[1] == self.model.document.text
        return self._draft[0] if self._draft and is_live and self._focus == key_of(slot.path) else None

    # Pickers

    def close_picker(self) -> bool:
        """Returns whether one was open."""
        was_open, self.picker = self.picker is not None, None
        if was_open:
            self._ui.routing.focus = self._opener
        return was_open

    def _ask(self, title: str, choices: Sequence[Offer], then: Callable[[Any], object], **more: Any) -> None:
        """`then` takes the value that is picked. The picker stays if it returns False."""

        def pick(offer: Offer) -> None:
            asking = self.picker
            if then(offer.value) is not False and self.picker is asking:
                self.close_picker()

        routing = self._ui.routing
        if self.picker is None:
            self._opener = routing.focus
        y = self.picker.y if self.picker else routing.focused.rect.bottom + 2 if routing.focused else 0
        self.picker, routing.focus = Picker(title, choices, pick, self.close_picker, y, **more), None

    def choose(self, slot: Slot) -> None:
        """Offers the values that a slot could take."""
        assert slot.key
        form = slot.key.form
        choices = offers.starts(slot.root, form, in_words(label(slot)))
        if isinstance(slot.parent, PrefabSlot) and not slot.parent.changes_built_in:
            choices = [each for each in choices if each.value != slot.parent.step]
        named = [each for each in variants(form) if isinstance(each, Listed) or offers.refers(each)]
        # A prefab must exist. Any other name may be new, or a file's path.
        is_open = any(offers.refers(each) != "prefab" for each in named)
        typed = partial(_typed, "Use") if is_open else None
        hint = _HINTS.get(offers.refers(named[-1]), "Search, or type a file's path") if is_open else "Search"
        give = partial(self._give, slot)
        if len(choices) == 1 and not named and slot.value is None:
            give(choices[0].value)
        else:
            self._ask(label(slot), choices, give, typed=typed, chosen=slot.value, hint=hint)

    def _give(self, slot: Slot, value: Any) -> None:
        def change(now: Slot) -> KeyPath | None:
            now.set(value)
            return None if fits_one_line(LevelSlot(self.model).find(now.path).form) else now.path

        if self.edit(slot, change) and isinstance(value, dict):
            self._fill_in()

    def _fill_in(self) -> None:
        """Asks at once for the value of a key that has just been added."""
        slot = LevelSlot(self.model).find(self.path)
        if slot.sparse and len(slot.steps()) == 1:
            slot = slot.children()[0]
        if offers.refers(slot.form) or isinstance(slot.form, Choice):
            self.choose(slot)
        elif isinstance(slot.form, Text | Number):
            self._opener = self._ui.routing.focus = key_of(slot.path)

    def add(self, slot: Slot) -> None:
        """Adds an item to a list, a name to a map, or a key or component to an object."""
        if is_map(slot):
            self._ask(
                f"New {member_noun(slot)}",
                offers.new_names(slot),
                lambda name: self.edit(slot, lambda now: members.add_named(now, str(name))),
                typed=partial(_typed, "Add"),
                hint="Type a name, or pick one to change" if slot.step == "prefabs" else "Type a name",
            )
        elif isinstance(slot.form, ListForm):
            choices = offers.new_items(slot)
            if all(each.refers == "prefab" for each in choices):
                choices.sort(key=lambda each: self.session.canvas.prefab_rank(each.label))
            if len(choices) == 1:
                self._append(slot, choices[0].value)
            else:
                self._ask(f"New {member_noun(slot)}", choices, partial(self._append, slot))
        else:
            self._ask("Add", offers.new_keys(slot), lambda pair: self._add_key(slot, *pair))

    def _append(self, slot: Slot, value: Any) -> None:
        def change(now: Slot) -> KeyPath:
            now.insert(index := len(now.steps()), value)
            return (*now.path, index)

        if self.edit(slot, change) and isinstance(value, dict):
            self._fill_in()

    def _add_key(self, slot: Slot, name: str, value: Any) -> None:
        def change(now: Slot) -> KeyPath:
            now.child(name).write(value)
            return (*now.path, name)

        if self.edit(slot, change):
            self._fill_in()

    # A slot's menu

    def commands_of(self, slot: Slot) -> list[Offer]:
        """Each value is a function that does it."""
        if slot not in self._menus:
            self._menus[slot] = self._commands(slot)
        return self._menus[slot]

    def _commands(self, slot: Slot) -> list[Offer]:
        found = [*self._arranging(slot)]
        if slot.key and slot.value is not None:
            found += [
                Offer(each.label, partial(self._give, slot, each.value)) for each in offers.switches(slot)
            ]
            forms = variants(slot.key.form)
            listed = len(forms) > 1 and any(is_sparse(each) or not isinstance(each, Text) for each in forms)
            if (
                listed
                and not fits_one_line(slot.form)
                and len(offers.starts(slot.root, slot.key.form, "")) > 2
            ):
                found.append(Offer("Change to…", partial(self.choose, slot)))
        is_member = is_map(slot.parent) or isinstance(slot.parent.form, ListForm)
        is_optional = slot.key is None or is_member or slot.parent.is_extra(str(slot.step))
        if is_one_key(slot.parent.form) and len(slot.parent.steps()) == 1:
            return found
        if isinstance(slot.parent, PatchSlot) and is_optional:
            return [*found, Offer(REMOVE, partial(self.edit, slot, lambda now: now.write(ABSENT)))]
        usual = brief(slot.fallback)
        needed = slot.key is not None and slot.key.required and not slot.inherits
        if slot.written and not needed and (slot.inherits or not is_optional):
            about = f"Back to {usual}" if usual else ""
            found.append(Offer(RESET, partial(self.edit, slot, Slot.reset), about))
        if is_optional and (slot.value is not None or (slot.written and not slot.inherits)):
            found.append(Offer(REMOVE, partial(self.edit, slot, self._remove)))
        elif slot.nullable and slot.value is not None and slot.fallback is not None:
            found.append(Offer("Set to none", partial(self.set, slot, None)))
        return found

    def _arranging(self, slot: Slot) -> list[Offer]:
        table = slot.parent
        if not (is_map(table) or isinstance(table.form, ListForm)) or slot.own is None:
            return []
        # The order of inherited names is not this file's to change.
        order = [each for each in table.steps() if not is_map(table) or table.child(each).base is ABSENT]
        at = order.index(slot.step) if slot.step in order else None
        found = [Offer("Rename…", partial(self._rename, slot))] if is_map(table) and not slot.inherits else []
        found.append(Offer("Duplicate", partial(self.edit, slot, members.duplicate)))
        for words, way in (("Move up", -1), ("Move down", 1)):
            if at is not None and 0 <= at + way < len(order):
                found.append(Offer(words, partial(self.edit, slot, partial(self._move, order[at + way]))))
        return found

    def open_menu(self, *slots: Slot) -> None:
        """The commands of several, if they share a row. Of two alike, the later's is kept."""
        commands = {each.label: each for slot in slots for each in self.commands_of(slot)}
        self._ask(
            label(slots[0]),
            sorted(commands.values(), key=lambda each: each.label == REMOVE),
            lambda command: command() or None,
        )

    def _rename(self, slot: Slot) -> None:
        def change(name: str, now: Slot) -> KeyPath | None:
            path = members.rename(now, name)
            return path if self.page.slot.path == slot.path else None

        self._ask(
            f"Rename {slot.step}",
            offers.new_names(slot.parent) if slot.parent.step != "prefabs" else (),
            lambda name: self.edit(slot, partial(change, str(name))),
            typed=partial(_typed, "Call it"),
            search=str(slot.step),
        )

    def _move(self, other: str | int, slot: Slot) -> KeyPath | None:
        is_open = self.page.slot.path == slot.path
        self.path = self.page.slot.path
        slot.parent.swap(slot.step, other)
        return (*slot.parent.path, other) if is_open and isinstance(other, int) else None

    def _remove(self, slot: Slot) -> None:
        """The form must not follow the path to whatever takes its place."""
        page = self.page
        stay = page.trail[-1].path if page.slot.path == slot.path else page.slot.path
        slot.remove()
        self.go(stay)
        self.reveal = False


_HINTS = {
    "color": "Search, or type #rrggbb",
    "flag": "Search, or type a new flag",
    "tag": "Search, or type a new tag",
    "area": "Search",
}


def _typed(verb: str, text: str) -> Offer:
    return Offer(f'{verb} "{text}"', text)


def number_in(text: str) -> float | None:
    """A comma may be the decimal point."""
    for kind in (int, float):
        try:
            number = kind(text.replace(",", "."))
        except ValueError:
            continue
        return number if number - number == 0 else None
    return None
