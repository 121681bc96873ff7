"""Tiled's properties, as a level writes them."""

import json
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from components.core.prefab import Recipe
from components.declare import declaration
from game.level.forms import record_form
from game.level.paths import relative
from game.modes.zomzom.tiled.reading import ObjectId

# Whose `speed` is meant when a prefab has several, as most enemies do.
_GAITS = ("walks", "chase", "roam")


def as_json(value: Any, folder: Path, object_names: Mapping[int, str]) -> Any:
    """A property's value. Tiled's default type is text, so a text that reads as JSON is taken as that."""
    match value:
        case Path():
            return relative(value.resolve(), folder.resolve())
        case ObjectId():
            return object_names.get(value.id) or value.id
        case dict():
            return {_key(name): as_json(each, folder, object_names) for name, each in value.items()}
        case list():
            return [as_json(each, folder, object_names) for each in value]
        case str():
            try:
                return json.loads(value, parse_constant=str)
            except (ValueError, RecursionError):
                return value
    return value


def nested(
    properties: Mapping[str, Any], own_keys: Collection[str] = (), recipe: Recipe | None = None
) -> dict[str, Any]:
    """The keys that some properties stand for: `chase.speed` is `speed` in `chase`."""
    data: dict[str, Any] = {}
    for name, value in properties.items():
        data = _put(data, _key_path(name, own_keys, recipe), value)
    return data


def _key(name: str) -> str:
    return name.strip().lower().replace(" ", "_")


def _key_path(name: str, own_keys: Collection[str], recipe: Recipe | None) -> tuple[str, ...]:
    """A bare key is that of the one component that has it, and `speed` of the one that moves the prefab."""
    path = tuple(_key(name).split("."))
    kinds = {str(declaration(kind).key): kind for kind in (recipe.parts if recipe else ())}
    if len(path) > 1 or path[0] in own_keys or path[0] in kinds:
        return path
    owners = [key for key, kind in kinds.items() if path[0] in record_form(kind).keys]
    if path == ("speed",):
        owners = [key for key in _GAITS if key in owners][:1] or owners
    return (owners[0], path[0]) if len(owners) == 1 else path


def _put(data: dict[str, Any], path: tuple[str, ...], value: Any) -> dict[str, Any]:
    inner = data.get(path[0])
    inner = inner if isinstance(inner, dict) else {}
    if len(path) > 1:
        value = _put(inner, path[1:], value)
    return data | {path[0]: inner | value if isinstance(value, dict) else value}
