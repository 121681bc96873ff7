"""What the declared forms mean to the editor: which ways a value can be written, and in what words."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from components.core.prefab import Between
from components.core.triggers import OneKey
from game.level.forms import Form
from game.level.forms.containers import DataSetForm, ListForm, MapForm, NormalizedForm, TupleForm, UnionForm
from game.level.forms.entities import EntityRecord, PrefabTable
from game.level.forms.records import Key, Record
from game.level.forms.scalars import Choice, Drawn, Flag, Number, Text
from game.level.outline import default_of
from game.level.wording import figure, same_name

NULL = Choice((None,))


@dataclass(frozen=True)
class Listed(Text):
    """One of some built-in names, or a file's path: what an `extends` takes."""

    names: Callable[[], Iterable[str]] = tuple


def described(form: Form, description: str = "", *, required: bool = False) -> Key:
    """A key that the loader reads by hand, so that no class declares it."""
    return Key("", form, description, None if required else lambda: None)


@cache
def variants(form: Form) -> tuple[Form, ...]:
    """Each way to write a value, less `null`."""
    match form:
        case UnionForm():
            return tuple(each for inner in form.forms for each in variants(inner))
        case NormalizedForm():
            return variants(form.form)
        case Drawn():
            ends = described(TupleForm((form.number, form.number)), required=True)
            return form.number, Record(Between, lambda: {"between": ends})
    return () if form == NULL else (form,)


def variant_for(form: Form, value: Any) -> Form | None:
    """The one that `value` is written in, or was most likely meant to be."""

    def fit(each: Form) -> tuple[bool, float]:
        if not each.takes(value):
            return False, 0
        match each:
            case Choice():
                return True, 2 if value in each.choices or same_name(
                    str(value), map(str, each.choices)
                ) else -1
            case Text(refers="color"):
                return True, 1 if is_color(value) else -1
            case TupleForm():
                return True, 1 if len(value) == len(each.items) else -1
            case Record():
                return True, len(value.keys() & each.keys) - 0.5
        return True, 0

    return max(variants(form), key=fit, default=None)


def is_color(name: str) -> bool:
    from PIL.ImageColor import colormap  # As in the loader: a level with no colour need not load Pillow.

    return name.lower() in colormap or re.fullmatch(r"#(?:[0-9a-fA-F]{3}){1,2}", name) is not None


def is_range(form: Form | None) -> bool:
    return isinstance(form, Record) and form.kind is Between


def is_one_key(form: Form | None) -> bool:
    return isinstance(form, Record) and issubclass(form.kind, OneKey)


def is_sparse(form: Form | None) -> bool:
    """Whether it is an object, such as a condition, whose keys mean nothing until they are given."""
    if not isinstance(form, Record) or isinstance(form, EntityRecord) or not form.keys:
        return False
    return all(not key.required and default_of(key) is None for key in form.keys.values())


def fits_one_line(form: Form | None) -> bool:
    if isinstance(form, TupleForm):
        return all(isinstance(each, Number) for each in form.items) and len(form.items) <= 4
    return form is None or is_range(form) or isinstance(form, Number | Text | Flag | Choice)


def in_words(name: object) -> str:
    """A key or a choice as a label."""
    words = {True: "on", False: "off"}[name] if isinstance(name, bool) else str(name).replace("_", " ")
    return words[:1].upper() + words[1:]


def noun(form: Form, key: str) -> str:
    """What one member of the list or map at `key` is called."""
    kind = next(iter(variants(form)), None)
    if key.endswith("s"):
        return re.sub("ies$", "y", key).removesuffix("s").replace("_", " ")
    if key == "spawn" or not isinstance(kind, Record):
        return key if isinstance(kind, Record) else "item"
    return str(re.findall("[A-Z]?[^A-Z]*", kind.kind.__name__)[-2].lower())


def wanted(form: Form) -> str:
    """What one variant takes, with its range, for someone who has not seen JSON."""
    match form:
        case Number():
            steps = f", in steps of {figure(form.multiple_of)}" if form.multiple_of else ""
            return f"{form.wanted} {form.range}".strip().replace("number at", "number, at") + steps
        case Text(refers=None, max_length=int(most)):
            return f"a text of up to {most:,} character{'s' * (most > 1)}"
        case Flag():
            return "on or off"
        case Choice():
            return " or ".join(in_words(each).lower() for each in form.choices[:6]) + "…" * (
                len(form.choices) > 6
            )
        case TupleForm():
            return form.wanted.removeprefix("a list of ")
        case ListForm(max_length=int(most)):
            return f"a list of up to {most:,}"
        case DataSetForm():
            return f"a {form.data_set.noun}"
        case MapForm() | PrefabTable():
            return "a list of names"
        case Record():
            return "a random range" if is_range(form) else "a group of settings"
    return form.wanted


def brief(value: Any, depth: int = 0) -> str:
    """A value in a few words."""
    match value:
        case None:
            return "none"
        case bool():
            return in_words(value).lower()
        case {"between": [low, high]}:
            return f"{brief(low)} to {brief(high)}"
        case Mapping() | list() if depth > 3:
            return "…"
        case Mapping():
            given = [(key, each) for key, each in list(value.items())[:6] if each is not None]
            return ", ".join(_brief_key(key, each, depth) for key, each in given)
        case list():
            return ", ".join(brief(each, depth + 1) for each in value[:6])
    return str(value)[:100]


def _brief_key(key: str, value: Any, depth: int) -> str:
    if key in ("prefab", "extends", "title", "name"):
        return brief(value, depth + 1)
    return f"{key.replace('_', ' ')} {'' if value is True else brief(value, depth + 1)}".strip()
