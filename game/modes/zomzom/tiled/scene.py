"""A map that is being imported, with what its tile layers and its object layers both need."""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from game.arena.floor import is_floor_tile
from game.level import MAX_GRID, grid_too_large
from game.level.catalogue import built_in_ids
from game.level.wording import did_you_mean, nearest, same_name, shown
from game.mode import ImportRequest
from game.modes.zomzom.tiled.art import Painter
from game.modes.zomzom.tiled.draft import Draft
from game.modes.zomzom.tiled.geometry import Box, outline_of
from game.modes.zomzom.tiled.grid import Grid
from game.modes.zomzom.tiled.layers import PlacedLayer, placed_layers, used_tile
from game.modes.zomzom.tiled.names import NAMING_PROPERTIES, PLAYER, PrefabNames
from game.modes.zomzom.tiled.properties import as_json
from game.modes.zomzom.tiled.reading import Data, read_map, refusal
from game.modes.zomzom.tiled.schema import Object
from game.modes.zomzom.tiled.walls import SOLID_PROPERTIES


class _Start(NamedTuple):
    """A place where the player may start. The surest is used, and a visible one before a hidden one."""

    doubt: int
    hidden: bool
    label: str
    position: Sequence[float]
    properties: Data


class Scene:
    def __init__(self, request: ImportRequest) -> None:
        self._request, self.path, self.chosen = request, Path(request.source), request.solid_layers
        self.map = read_map(self.path)
        try:
            self.layers = placed_layers(self.map)
        except ValueError as error:
            raise refusal(self.path, str(error)) from None
        self.tile = cache(lambda gid: used_tile(gid, self.map))
        self._object_names = {each.id: each.name for placed in self.layers for each in placed.layer.objects}
        properties = self._level_properties()
        own = properties.pop("cell_size", None)
        size = request.cell_size or (self.map.tilewidth if own is None else self._cell_size(own))
        self.grid = Grid(*self._extent(), self.map.tilewidth, self.map.tileheight, size)
        self.draft = Draft(self.path, request.folder, self.grid, properties)
        self.note = self.draft.note
        self.names = PrefabNames(self.draft.prefabs)
        self.painter = Painter(self.map, self.grid, self.note)
        self._starts: list[_Start] = []

    def _cell_size(self, written: object) -> int:
        if isinstance(written, int | float) and 1 <= written <= 1000:
            return round(written)
        raise refusal(self.path, 'The property "cell_size" must be a number from 1 to 1000, such as 40.')

    def _level_properties(self) -> Data:
        properties = {name.lower(): value for name, value in self.map.properties.items()}
        base, folder = properties.pop("extends", None), self.path.parent
        if self._request.extends:
            base, folder = self._request.extends, Path()
        if base and not same_name(str(base), built_in_ids()):
            base = folder / str(base).replace("\\", "/")
            if not base.is_file():
                hint = did_you_mean(base.name, built_in_ids())
                raise refusal(self.path, f"There is no file or built-in level {base} to extend. {hint}")
        written = self.written(properties | ({"extends": base} if base else {}))
        return written | {key: str(properties[key]) for key in ("title", "description") if key in properties}

    def _extent(self) -> tuple[int, int, int, int]:
        """The first column and row, and how many there are. An infinite map is cut to what it holds."""
        if not self.map.infinite:
            if not (self.map.width and self.map.height):
                raise refusal(self.path, "This map has no width or no height.")
            return 0, 0, self.map.width, self.map.height
        width, height = self.map.tilewidth, self.map.tileheight
        cells = []
        for layer in self.layers:
            left, top = math.ceil(layer.x / width - 0.5), math.ceil(layer.y / height - 0.5)
            cells += [(left + column, top + row) for column, row, _ in layer.tiles]
            for box in (self.bounds(thing, layer) for thing in layer.layer.objects):
                first = math.floor(box.left / width), math.floor(box.top / height)
                last = math.ceil(box.right / width) - 1, math.ceil(box.bottom / height) - 1
                cells += [first, (max(first[0], last[0]), max(first[1], last[1]))]
        if not cells:
            raise refusal(self.path, "This infinite map is empty, so it has no size.")
        columns, rows = zip(*cells, strict=True)
        size = max(columns) - min(columns) + 1, max(rows) - min(rows) + 1
        if max(size) > MAX_GRID:
            raise refusal(self.path, grid_too_large(*size))
        return min(columns), min(rows), *size

    def is_ground(self, prefab: str | None) -> bool:
        recipe = self.draft.prefabs.get(prefab or "")
        return recipe is not None and is_floor_tile(recipe)

    def add_thing(
        self, prefab: str, box: Box, properties: Data, names: list[str], layer: PlacedLayer, hidden: bool
    ) -> None:
        box, arena, written = self.grid.in_level(box), self.grid.arena, self.written(properties)
        x, y = box.centre
        scattered = prefab != PLAYER and "count" in map(str.lower, written)
        if scattered and (area := box.within(arena)):
            self.draft.add(prefab, {"area": area.as_area()}, written)
        elif not (0 <= x <= arena.right and 0 <= y <= arena.bottom):
            self.note(f"Left out a {shown(prefab)}. It is outside the map.")
        elif prefab == PLAYER:
            label = f"{shown(next(filter(None, reversed(names)), PLAYER))} in {layer}"
            self._starts.append(
                _Start(self.names.doubt(names or layer.names), hidden, label, [x, y], written)
            )
        else:
            self.draft.add(prefab, {"position": [x, y]}, written)

    def place_player(self) -> None:
        starts = sorted(self._starts, key=lambda start: start[:2])
        for start in starts[:1]:
            self.draft.add(PLAYER, {"position": start.position}, start.properties)
            if start.hidden or start.doubt > 1:
                self.note(f"Took {'the hidden ' * start.hidden}{start.label} as the player's start.")
        for start in starts[1:]:
            self.note(f"Left out {start.label}: the player has a start already.")

    def bounds(self, thing: Object, layer: PlacedLayer) -> Box:
        outline = outline_of(thing, self.tile(thing.gid) if thing.gid else None)
        return Box.around(outline).moved(layer.x, layer.y)

    def hint(self, name: str) -> str:
        near = nearest(name, self.draft.prefabs)
        return f" Did you mean {shown(near)}?" if near else ""

    def note_unused(self, properties: Data, owner: str) -> None:
        for name in self.written(properties):
            self.note(f"Left out the property {shown(name)} of {owner}.")

    def written(self, properties: Mapping[str, Any]) -> Data:
        return {
            name: as_json(value, self._request.folder, self._object_names)
            for name, value in properties.items()
            if name.lower() not in (*NAMING_PROPERTIES, *SOLID_PROPERTIES)
        }
