"""Opening a Tiled map, and walking its layers."""

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import pytiled_parser as tiled

from game.level import MAX_GRID, Fault, LevelError, grid_too_large
from game.level.limits import MAX_FILE_BYTES, MAX_FILE_MEGABYTES
from game.level.source import FileSource

# The top four bits of a tile's id say how it is flipped.
_ID_BITS = 0x0FFFFFFF


@dataclass(frozen=True, slots=True)
class PlacedLayer:
    """A layer with what it takes from the groups that it is in."""

    layer: tiled.Layer
    names: tuple[str, ...]
    properties: Mapping[str, Any]
    x: float
    y: float
    visible: bool


def refusal(path: Path, message: str, line: int = 1, column: int = 1) -> LevelError:
    return LevelError([Fault(str(path), message, line, column)])


def read_map(path: Path) -> tiled.TiledMap:
    """Raises `LevelError` for a file that is no map, or one that cannot be an arena."""
    header = _header(path)
    if "orientation" not in header:
        what = "a tileset" if "tilewidth" in header else "not a Tiled map"
        raise refusal(path, f"This is {what}. Import a map that Tiled saved as .tmx, .tmj or .json.")
    if header["orientation"] != "orthogonal":
        raise refusal(path, f"This map is {header['orientation']}. Only an orthogonal map can be an arena.")
    try:
        if max(size := (int(header["width"]), int(header["height"]))) > MAX_GRID:
            raise refusal(path, grid_too_large(*size))
        # The parser prints a stray word when a template brings its own tileset.
        with redirect_stdout(io.StringIO()):
            tiled_map = tiled.parse_map(path, encoding="utf-8-sig")
    except LevelError:
        raise
    except OSError as error:
        raise refusal(
            path, f"This map needs {error.filename}, which cannot be read: {error.strerror}."
        ) from None
    except Exception as error:  # The parser has no error type of its own for a damaged map.
        raise refusal(path, _damage(error)) from None
    if not all(isinstance(side, int | float) and 1 <= side <= 1e6 for side in tiled_map.tile_size):
        raise refusal(path, "The tiles of this map have no size.")
    return tiled_map


def _header(path: Path) -> Mapping[str, Any]:
    """The map's own attributes, read before its layers are unpacked."""
    if path.stat().st_size > MAX_FILE_BYTES:
        raise refusal(path, f"This file is too large. The file size limit is {MAX_FILE_MEGABYTES} MB.")
    content = path.read_bytes().lstrip(b"\xef\xbb\xbf \r\n")
    if not content:
        raise refusal(path, "The file is empty.")
    if not content.startswith(b"<"):
        data = FileSource(path, str(path)).data if content.startswith(b"{") else None
        return data if isinstance(data, dict) else {}
    try:
        return ElementTree.fromstring(content).attrib
    except ElementTree.ParseError as error:
        line, column = error.position
        raise refusal(
            path, f"This XML is damaged: {error.msg.partition(':')[0]}.", line, column + 1
        ) from None


def _damage(error: Exception) -> str:
    if "zstd" in str(error):
        return "The layers are packed with Zstandard. In Tiled's map properties, choose CSV or zlib."
    cause = f"{error} is missing" if isinstance(error, KeyError) else str(error).rstrip(".")
    return f"This map, or a tileset or template of it, cannot be read: {cause}. Save it again from Tiled."


def placed_layers(layers: Sequence[tiled.Layer], group: PlacedLayer | None = None) -> Iterator[PlacedLayer]:
    for layer in layers:
        placed = PlacedLayer(
            layer,
            names=(layer.name, layer.class_ or "", *(group.names if group else ())),
            properties={**(group.properties if group else {}), **(layer.properties or {})},
            x=layer.offset.x + (group.x if group else 0),
            y=layer.offset.y + (group.y if group else 0),
            visible=layer.visible and (group is None or group.visible),
        )
        if isinstance(layer, tiled.LayerGroup):
            yield from placed_layers(layer.layers or (), placed)
        else:
            yield placed


def placed_tiles(placed: PlacedLayer, tiled_map: tiled.TiledMap) -> Iterator[tuple[int, int, int]]:
    """The column, row and id of each tile in a tile layer."""
    layer = placed.layer
    if not isinstance(layer, tiled.TileLayer):
        return
    left, top = round(placed.x / tiled_map.tile_size.width), round(placed.y / tiled_map.tile_size.height)
    chunks = [
        (int(chunk.coordinates.x), int(chunk.coordinates.y), chunk.data) for chunk in layer.chunks or ()
    ]
    for x, y, rows in chunks or [(0, 0, layer.data or [])]:
        for row, ids in enumerate(rows, top + y):
            yield from ((column, row, gid & _ID_BITS) for column, gid in enumerate(ids, left + x) if gid)


def tileset_of(gid: int, tiled_map: tiled.TiledMap) -> tiled.Tileset | None:
    firsts = [first for first in tiled_map.tilesets if first <= gid & _ID_BITS]
    return tiled_map.tilesets[max(firsts)] if firsts else None


def tile_of(gid: int, tiled_map: tiled.TiledMap) -> tiled.Tile:
    """What the tileset says of a tile, which for most is nothing."""
    tileset = tileset_of(gid, tiled_map)
    described = tileset and (tileset.tiles or {}).get((gid & _ID_BITS) - tileset.firstgid)
    return described or tiled.Tile(id=0)
