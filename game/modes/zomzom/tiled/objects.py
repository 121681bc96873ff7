"""A Tiled object's place and properties, as a level writes them."""

import json
import math
from collections.abc import Collection
from pathlib import Path
from typing import Any

import pytiled_parser as tiled
from pytiled_parser import tiled_object

from components.core.prefab import Recipe
from components.declare import declaration
from game.level.forms import record_form
from game.level.paths import relative
from game.modes.zomzom.tiled.reading import tileset_of


def bounds(thing: tiled_object.TiledObject, tiled_map: tiled.TiledMap) -> tuple[float, float, float, float]:
    """The centre, width and height of the upright box around an object."""
    width, height = thing.size
    corners = [(0.0, 0.0), (width, 0.0), (0.0, height), (width, height)]
    if isinstance(thing, tiled_object.Polygon | tiled_object.Polyline) and thing.points:
        corners = [(point.x, point.y) for point in thing.points]
    elif isinstance(thing, tiled_object.Tile):
        left, top = _anchor(thing, tiled_map)
        corners = [(x - left * width, y - top * height) for x, y in corners]
    # Tiled turns an object clockwise about its origin.
    sin, cos = math.sin(math.radians(thing.rotation)), math.cos(math.radians(thing.rotation))
    xs = [thing.coordinates.x + x * cos - y * sin for x, y in corners]
    ys = [thing.coordinates.y + x * sin + y * cos for x, y in corners]
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, max(xs) - min(xs), max(ys) - min(ys)


def _anchor(thing: tiled_object.Tile, tiled_map: tiled.TiledMap) -> tuple[float, float]:
    """Where in a tile object its origin lies, as fractions of its size."""
    tileset = tileset_of(thing.gid, tiled_map)
    name = tileset.alignment if tileset and tileset.alignment not in (None, "unspecified") else "bottomleft"
    x = 0 if "left" in str(name) else 1 if "right" in str(name) else 0.5
    return x, 0 if "top" in str(name) else 1 if "bottom" in str(name) else 0.5


def as_json(value: Any, map_folder: Path, level_folder: Path) -> Any:
    """A property's value. Tiled's default type is text, so a text that reads as JSON is taken as that."""
    match value:
        case Path():
            return relative((map_folder / value).resolve(), level_folder.resolve())
        case tiled.Color():
            return f"#{value.red:02x}{value.green:02x}{value.blue:02x}"
        case str():
            try:
                return json.loads(value)
            except (ValueError, RecursionError):
                return value
    return value


def key_path(name: str, own_keys: Collection[str], recipe: Recipe | None) -> tuple[str, ...]:
    """Where a property goes. A bare `speed` is that of the prefab's one component that has a speed."""
    path = tuple(name.strip().lower().replace(" ", "_").split("."))
    kinds = {str(declaration(kind).key): kind for kind in (recipe.parts if recipe else ())}
    if len(path) > 1 or path[0] in own_keys or path[0] in kinds:
        return path
    owners = [key for key, kind in kinds.items() if path[0] in record_form(kind).keys]
    return (owners[0], path[0]) if len(owners) == 1 else path


def put(data: dict[str, Any], path: tuple[str, ...], value: Any) -> dict[str, Any]:
    """A copy of `data` with `value` at `path`."""
    if len(path) > 1:
        inner = data.get(path[0])
        value = put(inner if isinstance(inner, dict) else {}, path[1:], value)
    return data | {path[0]: value}
