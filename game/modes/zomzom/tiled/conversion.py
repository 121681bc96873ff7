"""From a Tiled map to the data of a ZomZom level."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import pytiled_parser as tiled
from pytiled_parser import tiled_object

from game.level import MAX_GRID, grid_too_large
from game.level.wording import counted, did_you_mean, same_name, shown
from game.mode import Imported
from game.modes.zomzom.tiled.draft import PLAYER, WALL, Draft
from game.modes.zomzom.tiled.objects import as_json, bounds
from game.modes.zomzom.tiled.reading import (
    PlacedLayer,
    placed_layers,
    placed_tiles,
    read_map,
    refusal,
    tile_of,
)
from game.modes.zomzom.tiled.walls import HOW_TO_MARK, SOLID_PROPERTIES, layer_is_solid, says_solid

# Properties that say what a thing is, in place of its class.
_NAMING = ("prefab", "type")


def convert(
    path: Path, folder: Path, solid_layers: Sequence[str] = (), cell_size: float | None = None
) -> Imported:
    """Raises `LevelError` for a map that cannot become a level.

    Args:
        folder: Where the level will be saved.
        solid_layers: The layers that are walls, if the map itself does not say.
        cell_size: The side of a tile in the level. By default it is as wide as in the map.
    """
    return _Conversion(path, folder, solid_layers, cell_size).run()


class _Conversion:
    def __init__(
        self, path: Path, folder: Path, solid_layers: Sequence[str], cell_size: float | None
    ) -> None:
        self._path, self._folder, self._chosen = path, folder, solid_layers
        self._map = read_map(path)
        self._layers = list(placed_layers(self._map.layers))
        self._tiles = [(layer, list(placed_tiles(layer, self._map))) for layer in self._layers]
        self._tile = cache(lambda gid: tile_of(gid, self._map))
        self._cell_size = cell_size or self._map.tile_size.width
        self._left, self._top, self._columns, self._rows = self._extent()
        self._draft = Draft(path, folder, self._columns, self._rows, self._cell_size)

    def run(self) -> Imported:
        names = [name for layer in self._layers for name in layer.names if name]
        for name in self._chosen:
            if same_name(name, names) is None:
                raise refusal(self._path, f"This map has no layer {shown(name)}. {did_you_mean(name, names)}")
        if self._map.tile_size.width != self._map.tile_size.height:
            self._draft.note("The tiles are not square, so the map was stretched to make them so.")
        self._draft.set_level(self._written(self._map.properties))
        solid = self._solid_ids()
        for (layer, tiles), ids in zip(self._tiles, solid, strict=True):
            if isinstance(layer.layer, tiled.ObjectLayer):
                for thing in layer.layer.tiled_objects:
                    self._add_object(thing, layer)
            elif isinstance(layer.layer, tiled.ImageLayer):
                self._draft.note(f"Left out the image layer {shown(layer.layer.name)}.")
            else:
                self._add_tiles(layer, tiles, ids)
        if not self._draft.has_walls:
            self._draft.note(f"Nothing in this map is marked as solid, so it has no walls. {HOW_TO_MARK}")
        return Imported(*self._draft.finished())

    def _extent(self) -> tuple[int, int, int, int]:
        """The first column and row, and how many there are. An infinite map is cut to what it holds."""
        if not self._map.infinite:
            return 0, 0, int(self._map.map_size.width), int(self._map.map_size.height)
        cells = [(column, row) for _, tiles in self._tiles for column, row, _ in tiles]
        for placed in self._layers:
            for thing in getattr(placed.layer, "tiled_objects", ()):
                x, y, _, _ = bounds(thing, self._map)
                width, height = self._map.tile_size
                cells.append((math.floor((x + placed.x) / width), math.floor((y + placed.y) / height)))
        if not cells:
            raise refusal(self._path, "This infinite map is empty, so it has no size.")
        columns, rows = zip(*cells, strict=True)
        size = max(columns) - min(columns) + 1, max(rows) - min(rows) + 1
        if max(size) > MAX_GRID:
            raise refusal(self._path, grid_too_large(*size))
        return min(columns), min(rows), *size

    def _solid_ids(self) -> list[set[int]]:
        """For each layer, the tiles that are walls in it."""
        said = [
            {gid: self._says_solid(layer, gid) for gid in {gid for _, _, gid in tiles}}
            for layer, tiles in self._tiles
        ]
        marked = [{gid for gid, solid in each.items() if solid} for each in said]
        if any(marked):
            return marked
        unsaid = [
            {gid for gid, solid in each.items() if solid is None and not self._prefab_of_tile(gid)}
            for each in said
        ]
        shaped = [{gid for gid in ids if self._tile(gid).objects} for ids in unsaid]
        if any(shaped):
            self._draft.note("The tiles that have collision shapes were taken as walls.")
            return shaped
        drawn = [(layer, tiles) for layer, tiles in self._tiles if tiles]
        if len(drawn) == 1 and len(drawn[0][1]) < self._columns * self._rows and any(unsaid):
            self._draft.note(f"The only tile layer, {shown(drawn[0][0].layer.name)}, was taken as walls.")
            return unsaid
        return marked

    def _says_solid(self, layer: PlacedLayer, gid: int) -> bool | None:
        tile = self._tile(gid)
        own = None if self._chosen else says_solid([tile.class_], tile.properties)
        return layer_is_solid(layer, self._chosen) if own is None else own

    def _prefab_of_tile(self, gid: int) -> str | None:
        tile = self._tile(gid)
        return self._draft.prefab_named([*_naming(tile.properties), tile.class_])

    def _add_tiles(self, layer: PlacedLayer, tiles: list[tuple[int, int, int]], solid: set[int]) -> None:
        prefabs = {gid: self._prefab_of_tile(gid) for gid in {gid for _, _, gid in tiles}}
        left_out: Counter[str] = Counter()
        for column, row, gid in tiles:
            column, row = column - self._left, row - self._top
            if not (0 <= column < self._columns and 0 <= row < self._rows):
                left_out["outside the map"] += 1
            elif (prefab := prefabs[gid]) and prefab != WALL and layer.visible:
                centre = [(column + 0.5) * self._cell_size, (row + 0.5) * self._cell_size]
                self._draft.add(prefab, {"position": centre}, self._written(self._tile(gid).properties))
            elif gid in solid:
                self._draft.add_wall(column, row)
            else:
                left_out["not solid"] += 1
        for why, count in left_out.items():
            self._draft.note(
                f"Left out {counted(count, 'tile')} of the layer {shown(layer.layer.name)}: {why}."
            )

    def _add_object(self, thing: tiled_object.TiledObject, layer: PlacedLayer) -> None:
        tile = self._tile(thing.gid) if isinstance(thing, tiled_object.Tile) else tiled.Tile(id=0)
        properties = {**(tile.properties or {}), **thing.properties}
        names = [*_naming(properties), thing.class_, tile.class_, thing.name]
        prefab = self._draft.prefab_named([*names, *layer.names])
        own = says_solid(names, properties)
        where = f"in the layer {shown(layer.layer.name)}"
        if prefab in (None, WALL) and (layer_is_solid(layer, self._chosen) if own is None else own):
            self._add_solid(thing, layer, self._written(properties), where)
        elif prefab in (None, WALL):
            self._draft.leave_out_unknown(next(filter(None, names), ""), where)
        elif not (thing.visible and layer.visible):
            self._draft.note(f"Left out a hidden {shown(prefab)} {where}.")
        else:
            x, y, width, height = self._box(thing, layer)
            written = self._written(properties)
            scattered = width and height and prefab != PLAYER and "count" in map(str.lower, written)
            area = {"area": [x - width / 2, y - height / 2, width, height]}
            self._draft.add(str(prefab), area if scattered else {"position": [x, y]}, written)

    def _add_solid(
        self, thing: tiled_object.TiledObject, layer: PlacedLayer, written: dict[str, Any], where: str
    ) -> None:
        x, y, width, height = self._box(thing, layer)
        if (
            isinstance(thing, tiled_object.Polygon | tiled_object.Polyline | tiled_object.Text)
            or thing.rotation % 90
        ):
            self._draft.note(f"Left out a wall {where} that is not an upright box.")
            return
        if isinstance(thing, tiled_object.Ellipse):
            self._draft.note(f"Made a box of a round wall {where}.")
        shape = {"width": width or self._cell_size, "height": height or self._cell_size}
        self._draft.add(WALL, {"position": [x, y], "shape": shape}, written)

    def _box(self, thing: tiled_object.TiledObject, layer: PlacedLayer) -> tuple[float, float, float, float]:
        """An object's centre and size in the level."""
        x, y, width, height = bounds(thing, self._map)
        across, down = (self._cell_size / side for side in self._map.tile_size)
        x, y = (
            (x + layer.x) * across - self._left * self._cell_size,
            (y + layer.y) * down - self._top * self._cell_size,
        )
        return x, y, width * across, height * down

    def _written(self, properties: Mapping[str, Any] | None) -> dict[str, Any]:
        return {
            name: as_json(value, self._path.parent, self._folder)
            for name, value in (properties or {}).items()
            if name.lower() not in (*_NAMING, *SOLID_PROPERTIES)
        }


def _naming(properties: Mapping[str, Any] | None) -> list[str]:
    return [str(value) for name, value in (properties or {}).items() if name.lower() in _NAMING]
