"""From a Python declaration to its form."""

import dataclasses
from collections import abc
from functools import cache, partial
from inspect import get_annotations
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Self, Union, get_args, get_origin, get_type_hints

from components.core.prefab import Recipe
from components.core.progress import Condition
from components.core.references import Refers
from components.core.triggers import LikeGoal, Trigger
from components.declare import Field, Normalize, declaration
from game.level.forms.base import Form
from game.level.forms.containers import DataSetForm, ListForm, MapForm, NormalizedForm, TupleForm, UnionForm
from game.level.forms.entities import EntityRecord, PrefabTable
from game.level.forms.records import Key, Record
from game.level.forms.scalars import Choice, Drawn, Flag, Number, Text
from game.level.model import DataSet, Default, Entity, Level, NotAKey

Marks = tuple[Any, ...]


def record_form(kind: type) -> Record:
    """The form of a `Part`, a component or another dataclass."""
    return _record_form(kind)


def record_keys(kind: type) -> abc.Mapping[str, Key]:
    return record_form(kind).keys


@cache
def _record_form(kind: type) -> Record:
    if issubclass(kind, Entity):
        return EntityRecord(kind, partial(_keys, kind), record_form)
    return Record(kind, partial(_keys, kind))


@cache
def _trigger_form(kind: type, goal: type) -> Record:
    """A trigger has a form for each mode, since its conditions have the keys of the level's `goal`."""
    return Record(kind, partial(_keys, kind, goal))


def _goal_type(level: type) -> type:
    annotation, _ = _unwrapped(_hints(level)["goal"])
    return next(
        (each for each in get_args(annotation) or (annotation,) if dataclasses.is_dataclass(each)), Condition
    )  # type: ignore[return-value]


def form_of(annotation: Any, owner: type, marks: Marks = (), goal: type = Condition) -> Form:
    """The form of a field of `owner`. `marks` are what `Annotated` and `Field` said of it."""
    annotation, marks = _unwrapped(annotation, marks)
    inner_marks = tuple(mark for mark in marks if not isinstance(mark, Normalize | DataSet))
    form = _bare_form(goal if LikeGoal in marks else annotation, owner, inner_marks, goal)
    for mark in marks:
        if isinstance(mark, DataSet):
            form = DataSetForm(form, mark)
        elif isinstance(mark, Normalize):
            form = NormalizedForm(form, mark.function)
    return form


def _bare_form(annotation: Any, owner: type, marks: Marks, goal: type) -> Form:
    origin, arguments = get_origin(annotation), get_args(annotation)
    lengths = _settings(marks, "min_length", "max_length")
    if origin in (Union, UnionType):
        return UnionForm(tuple(form_of(each, owner, marks, goal) for each in arguments))
    if origin is Literal or annotation in (None, NoneType):
        return Choice(arguments or (None,))
    if origin is tuple and arguments[-1] is not ...:
        return TupleForm(tuple(form_of(each, owner) for each in arguments))
    if origin in (tuple, list, abc.Sequence):
        item = form_of(arguments[0], owner, goal=goal)
        return ListForm(item, make=list if origin is list else tuple, **lengths)
    if origin in (dict, abc.Mapping):
        if arguments[1] is Recipe:
            return PrefabTable(record_form)
        return MapForm(form_of(arguments[0], owner), form_of(arguments[1], owner), **lengths)
    if annotation is bool:
        return Flag()
    if annotation in (int, float):
        return Number(annotation is int, **_settings(marks, "ge", "gt", "le", "lt", "multiple_of"))
    if annotation is str:
        refers = next((mark.to for mark in marks if isinstance(mark, Refers)), None)
        return Text(refers=refers, **lengths, **_settings(marks, "pattern"))
    kind = owner if annotation is Self else annotation
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        return _trigger_form(kind, goal) if Trigger in kind.__mro__ else record_form(kind)
    raise TypeError(f"{owner.__name__} has a field of type {annotation!r}, which a level cannot hold.")


def _unwrapped(annotation: Any, marks: Marks = ()) -> tuple[Any, Marks]:
    """The type inside `Annotated`, and all its marks, the innermost first."""
    if get_origin(annotation) is not Annotated:
        return annotation, marks
    inner, *own = get_args(annotation)
    return inner, (*own, *marks)


def _settings(marks: Marks, *names: str) -> dict[str, Any]:
    said = ((name, getattr(mark, name)) for mark in marks if isinstance(mark, Field) for name in names)
    return {name: value for name, value in said if value is not None}


def _written_default(marks: Marks) -> Default | None:
    return next((mark for mark in reversed(marks) if isinstance(mark, Default)), None)


def _keys(kind: type, goal: type = Condition) -> dict[str, Key]:
    hints = _hints(kind)
    goal = _goal_type(kind) if issubclass(kind, Level) else goal
    is_component = declaration(kind).key is not None
    keys = {}
    for field in dataclasses.fields(kind):
        marks = _unwrapped(hints[field.name])[1]
        description = _description(kind, field.name)
        # A component's other fields are the rules' own state.
        if not field.init or NotAKey in marks or (is_component and not description):
            continue
        form = form_of(hints[field.name], kind, goal=goal)
        keys[_settings(marks, "alias").get("alias", field.name)] = Key(
            attribute=field.name,
            form=_drawn(form) if is_component else form,
            description=description,
            default=_default(field),
            written_default=_written_default(marks),
        )
    return keys


@cache
def _hints(kind: type) -> dict[str, Any]:
    return get_type_hints(kind, include_extras=True)


def _description(kind: type, name: str) -> str:
    """A key that a subclass narrows keeps its description."""
    for owner in kind.__mro__:
        if name in get_annotations(owner) and (
            said := _settings(_unwrapped(_hints(owner)[name])[1], "description")
        ):
            return str(said["description"])
    return ""


def _default(field: dataclasses.Field[Any]) -> abc.Callable[[], Any] | None:
    if field.default_factory is not dataclasses.MISSING:
        return field.default_factory
    return None if field.default is dataclasses.MISSING else lambda: field.default


def _drawn(form: Form) -> Form:
    if isinstance(form, UnionForm):
        return UnionForm(tuple(_drawn(each) for each in form.forms))
    return Drawn(form) if isinstance(form, Number) else form
