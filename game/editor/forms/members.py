"""Adding, copying and renaming the members of lists and maps."""

from __future__ import annotations

from game.editor.forms.entity_slots import PrefabSlot
from game.editor.forms.kinds import in_words
from game.editor.forms.level_slots import LevelSlot
from game.editor.forms.offers import blank, mentions, refers, unused_name
from game.editor.forms.slots import Slot
from game.level import KeyPath
from game.level.forms.containers import MapForm
from game.level.forms.scalars import Text
from game.level.wording import same_name, shown


def add_named(table: Slot, name: str) -> KeyPath:
    """Adds a member to a map. Raises `ValueError`, in a designer's words, for a name that it cannot have."""
    member = table.child(_checked(table, name))
    assert member.key
    member.write(blank(table.root, member.key.form, in_words(name)))
    return member.path


def duplicate(slot: Slot) -> KeyPath:
    if isinstance(slot.step, int):
        slot.parent.insert(slot.step + 1, slot.own)
        return (*slot.parent.path, slot.step + 1)
    copy = slot.parent.child(unused_name(slot.parent, slot.step))
    # A prefab may owe its components to the built-in one of its name, which a copy would not have.
    borrows = isinstance(slot, PrefabSlot) and not slot.prefab
    copy.write({"extends": slot.step} if borrows else slot.value)
    return copy.path


def rename(slot: Slot, name: str) -> KeyPath:
    """Renames a member of a map, and with a prefab or an area, all in the file that names it."""
    table, old, model = slot.parent, str(slot.step), slot.root.model
    name = _checked(table, name, old)
    is_prefab = isinstance(slot, PrefabSlot)
    if is_prefab and slot.root.book.spelling(name) not in (None, old):
        raise ValueError(f"There is a prefab called {shown(name)} already.")
    kinds = ("prefab", "tag") if is_prefab else (refers(getattr(table.form, "key", None)),)
    users = [
        each.path
        for kind in filter(None, kinds)
        for each, named in mentions(slot.root, kind)
        if isinstance(each.form, Text) and each.written and same_name(named, [old])
        if each.path != (*slot.path, "extends")
    ]
    changes_built_in = isinstance(slot, PrefabSlot) and slot.changes_built_in
    for path in dict.fromkeys(users):
        LevelSlot(model).find(path).write(name)
    slot = LevelSlot(model).find(slot.path)
    if not slot.written:
        slot.write(slot.value)
    model.document.rename(LevelSlot(model).find(slot.path).file_path, name)
    if changes_built_in:
        model.document.set((*table.path, name, "extends"), old)
    return (*table.path, name)


def _checked(table: Slot, name: str, old: str = "") -> str:
    name = name if name.isspace() else name.strip()
    key = table.form.key if isinstance(table.form, MapForm) else None
    most = key.max_length if isinstance(key, Text) else None
    if not name or name.startswith("//"):
        raise ValueError('A name cannot be empty, or start with "//".')
    if most and len(name) > most:
        raise ValueError(f"This name can have at most {most} character{'s' * (most > 1)}.")
    others = [str(step) for step in table.steps() if step != old]
    if name in others or (most != 1 and same_name(name, others)):
        raise ValueError(f"There is one called {shown(name)} already.")
    return name
