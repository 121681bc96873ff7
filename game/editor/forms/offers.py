"""What a picker offers: the names that a key can take, and the ways to start a new value."""

from __future__ import annotations

import math
import os
from collections.abc import Iterator
from itertools import chain, count, islice
from pathlib import Path
from string import ascii_letters
from typing import Any, NamedTuple

from game.editor.forms.entity_slots import EntitySlot
from game.editor.forms.kinds import (
    Listed,
    in_words,
    is_range,
    is_sparse,
    noun,
    variants,
    wanted,
)
from game.editor.forms.level_slots import PatchSlot
from game.editor.forms.slots import RootSlot, Slot
from game.level.assets import built_in_assets
from game.level.forms import Form
from game.level.forms.containers import DataSetForm, ListForm, MapForm, TupleForm
from game.level.forms.entities import EntityRecord, PrefabTable
from game.level.forms.records import Record
from game.level.forms.scalars import Choice, Flag, Number, Text
from game.level.outline import default_of
from game.level.paths import SOUND_SUFFIXES
from game.level.wording import folded

_MOST_FILES = 300
_PLAIN_COLORS = (
    "white",
    "gray",
    "black",
    "red",
    "orange",
    "yellow",
    "green",
    "cyan",
    "blue",
    "purple",
    "pink",
)


class Offer(NamedTuple):
    """One thing to pick. If `refers` is set, the label is the name of such a thing, and can be pictured."""

    label: str
    value: Any
    description: str = ""
    refers: str = ""


def names(level: RootSlot, form: Text) -> list[str]:
    """What a text of this form could name. The level's own come first."""
    folder = level.model.document.path.parent
    match form.refers:
        case _ if isinstance(form, Listed):
            return list(form.names())
        case "prefab":
            own = level.book.names
            return list(
                dict.fromkeys([*(n for n in map(str, level.child("prefabs").steps()) if n in own), *own])
            )
        case "image":
            return [*_files(folder, (".png",)), *built_in_assets("image")]
        case "sound" | "music":
            return [
                *_files(folder, SOUND_SUFFIXES),
                *built_in_assets("sound" if form.refers == "sound" else "music"),
            ]
        case "color":
            from PIL.ImageColor import colormap

            return list(dict.fromkeys([*_PLAIN_COLORS, *colormap]))
        case str(kind):
            used = (name for _, name in mentions(level, kind) if name)
            return list(
                dict.fromkeys([*used, *(names(level, Text(refers="prefab")) if kind == "tag" else ())])
            )
    return []


def mentions(level: RootSlot, kind: str) -> Iterator[tuple[Slot, str]]:
    """Each text that names a `kind` of thing, with that name; and each map that has it as a key."""
    for slot in chain(level.children(), level.walk()):
        if isinstance(slot.form, MapForm) and refers(slot.form.key) == kind:
            yield from ((slot, str(step)) for step in slot.steps())
        elif refers(slot.form) == kind and isinstance(slot.value, str):
            yield slot, slot.value


def refers(form: Form | None) -> str:
    return form.refers or "" if isinstance(form, Text) else ""


def _files(folder: Path, suffixes: tuple[str, ...]) -> list[str]:
    """Those beside the level, or one folder down."""
    found = (path for pattern in ("*", "*/*") for path in islice(folder.glob(pattern), 10 * _MOST_FILES))
    fitting = (path for path in found if path.suffix.lower() in suffixes and os.access(path, os.R_OK))
    return sorted(path.relative_to(folder).as_posix() for path in islice(fitting, _MOST_FILES))


def starts(level: RootSlot, form: Form, name: str) -> list[Offer]:
    """Each way to begin a value. `name` is the text for one that must have some."""
    return [offer for each in variants(form) for offer in _starts(level, each, name)]


def _starts(level: RootSlot, form: Form, name: str) -> list[Offer]:
    match form:
        case Choice():
            return [Offer(in_words(each), each) for each in form.choices if each is not None]
        case Text() if form.refers or isinstance(form, Listed):
            return [Offer(each, each, refers=refers(form)) for each in names(level, form)]
        case DataSetForm():
            return [Offer(each, each) for each in form.shelf.names()]
        case EntityRecord():
            rest = _blank(level, form, name)
            prefabs = names(level, Text(refers="prefab"))
            return [Offer(each, rest | {"prefab": each}, refers="prefab") for each in prefabs]
        case Record() if is_sparse(form):
            return [
                Offer(in_words(each), {each: blank(level, key.form, in_words(each))}, key.description)
                for each, key in form.keys.items()
            ]
    return [Offer(in_words(wanted(form)), _blank(level, form, name))]


def switches(slot: Slot) -> list[Offer]:
    """The other variants that a slot could have. Each keeps what it can of the present value."""
    offers, value = [], slot.value
    for form in variants(slot.key.form) if slot.key and value is not None else ():
        if form is slot.form or isinstance(form, Choice) or is_sparse(form):
            continue
        made = _blank(slot.root, form, in_words(slot.step))
        if is_range(form) and slot.form and slot.form.takes(value):
            made = {"between": [value, value]}
        elif is_range(slot.form):
            made = slot.find(("between", 0)).value if slot.find(("between", 0)).step == 0 else made
        elif isinstance(form, ListForm) and form.item.takes(value):
            made = [value]
        offers.append(Offer(f"Make it {wanted(form)}", made))
    return offers


def blank(level: RootSlot, form: Form, name: str) -> Any:
    """A first value that the form accepts, for the designer to change."""
    return _blank(level, variants(form)[0], name)


def _blank(level: RootSlot, form: Form, name: str) -> Any:
    match form:
        case Number():
            return _plain_number(form)
        case Flag():
            return True
        case Choice():
            return form.choices[0]
        case Text():
            return next(iter(names(level, form)), form.refers or name[: form.max_length])
        case TupleForm():
            return [blank(level, each, name) for each in form.items]
        case ListForm():
            # Where there is a choice of items, it is the designer's: the list asks for one.
            asks = form.min_length and is_sparse(variants(form.item)[0])
            return [] if asks else [blank(level, form.item, "X") for _ in range(form.min_length)]
        case MapForm() if form.min_length:
            return {str(blank(level, form.key, "normal")): blank(level, form.item, name)}
        case DataSetForm():
            return form.data_set.base or next(iter(form.shelf.names()), {})
        case Record() if is_sparse(form):
            first, key = next(iter(form.keys.items()))
            return {first: blank(level, key.form, name)}
        case Record():
            return {each: blank(level, key.form, name) for each, key in form.keys.items() if key.required}
    return {}


def _plain_number(form: Number) -> float:
    step = form.multiple_of or 1
    low, high = (
        next((bound for bound in bounds if bound is not None), endless)
        for bounds, endless in (((form.ge, form.gt), -math.inf), ((form.le, form.lt), math.inf))
    )
    near = min(max(1, low), high)
    candidates = (math.ceil(near / step) * step, near + step, near - step, (low + high) / 2)
    return next((n for n in candidates if low <= n <= high and n not in (form.gt, form.lt)), near)


def new_items(slot: Slot) -> list[Offer]:
    """What could be added to a list."""
    assert isinstance(slot.form, ListForm)
    item, number = slot.form.item, len(slot.steps()) + 1
    if number > 1 and isinstance(plain := variants(item)[0], Text | Number) and not refers(plain):
        return [Offer("", slot.child(number - 2).value)]
    is_text = isinstance(variants(item)[0], Text)
    return starts(slot.root, item, "X" if is_text else f"{in_words(noun(item, str(slot.step)))} {number}")


def new_keys(slot: Slot) -> list[Offer]:
    """The keys or components that an object lacks. Each value is the key, and what to write there."""
    offers = []
    shown = slot.steps()
    for name, key in slot.keys.items():
        if name in shown:
            continue
        value = None
        if isinstance(slot, PatchSlot):
            now = slot.child(name)
            value = {} if isinstance(now.base, dict) else now.value
        elif not isinstance(slot, EntitySlot):
            value = default_of(key)
        value = blank(slot.root, key.form, in_words(name)) if value is None else value
        offers.append(Offer(in_words(name), (name, value), key.description))
    return sorted(offers, key=lambda offer: offer.label) if isinstance(slot, EntitySlot) else offers


def new_names(slot: Slot) -> list[Offer]:
    """Names that mean something as a new key of a map. A built-in prefab's name changes that prefab."""
    form = Text(refers="prefab") if isinstance(slot.form, PrefabTable) else getattr(slot.form, "key", None)
    if form is None or not (isinstance(form, Choice) or refers(form)):
        return []
    taken = slot.steps()
    return [offer for offer in starts(slot.root, form, "") if str(offer.value) not in taken]


def unused_name(slot: Slot, like: str) -> str:
    """A key that a map does not have yet."""
    taken = {folded(str(step)) for step in slot.steps()}
    key = getattr(slot.form, "key", None)
    if isinstance(key, Choice):
        spare = [str(offer.value) for offer in new_names(slot)]
    else:
        spare = list(ascii_letters) if isinstance(key, Text) and key.max_length == 1 else []
    return next(name for name in chain(spare, (f"{like}_{n}" for n in count(2))) if folded(name) not in taken)
