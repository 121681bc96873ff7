"""The JSON Schema of a level or a `pack.json`, from the forms that the loader reads with."""

import json
from collections.abc import Iterable
from typing import Any

from components.core.references import OWN_NAMES
from components.declare import declaration
from game.level.assets import built_in_assets
from game.level.catalogue import built_in_ids
from game.level.forms import Form, record_form
from game.level.forms.containers import DataSetForm, ListForm, MapForm, NormalizedForm, TupleForm, UnionForm
from game.level.forms.entities import EntityRecord, PrefabTable
from game.level.forms.records import Key, Record
from game.level.forms.scalars import Choice, Drawn, Flag, Number, Text
from game.level.model import About
from game.level.options import NOT_IN_A_CHOICE
from game.level.outline import EXTENDS, OPTIONS, PREFAB_EXTENDS, built_in_prefabs, default_of, summary
from game.level.packs.manifest import Manifest
from game.mode import Mode
from game.registry import mode_named, mode_names
from systems.core.storage.layout import stored_name

Schema = dict[str, Any]

_COLORS = ("red", "orange", "yellow", "green", "cyan", "blue", "purple", "pink", "white", "gray", "#3366ff")


def schema_text(modes: Iterable[Mode[Any]] | None = None) -> str:
    """By default, of every mode."""
    return json.dumps(level_schema(modes or map(mode_named, mode_names())), indent=1) + "\n"


def level_schema(modes: Iterable[Mode[Any]]) -> Schema:
    """Draft 7, which every editor knows. It cannot hold the checks across keys; `check` does those."""
    definitions: Schema = {
        "note": {"description": "A note for people. The game ignores it."},
        "image": _suggested(built_in_assets("image")),
        "sound": _suggested(built_in_assets("sound")),
        "music": _suggested(built_in_assets("music")),
        "color": _suggested(_COLORS),
    }
    names, branches = [], []
    modes = list(modes)
    for mode in modes:
        names.append(mode.name)
        named = {"properties": {"mode": {"const": mode.name}}, "required": ["mode"]}
        extended: Schema = {
            "properties": {"extends": {"pattern": f"^{mode.name}/[^.]*$"}},
            "required": ["extends"],
        }
        # A level of a mod's mode may extend one of the mode that the mod extends.
        extended |= {"not": {"required": ["mode"]}}
        branches.append({"if": {"anyOf": [named, extended]}, "then": _ModeSchema(mode, definitions).level()})
    is_level = [{"required": ["mode"]}, {"required": ["extends"]}]
    is_pack = {"required": ["levels"], "not": {"anyOf": is_level}}
    carried = dict.fromkeys(kind for mode in modes if mode.carrying for kind in mode.carrying.kinds)
    branches.append({"if": is_pack, "then": _ModeSchema(modes[0], definitions).manifest(carried)})
    ids = [each for each in built_in_ids() if each.partition("/")[0] in names]
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Fivefold level",
        "type": "object",
        "properties": {
            "mode": {"description": "Which game this is a level of.", "enum": names},
            "extends": {"description": EXTENDS, **_suggested(ids)},
        },
        "anyOf": [*is_level, is_pack],
        "allOf": branches,
        "definitions": definitions,
    }


class _ModeSchema:
    """Adds one mode's objects to the definitions."""

    def __init__(self, mode: Mode[Any], definitions: Schema) -> None:
        self._mode = mode
        self._definitions = definitions
        self._names: dict[type, str] = {}
        self._listed: set[Record] = set()

    def level(self) -> Schema:
        schema = self._object(record_form(self._mode.level))
        schema["description"] = self._mode.blurb
        schema["properties"] |= {"$schema": {"type": "string"}, "extends": {"type": "string"}}
        schema["properties"]["format"]["const"] = 1
        schema["properties"]["options"] = self._options(schema["properties"])
        return self._define(self._mode.name, schema)

    def manifest(self, carried: Iterable[str]) -> Schema:
        """It is the same in every mode, and inherits nothing."""
        self._listed.add(form := record_form(Manifest))
        schema = self._object(form)
        schema["properties"] |= {"$schema": {"type": "string"}, "format": {"const": 1}}
        schema["properties"]["carry"]["items"] = _suggested(carried)
        return self._define("pack", schema)

    def _options(self, keys: Iterable[str]) -> Schema:
        """A choice takes the level's own keys, by reference."""
        name = self._mode.name
        patch = {key: _reference(f"{name}/properties/{key}") for key in keys if key not in NOT_IN_A_CHOICE}
        choice = _closed({"about": self._object(record_form(About)), **patch})
        return {"description": OPTIONS, **_or_null(_open(_or_null(_open(_or_null(choice)))))}

    def _of(self, form: Form) -> Schema:
        match form:
            case Number():
                return _number(form)
            case Drawn():
                ends = {"type": "array", "items": _number(form.number), "minItems": 2, "maxItems": 2}
                between = _closed(
                    {"between": {"description": "Drawn afresh at each spawn: [low, high].", **ends}}
                )
                return {"anyOf": [_number(form.number), between | {"required": ["between"]}]}
            case Flag():
                return {"type": "boolean"}
            case Text():
                return self._text(form)
            case Choice():
                return {"type": "null"} if form.choices == (None,) else {"enum": list(form.choices)}
            case ListForm():
                lengths = _given(minItems=form.min_length or None, maxItems=form.max_length)
                return {"type": "array", "items": self._item(form.item), **lengths}
            case TupleForm():
                items = [self._of(item) for item in form.items]
                return {"type": "array", "items": items, "minItems": len(items), "maxItems": len(items)}
            case MapForm():
                return _open(_or_null(self._of(form.item)))
            case UnionForm():
                return {"anyOf": [self._of(each) for each in form.forms]}
            case NormalizedForm():
                return self._of(form.form)
            case DataSetForm():
                return self._data_set(form)
            case PrefabTable():
                extends = {"description": PREFAB_EXTENDS, **_or_null(self._text(Text(refers="prefab")))}
                return _open(_or_null(_closed({"extends": extends, **self._components()})))
            case Record():
                return self._record(form)
        raise TypeError(f"{form} has no schema.")

    def _text(self, form: Text) -> Schema:
        if form.refers == "prefab":
            return self._define(f"{self._mode.name}.prefab", _suggested(built_in_prefabs(self._mode)))
        if form.refers and form.refers not in OWN_NAMES:
            return _reference(form.refers)
        lengths = _given(minLength=form.min_length or None, maxLength=form.max_length, pattern=form.pattern)
        return {"type": "string", **lengths}

    def _item(self, form: Form) -> Schema:
        """Only a list's item must have its required keys: any other object may inherit them."""
        if isinstance(form, Record) and form.kind not in self._names:
            self._listed.add(form)
        required = (
            [name for name, key in form.keys.items() if key.required] if isinstance(form, Record) else []
        )
        return {"allOf": [self._of(form)], "required": required} if required else self._of(form)

    def _data_set(self, form: DataSetForm) -> Schema:
        name = _suggested(form.shelf.names())
        extends = {
            "description": f"The {form.data_set.noun} that this one changes: a name or a path.",
            **name,
        }
        arms = form.form.forms if isinstance(form.form, UnionForm) else (form.form,)
        written = [self._object(arm) if isinstance(arm, Record) else self._of(arm) for arm in arms]
        for schema in written:
            if schema.get("type") == "object":
                schema.setdefault("properties", {})["extends"] = extends
        return {"anyOf": [name, *written]}

    def _record(self, form: Record) -> Schema:
        if form.kind not in self._names:
            name = f"{self._mode.name}.{form.kind.__name__}"
            self._names[form.kind] = name + "_" * sum(
                each.rstrip("_") == name for each in self._names.values()
            )
            self._define(self._names[form.kind], self._object(form))
        return _reference(self._names[form.kind])

    def _object(self, form: Record) -> Schema:
        # Whatever is in a list replaces, so its keys inherit nothing for a `null` to remove.
        inherits = form not in self._listed
        properties = {
            name: self._key(key, inherits and name not in ("mode", "format"))
            for name, key in form.keys.items()
        }
        if isinstance(form, EntityRecord):
            properties = self._components() | properties
        return _given(description=summary(form.kind) or None) | _closed(properties)

    def _key(self, key: Key, removable: bool) -> Schema:
        schema = self._of(key.form)
        if removable and not key.form.takes(None):
            schema = _or_null(schema)
        # In draft 7 a reference hides whatever stands beside it.
        schema = {"allOf": [schema]} if "$ref" in schema else schema
        return _given(description=key.description or None, default=default_of(key)) | schema

    def _components(self) -> Schema:
        return {str(declaration(kind).key): self._component(kind) for kind in self._mode.level.components}

    def _component(self, kind: type) -> Schema:
        record = record_form(kind)
        short = [record.keys[name].form for name in declaration(kind).short]
        arms = [self._of(short[0] if len(short) == 1 else TupleForm(tuple(short)))] if short else []
        schema = {"description": summary(kind), "anyOf": [*arms, self._object(record), {"type": "null"}]}
        # A mod's is its own, and one that names prefabs suggests its mode's. The others are shared.
        name = stored_name(kind).replace(":", ".")
        is_own = name != kind.__name__ or f"/{self._mode.name}." in json.dumps(schema)
        owner = self._mode.name if is_own else "shared"
        return self._define(f"{owner}.component.{name}", schema)

    def _define(self, name: str, schema: Schema) -> Schema:
        self._definitions[name] = schema
        return _reference(name)


def _number(form: Number) -> Schema:
    return {"type": "integer" if form.whole else "number"} | _given(
        minimum=form.ge,
        exclusiveMinimum=form.gt,
        maximum=form.le,
        exclusiveMaximum=form.lt,
        multipleOf=form.multiple_of,
    )


def _closed(properties: Schema) -> Schema:
    return _open(False) | {"properties": properties}


def _open(others: Schema | bool) -> Schema:
    return {
        "type": "object",
        "patternProperties": {"^//": _reference("note")},
        "additionalProperties": others,
    }


def _or_null(schema: Schema) -> Schema:
    if isinstance(schema.get("type"), str):
        return schema | {"type": [schema["type"], "null"]}
    return {"anyOf": [*(schema["anyOf"] if schema.keys() == {"anyOf"} else [schema]), {"type": "null"}]}


def _suggested(names: Iterable[str]) -> Schema:
    """Any text, for which an editor offers these."""
    return {"type": "string", "examples": list(names)}


def _reference(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _given(**keywords: Any) -> Schema:
    return {name: value for name, value in keywords.items() if value is not None}
