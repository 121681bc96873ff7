"""A map's layers, taken out of their groups, and the tiles in them."""

import base64
import gzip
import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any

import zstandard

from game.level import MAX_GRID, grid_too_large
from game.level.wording import shown
from game.modes.zomzom.tiled.reading import ID_BITS
from game.modes.zomzom.tiled.schema import Chunk, Layer, Map, Object, Tile, Tileset

# Empty cells count too: a few bytes can unpack to millions of them.
MAX_CELLS = 8 * MAX_GRID**2


@dataclass(frozen=True, slots=True, eq=False)
class PlacedLayer:
    """A layer with what it takes from the groups that it is in."""

    layer: Layer
    # Its own first, then those of its groups.
    names: tuple[str, ...] = ()
    properties: dict[str, Any] = field(default_factory=dict)
    x: float = 0
    y: float = 0
    visible: bool = True
    opacity: float = 1
    tints: tuple[str, ...] = ()
    has_parallax: bool = False
    has_blend_mode: bool = False
    # The column, row and gid of each tile, before the offset.
    tiles: list[tuple[int, int, int]] = field(default_factory=list)

    def __str__(self) -> str:
        return f"the layer {shown(self.layer.name)}"


@dataclass(frozen=True, slots=True, eq=False)
class UsedTile:
    """What a gid stands for."""

    tileset: Tileset
    id: int
    # What the tileset says of it, which for most is nothing.
    tile: Tile
    # The diagonal flip is applied first.
    flip_diagonal: bool
    flip_x: bool
    flip_y: bool

    @property
    def size(self) -> tuple[int, int]:
        tile, tileset = self.tile, self.tileset
        return (
            tile.width or tile.imagewidth or tileset.tilewidth,
            tile.height or tile.imageheight or tileset.tileheight,
        )

    @property
    def kind(self) -> str:
        return self.tile.type or self.tile.class_

    @property
    def shapes(self) -> tuple[Object, ...]:
        """Its collision shapes. A point is only a marker."""
        shapes = self.tile.objectgroup.objects if self.tile.objectgroup else ()
        return tuple(each for each in shapes if (each.width and each.height) or each.polygon or each.polyline)


def used_tile(gid: int, tiled_map: Map) -> UsedTile:
    earlier = (each for each in tiled_map.tilesets if each.firstgid <= gid & ID_BITS)
    tileset = max(earlier, key=lambda each: each.firstgid, default=Tileset())
    number = (gid & ID_BITS) - tileset.firstgid
    flips = (bool(gid >> bit & 1) for bit in (29, 31, 30))
    return UsedTile(tileset, number, tileset.tiles.get(number, Tile()), *flips)


def placed_layers(tiled_map: Map) -> list[PlacedLayer]:
    """Bottom first. Raises `ValueError` for tiles that cannot be unpacked."""
    layers = list(_flattened(tiled_map.layers, PlacedLayer(Layer())))
    chunks = [(placed, chunk) for placed in layers for chunk in _chunks(placed.layer, tiled_map)]
    if (cells := sum(chunk.width * chunk.height for _, chunk in chunks)) > MAX_CELLS:
        raise ValueError(f"The layers of this map have {cells:,} cells, and the limit is {MAX_CELLS:,}.")
    for placed, chunk in chunks:
        if max(chunk.width, chunk.height) > MAX_GRID:
            raise ValueError(grid_too_large(chunk.width, chunk.height))
        placed.tiles.extend(
            (chunk.x + index % chunk.width, chunk.y + index // chunk.width, gid)
            for index, gid in enumerate(_gids(chunk, placed))
            if gid & ID_BITS
        )
    return layers


def _flattened(layers: tuple[Layer, ...], group: PlacedLayer) -> Iterator[PlacedLayer]:
    for layer in layers:
        placed = PlacedLayer(
            layer,
            names=(layer.name, layer.class_, *group.names),
            properties=group.properties | layer.properties,
            x=group.x + layer.offsetx,
            y=group.y + layer.offsety,
            visible=group.visible and layer.visible,
            opacity=group.opacity * layer.opacity,
            tints=(*group.tints, layer.tintcolor) if layer.tintcolor else group.tints,
            has_parallax=group.has_parallax or (layer.parallaxx, layer.parallaxy) != (1, 1),
            has_blend_mode=group.has_blend_mode or layer.mode != "normal",
        )
        yield from _flattened(layer.layers, placed) if layer.type == "group" else [placed]


def _chunks(layer: Layer, tiled_map: Map) -> tuple[Chunk, ...]:
    if not (layer.data.strip() if isinstance(layer.data, str) else layer.data):
        return layer.chunks
    return (Chunk(0, 0, layer.width or tiled_map.width, layer.height or tiled_map.height, layer.data),)


def _gids(chunk: Chunk, placed: PlacedLayer) -> list[int]:
    count, layer = chunk.width * chunk.height, placed.layer
    problem = f"The tiles of {placed} cannot be read"
    try:
        if isinstance(chunk.data, list):
            gids = chunk.data
        elif layer.encoding == "base64":
            packed = _unpacked(base64.b64decode(chunk.data), layer.compression, 4 * count + 4)
            gids = [gid for (gid,) in struct.iter_unpack("<I", packed)]
        else:
            gids = [int(gid) % 2**32 for gid in chunk.data.replace(",", " ").split()]
    except (ValueError, OSError, EOFError, struct.error, zlib.error, zstandard.ZstdError):
        form = f"{layer.encoding} {layer.compression}".strip()
        raise ValueError(f"{problem} as {shown(form)}. Save the map again from Tiled.") from None
    if len(gids) != count:
        amount = "many" if len(gids) > count else "few"
        raise ValueError(f"{problem}: there are too {amount} for {chunk.width} by {chunk.height} cells.")
    return gids


def _unpacked(packed: bytes, compression: str, most: int) -> bytes:
    match compression:
        case "":
            return packed
        case "zlib":
            return zlib.decompressobj().decompress(packed, most)
        case "gzip":
            return gzip.GzipFile(fileobj=BytesIO(packed)).read(most)
        case "zstd":
            return zstandard.ZstdDecompressor().stream_reader(packed).read(most)
    raise ValueError(compression)
