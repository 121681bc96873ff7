"""Lays a slot out as a page of rows, and puts each fault on the row that causes it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from game.editor.forms.data_set_slots import DataSetSlot
from game.editor.forms.entity_slots import ComponentSlot, EntitySlot, PrefabSlot
from game.editor.forms.kinds import (
    brief,
    fits_one_line,
    in_words,
    is_one_key,
    is_range,
    noun,
    variants,
    wanted,
)
from game.editor.forms.level_slots import LevelSlot, PatchSlot
from game.editor.forms.slots import RootSlot, Slot
from game.level import Fault, KeyPath
from game.level.forms.containers import ListForm, MapForm, TupleForm
from game.level.forms.entities import PrefabTable
from game.level.forms.records import Record
from game.level.outline import summary
from game.level.wording import counted

_FIRST = ("title", "description")
_LAST = ("music", "extends", "seed", "group", "order", "edition", "mode", "format")
# A list or a condition that is longer or deeper than this gets a page of its own.
_MOST_INLINE, _DEEPEST = 12, 2


@dataclass(slots=True)
class Row:
    """A "link" opens its slot's page; a "group" heads the rows of its slot's children."""

    kind: Literal["heading", "field", "link", "group", "add"]
    slot: Slot
    label: str
    depth: int = 0
    # What its menu acts on, if not `slot`: an action is shown as its one key.
    owner: Slot | None = None
    faults: list[Fault] = field(default_factory=list)
    # Those that are on the page that it opens.
    faults_inside: list[Fault] = field(default_factory=list)


class Page:
    """The page that shows the slot at `path`. `faults` are those of its own slot."""

    def __init__(self, level: LevelSlot, path: KeyPath, faults: Sequence[Fault] = ()) -> None:
        self.slot: Slot = level
        # The slots of the pages that lead to it.
        self.trail: list[Slot] = []
        self.rows = list(_page_rows(level))
        path = level.find(path).path
        while link := next((r for r in self.rows if r.kind == "link" and _within(path, r.slot.path)), None):
            self.trail.append(self.slot)
            self.slot, self.rows = link.slot, list(_page_rows(link.slot))
        self.faults: list[Fault] = []
        for fault in faults:
            self._place(fault)

    def row_of(self, path: KeyPath) -> Row | None:
        """The row of that key, or of the nearest that holds it."""
        path = _long(self.slot.root, path)
        holders = (
            row for row in self.rows
            if row.kind not in ("add", "heading") and _within(path, (row.owner or row.slot).path)
        )  # fmt: skip
        return max(holders, key=lambda row: len(row.slot.path), default=None)

    def _place(self, fault: Fault) -> None:
        if row := self.row_of(fault.path):
            is_inside = row.kind == "link" and self.slot.root.find(fault.path).path != row.slot.path
            (row.faults_inside if is_inside else row.faults).append(fault)
        elif self.slot.path and _within(fault.path, self.slot.path):
            self.faults.append(fault)


def _within(path: KeyPath, outer: KeyPath) -> bool:
    return path[: len(outer)] == outer


def _long(level: RootSlot, path: KeyPath) -> KeyPath:
    """A path in the file as a path of slots. They differ where a component has its short form."""
    slot = level.find(path)
    if not isinstance(slot, ComponentSlot) or not slot.short:
        return path
    field = next((each for each in map(slot.child, slot.short) if _within(path, each.file_path)), None)
    return (*field.path, *path[len(field.file_path) :]) if field else path


def _page_rows(slot: Slot) -> Iterator[Row]:
    if isinstance(slot, LevelSlot):
        yield from _level_rows(slot)
    else:
        yield from _inner_rows(slot, 0)


def _level_rows(level: LevelSlot) -> Iterator[Row]:
    children = {child.step: child for child in level.children()}
    first, last = ([children.pop(name) for name in names if name in children] for names in (_FIRST, _LAST))
    unknown = [each for each in children.values() if each.key is None]
    parts = [each for each in children.values() if _holds_objects(each)]
    rest = [each for each in children.values() if each not in (*unknown, *parts)]
    parts.sort(key=lambda each: (each.nullable, each.step in ("triggers", "prefabs", "options")))
    sections = (
        ("Unknown keys", unknown),
        ("", first),
        ("Contents", parts),
        ("Settings", rest),
        ("More", last),
    )
    for heading, slots in sections:
        if heading and slots:
            yield Row("heading", level, heading)
        for slot in slots:
            yield Row("field" if _is_field(slot) else "link", slot, label(slot))


def _holds_objects(slot: Slot) -> bool:
    forms = variants(slot.key.form) if slot.key else ()
    members = [
        inner for each in forms if isinstance(each, ListForm | MapForm) for inner in variants(each.item)
    ]
    return slot.step in ("prefabs", "options") or any(each.inner_keys for each in (*forms, *members))


def _is_field(slot: Slot) -> bool:
    """A value of the wrong kind is shown as it is written, so that it can be replaced."""
    if fits_one_line(slot.form):
        return True
    if slot.value is None:
        return slot.nullable or slot.own is None or not is_map(slot)
    return not isinstance(slot, ComponentSlot) and slot.form is not None and not slot.form.takes(slot.value)


def is_map(slot: Slot) -> bool:
    return isinstance(slot.form, MapForm | PrefabTable)


def _inner_rows(slot: Slot, depth: int) -> Iterator[Row]:
    children, has_components = slot.children(), isinstance(slot, EntitySlot)
    extra = [each for each in children if has_components and each.key and slot.is_extra(str(each.step))]
    for child in children:
        if child not in extra:
            yield from _rows(child, depth)
    if has_components:
        yield Row("heading", slot, "Components", depth)
        yield Row("add", slot, "Add component", depth)
        # What this file changes comes first.
        for child in sorted(extra, key=lambda each: not each.written):
            yield from _rows(child, depth)
    elif isinstance(slot.form, ListForm) or is_map(slot):
        yield Row("add", slot, f"Add {member_noun(slot)}", depth)
    elif slot.sparse and not (is_one_key(slot.form) and children):
        yield Row("add", slot, "Change a setting" if isinstance(slot, PatchSlot) else "And also", depth)


def _rows(slot: Slot, depth: int) -> Iterator[Row]:
    if _is_field(slot):
        yield Row("field", slot, label(slot), depth)
    elif isinstance(slot.step, int) and slot.sparse and len(slot.steps()) == 1 and is_one_key(slot.form):
        only = slot.children()[0]
        yield Row("field" if _is_field(only) else "link", only, label(only), depth, owner=slot)
    elif _is_inline(slot, depth):
        yield Row("group", slot, label(slot), depth)
        yield from _inner_rows(slot, depth + 1)
    else:
        yield Row("link", slot, label(slot), depth)


def _is_inline(slot: Slot, depth: int) -> bool:
    if isinstance(slot, EntitySlot | DataSetSlot | PatchSlot) or is_map(slot) or depth >= _DEEPEST:
        return False
    if isinstance(slot.form, ListForm):
        holds_objects = _holds_objects(slot) and not is_map(slot.parent)
        return (holds_objects or isinstance(slot.parent, ComponentSlot)) and len(slot.steps()) <= _MOST_INLINE
    return (
        slot.sparse
        or isinstance(slot, ComponentSlot)
        or isinstance(slot.form, TupleForm)
        or slot.step == "about"
    )


# Words


def member_noun(table: Slot) -> str:
    if table.path[:1] == ("options",) and len(table.path) == 2:
        return "choice"
    form = table.form
    is_named = not isinstance(table.step, str) or is_map(table.parent)
    return (
        noun(form.item, "" if is_named else str(table.step))
        if isinstance(form, ListForm | MapForm)
        else "prefab"
    )


def label(slot: Slot) -> str:
    if isinstance(slot, LevelSlot):
        return "Level"
    if isinstance(slot.step, int):
        is_listed = isinstance(slot.parent.form, ListForm) and not fits_one_line(slot.form)
        return f"{in_words(member_noun(slot.parent)) if is_listed else ''} {slot.step + 1}".strip()
    if slot.key is None or is_map(slot.parent):
        return slot.step
    return "Based on" if slot.step == "extends" else in_words(slot.step)


def contents(slot: Slot) -> str:
    """What a link says of its page."""
    if isinstance(slot.form, ListForm) and _holds_objects(slot):
        return counted(len(slot.steps()), member_noun(slot)) if slot.steps() else ""
    if is_map(slot):
        return ", ".join(
            str(each.step) for each in map(slot.child, slot.steps()[:12]) if each.own is not None
        )
    if isinstance(stage := slot.value, dict) and isinstance(spawns := stage.get("spawn"), list) and spawns:
        return ", ".join([*([brief(stage["title"])] if stage.get("title") else []), *map(_who, spawns[:6])])
    return brief(slot.value)


def _who(spawn: object) -> str:
    match spawn:
        case {"prefab": prefab, "count": count}:
            return f"{brief(prefab)} \N{MULTIPLICATION SIGN}{brief(count)}"
        case {"prefab": prefab}:
            return brief(prefab)
    return brief(spawn)


def description(slot: Slot) -> str:
    """Its key's description; for a member of a list or a map, that of its kind or else of its holder."""
    if slot.key is None:
        return "The game has no such key here. Remove it."
    if isinstance(slot, PatchSlot):
        return "One choice for the player. It holds the settings that it changes."
    if isinstance(slot, PrefabSlot):
        return "A kind of thing, made of components. Each component gives it one trait."
    if isinstance(slot, LevelSlot):
        return "Point at a setting to read what it does. Grey values are inherited or the default."
    own = slot.key.description or (summary(slot.form.kind) if isinstance(slot.form, Record) else "")
    return (own or description(slot.parent)).replace("`", "")


def accepted(slot: Slot) -> str:
    """What it takes, with its range."""
    forms = variants(slot.key.form) if slot.key and not is_map(slot) else ()
    takes = [
        wanted(each) for each in forms if not (each.inner_keys or isinstance(each, Record)) or is_range(each)
    ]
    return f"{in_words(', or '.join(dict.fromkeys(takes)))}." if takes else ""


def fallback(slot: Slot) -> str:
    """What it has when this file does not say, and where that is from."""
    if slot.key is None or isinstance(slot, LevelSlot):
        return ""
    usual = brief(slot.fallback) or "empty"
    if slot.inherits:
        return f"From {slot.parent.lender}: {usual}" if slot.parent.lender else f"Inherited: {usual}"
    return "" if slot.default in (None, "", [], {}) else f"Default: {usual}"
