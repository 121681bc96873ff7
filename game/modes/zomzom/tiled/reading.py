"""Opening a Tiled map of any version, with its tilesets and templates, as one `schema.Map`."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import msgspec

from game.level import MAX_GRID, Fault, LevelError, grid_too_large
from game.level.encoding import decode
from game.level.limits import MAX_FILE_BYTES, MAX_FILE_MEGABYTES
from game.level.paths import display_name
from game.modes.zomzom.tiled import tmx
from game.modes.zomzom.tiled.schema import Map

Data = dict[str, Any]

# The top four bits of a gid say how the tile is flipped.
ID_BITS = 0x0FFFFFFF
# Far more than a tileset holds, so the gids of templates' tilesets never meet those of the map's own.
_GID_GAP = 2**20


@dataclass(frozen=True, slots=True)
class ObjectId:
    """The value of a property that points at an object."""

    id: int


def refusal(path: Path, message: str, line: int = 1, column: int = 1) -> LevelError:
    return LevelError([Fault(str(path), message, line, column)])


def _damaged(path: Path, cause: object) -> LevelError:
    return refusal(path, f"This map cannot be read: {str(cause).rstrip('.')}. Save it again from Tiled.")


def read_map(path: Path) -> Map:
    """Raises `LevelError` for a file that is no map, or one that cannot be an arena."""
    try:
        data = _read(path)
        if "orientation" not in data:
            what = "a tileset" if "tilewidth" in data else "not a Tiled map"
            raise refusal(path, f"This is {what}. Import a map that Tiled saved as .tmx, .tmj or .json.")
        if (orientation := data["orientation"]) != "orthogonal":
            raise refusal(path, f"This map is {orientation}. Only an orthogonal map can be an arena.")
        tiled_map = msgspec.convert(_Linker(path.parent).linked(data), Map, strict=False)
    except LevelError:
        raise
    except OSError as error:
        needed = display_name(Path(error.filename or path))
        raise refusal(path, f"This map needs {needed}, which cannot be read: {error.strerror}.") from None
    except KeyError as error:
        raise _damaged(path, f"{error} is missing") from None
    except msgspec.ValidationError as error:
        raise _damaged(path, error) from None
    except (ValueError, TypeError, AttributeError, ArithmeticError, RecursionError):
        raise _damaged(path, "a part of it, or of a tileset or template, has the wrong form") from None
    if not tiled_map.infinite and max(tiled_map.width, tiled_map.height) > MAX_GRID:
        raise refusal(path, grid_too_large(tiled_map.width, tiled_map.height))
    return tiled_map


def _read(path: Path) -> Data:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise refusal(path, f"This file is too large. The file size limit is {MAX_FILE_MEGABYTES} MB.")
    try:
        text = decode(path.read_bytes()).lstrip()
        if not text:
            raise refusal(path, "The file is empty.")
        if text.startswith("<"):
            return tmx.as_json(ElementTree.fromstring(text))
        return dict(json.loads(text)) if text.startswith("{") else {}
    except UnicodeDecodeError:
        return {}
    except json.JSONDecodeError as error:
        raise refusal(path, f"This JSON is damaged: {error.msg}.", error.lineno, error.colno) from None
    except ElementTree.ParseError as error:
        line, column = error.position
        cause = error.msg.partition(":")[0]
        raise refusal(path, f"This XML is damaged: {cause}.", line, column + 1) from None


class _Linker:
    """Puts tilesets and templates in place of the references to them."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.absolute()
        self._tilesets: list[Data] = []
        self._first_gids: dict[Path, int] = {}
        self._templates: dict[Path, Data] = {}

    def linked(self, data: Data) -> Data:
        for entry in data.get("tilesets") or ():
            self._add_tileset(entry, self._folder, int(entry.get("firstgid", 1)))
        return self._layer(data) | {"tilesets": self._tilesets}

    def _add_tileset(self, data: Data, folder: Path, first_gid: int) -> None:
        if data.get("source", "").startswith(":/"):
            # Built into Tiled, as its Automapping tiles are, so there is no file.
            data = {"name": data["source"]}
        elif "source" in data:
            path = _path(folder, data["source"])
            data, folder = _read(path), path.parent
            if "tilewidth" not in data and "tiles" not in data:
                raise refusal(path, "The map uses this file as a tileset, and it is not one.")
            self._first_gids[path] = first_gid
        # Before Tiled 1.2, JSON had tiles by id, and their properties apart.
        listed = data.get("tiles") or {}
        tiles = listed if isinstance(listed, dict) else {tile["id"]: tile for tile in listed}
        for key, properties in data.get("tileproperties", {}).items():
            types = data.get("tilepropertytypes", {}).get(key, {})
            tiles[key] = tiles.get(key, {}) | {"properties": properties, "propertytypes": types}
        for tile in tiles.values():
            if shapes := tile.get("objectgroup"):
                tile["objectgroup"] = self._layer(shapes)
        tiles = {int(key): _element(tile, folder) for key, tile in tiles.items()}
        self._tilesets.append(_element(data, folder) | {"firstgid": first_gid, "tiles": tiles})

    def _layer(self, data: Data) -> Data:
        return _element(data, self._folder) | {
            "layers": [self._layer(each) for each in data.get("layers") or ()],
            "objects": [self._object(each) for each in data.get("objects") or ()],
        }

    def _object(self, data: Data) -> Data:
        own = _element(data, self._folder)
        if "class" in own:
            own["type"] = own.pop("class") or own.get("type", "")
        if not data.get("template"):
            return own
        base = self._template(_path(self._folder, data["template"]))
        merged = base | own | {"properties": _merged(base["properties"], own["properties"])}
        return merged | {"type": own.get("type") or base.get("type") or base.get("class", "")}

    def _template(self, path: Path) -> Data:
        if path not in self._templates:
            data = _read(path)
            if "object" not in data:
                raise refusal(path, "The map uses this file as a template, and it is not one.")
            thing = self._templates[path] = _element(data["object"], path.parent)
            if entry := data.get("tileset"):
                source = _path(path.parent, entry["source"])
                if source not in self._first_gids:
                    last = max((each["firstgid"] for each in self._tilesets), default=0)
                    self._add_tileset(entry, path.parent, last + _GID_GAP)
                if gid := int(thing.get("gid", 0)):
                    thing["gid"] = gid + self._first_gids[source] - int(entry.get("firstgid", 1))
        return self._templates[path]


def _merged(base: Data, own: Data) -> Data:
    """An instance may override some members of a class-typed property, and keep the rest."""
    both = (key for key in own if isinstance(own[key], dict) and isinstance(base.get(key), dict))
    return base | own | {key: _merged(base[key], own[key]) for key in both}


def _path(folder: Path, written: str) -> Path:
    return Path(os.path.normpath(folder / written.replace("\\", "/")))


def _element(data: Data, folder: Path) -> Data:
    """With its properties by name, and its paths no longer relative to the file that held them."""
    listed = data.get("properties") or []
    if isinstance(listed, dict):  # JSON before Tiled 1.2.
        types = data.get("propertytypes") or {}
        listed = [{"name": name, "type": types.get(name), "value": value} for name, value in listed.items()]
    given = {key: value for key, value in data.items() if value is not None}
    image = {"image": str(_path(folder, data["image"]))} if data.get("image") else {}
    return given | image | {"properties": _properties(listed, folder)}


def _properties(listed: list[Data], folder: Path) -> Data:
    values = {each["name"]: _value(each, folder) for each in listed}
    return {name: value for name, value in values.items() if value is not None}


def _value(entry: Data, folder: Path) -> Any:
    """None for a colour, file or object that is not set."""
    match entry.get("type"), entry.get("value"):
        case "color" | "file" | "object", "" | "0" | 0 | None:
            return None
        case "color", str(colour):
            return "#" + colour[-6:]
        case "file", str(written):
            return _path(folder, written)
        case "object", int(target) | str(target):
            return ObjectId(int(target))
        case "class", list(members):
            return _properties(members, folder)
        case "class", dict(members):
            # JSON does not give the members' types.
            listed = [{"name": name, "type": _type_of(each), "value": each} for name, each in members.items()]
            return _properties(listed, folder)
        case "list", list(items):
            return [_value(each, folder) for each in items]
        case _, value:
            return value


def _type_of(member: Any) -> str:
    if isinstance(member, dict):
        return "class"
    return "color" if re.fullmatch("(#[0-9a-fA-F]{8})?", str(member)) else "string"
