"""Which prefabs a level can ever spawn. Only those are part of its hash and of its replays."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from components.core.prefab import Recipe
from game.level.forms import Form, record_form
from game.level.forms.containers import DataSetForm, ListForm, MapForm, NormalizedForm, TupleForm, UnionForm
from game.level.forms.records import Key, Record
from game.level.forms.scalars import Text
from game.level.model import Entity, Level
from game.level.outline import inner_forms


def used_prefabs(level: Level) -> frozenset[str]:
    """Those that its keys or its mode name, those that they name in turn, and so on."""
    if level.implied_prefabs is None:
        return frozenset(level.prefabs)
    return _closure({*level.implied_prefabs, *_named(record_form(type(level)), level)}, level.prefabs)


def prefabs_from(recipes: Iterable[Recipe], prefabs: Mapping[str, Recipe]) -> frozenset[str]:
    """Those that these recipes name, those that they name in turn, and so on."""
    return _closure({name for recipe in recipes for name in _named_by_recipe(recipe)}, prefabs)


def _closure(waiting: set[str], prefabs: Mapping[str, Recipe]) -> frozenset[str]:
    used: set[str] = set()
    while waiting := waiting - used:
        used |= waiting
        waiting = {name for each in waiting for name in _named_by_recipe(prefabs[each])}
    return frozenset(used)


def _named(form: Form, value: Any) -> Iterator[str]:
    match form, value:
        case Text(refers="prefab"), str() if value:
            yield value
        case Record(), _ if isinstance(value, form.kind):
            for key in _naming_keys(form.kind):
                if held := getattr(value, key.attribute):
                    yield from _named(key.form, held)
            if isinstance(value, Entity):
                yield from _named_by_recipe(value.recipe)
        case ListForm(), tuple() | list():
            for item in value:
                yield from _named(form.item, item)
        case TupleForm(), tuple():
            for each, item in zip(form.items, value, strict=False):
                yield from _named(each, item)
        case MapForm(), Mapping():
            for name, item in value.items():
                yield from (*_named(form.key, name), *_named(form.item, item))
        case UnionForm(), _:
            for each in form.forms:
                yield from _named(each, value)
        case NormalizedForm() | DataSetForm(), _:
            yield from _named(form.form, value)


def _named_by_recipe(recipe: Recipe) -> Iterator[str]:
    for kind, fields in recipe.parts.items():
        for key in _naming_keys(kind):
            default = key.default() if key.default else None
            if held := fields.get(key.attribute, default):
                yield from _named(key.form, held)


@cache
def _naming_keys(kind: type) -> tuple[Key, ...]:
    """Leaves out the keys that cannot name a prefab, since a level may list thousands of spawns."""
    return tuple(key for key in record_form(kind).keys.values() if _can_name(key.form, (kind,)))


def _can_name(form: Form, within: tuple[type, ...]) -> bool:
    match form:
        case Text():
            return form.refers == "prefab"
        case Record() if form.kind in within:
            return True
        case Record():
            return any(_can_name(key.form, (*within, form.kind)) for key in form.keys.values())
        case MapForm() if _can_name(form.key, within):
            return True
    return any(_can_name(each, within) for each, _ in inner_forms(form, "") if each is not form)
