"""What the schema and the reference both say about a declaration."""

import dataclasses
import inspect
from collections.abc import Iterator, Mapping
from typing import Any

from game.level.forms import Form, record_form, record_keys
from game.level.forms.containers import DataSetForm, ListForm, MapForm, NormalizedForm, TupleForm, UnionForm
from game.level.forms.records import Key
from game.level.paths import BUILT_IN
from game.level.prefabs import PrefabBook
from game.level.reading import Reading
from game.mode import Mode

EXTENDS = "The level that this one changes: a built-in id, or a path. Objects merge; all else replaces."
OPTIONS = (
    "What the player chooses before play: each option's choices, the first being the default. "
    "A choice holds keys of the level, which merge over it as with `extends`."
)
PREFAB_EXTENDS = "The prefab whose components this one starts from. `null` removes one of them."


def summary(kind: type) -> str:
    """The first paragraph of a class's own docstring."""
    text = inspect.cleandoc(vars(kind).get("__doc__") or "")
    # A dataclass with no docstring is given its signature as one.
    return "" if text.startswith(f"{kind.__name__}(") else " ".join(text.partition("\n\n")[0].split())


def default_of(key: Key) -> Any:
    """A key's default as JSON data, or None if it has none."""
    if key.written_default is not None:
        return key.written_default.written
    return as_written(key.default()) if key.default else None


def built_in_prefabs(mode: Mode[Any]) -> dict[str, Any]:
    """Each of a mode's built-in prefabs, as it is written."""
    book = PrefabBook(mode.lineage, mode.level.components, {}, Reading(BUILT_IN), record_keys)
    return {name: book.node(name).data() for name in book.names}


def inner_forms(form: Form, path: str) -> Iterator[tuple[Form, str]]:
    """A form and all that it is made of, down to the records, each with its place such as `stages[]`."""
    yield form, path
    match form:
        case ListForm():
            yield from inner_forms(form.item, f"{path}[]")
        case MapForm():
            yield from inner_forms(form.item, f"{path}.NAME")
        case NormalizedForm() | DataSetForm():
            yield from inner_forms(form.form, path)
        case UnionForm():
            for each in form.forms:
                yield from inner_forms(each, path)
        case TupleForm():
            for each in form.items:
                yield from inner_forms(each, f"{path}[]")


def as_written(value: Any) -> Any:
    """A value as a level would write it, less the keys that are at their defaults."""
    if isinstance(value, tuple | list):
        return [as_written(item) for item in value]
    if isinstance(value, Mapping):
        return {str(name): as_written(item) for name, item in value.items()}
    if dataclasses.is_dataclass(value):
        kind: Any = type(value)
        keys = record_form(kind).keys
        written = {name: as_written(getattr(value, key.attribute)) for name, key in keys.items()}
        return {name: each for name, each in written.items() if each != default_of(keys[name])}
    return value
