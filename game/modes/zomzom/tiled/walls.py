"""Which of a map's tiles and shapes are solid. Tiled has no one way to say so."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from game.modes.zomzom.tiled.geometry import Box, frame_in_cell, shapes_in
from game.modes.zomzom.tiled.layers import PlacedLayer, UsedTile
from game.modes.zomzom.tiled.schema import Map

_WORD = "(?:wall|solid|collision|collider|collidable|collide|obstacle|platform)s?"
_SOLID_NAME = re.compile(rf"\b{_WORD}\b")
_OPEN_NAME = re.compile(rf"\b(?:no|non|not|without|ignore) ?{_WORD}\b|\b{_WORD} (?:off|free|none|disabled)\b")
# Properties that make a thing solid when they are true, and those that make it open.
_SOLID = ("solid", "collides", "collide", "collision", "collidable", "blocked", "wall")
_OPEN = ("walkable", "passable", "nocollision", "no_collision")
SOLID_PROPERTIES = (*_SOLID, *_OPEN)

HOW_TO_MARK = 'Name a layer "Walls", give a tile or a layer the property "solid", or pass --solid LAYER.'


def says_solid(names: Iterable[str], properties: Mapping[str, Any]) -> bool | None:
    """What a thing's properties, or else the first name that speaks of it, say. None if they say nothing."""
    for name, value in properties.items():
        if name.lower() in SOLID_PROPERTIES:
            return (str(value).lower() not in ("false", "0", "no")) == (name.lower() in _SOLID)
    for words in map(_words, names):
        if _OPEN_NAME.search(words):
            return False
        if _SOLID_NAME.search(words):
            return True
    return None


def is_guess(names: Iterable[str], properties: Mapping[str, Any]) -> bool:
    """Whether a thing is solid only by one word of a longer name, such as "Wall decor"."""
    plain = any(_SOLID_NAME.fullmatch(_words(name).strip()) for name in names)
    return not plain and says_solid((), properties) is None


def layer_is_solid(layer: PlacedLayer, chosen: Sequence[str]) -> bool | None:
    """The layers that the user chose, if any, are the only solid ones."""
    if chosen:
        return any(name.casefold() == each.casefold() for name in layer.names for each in chosen)
    return says_solid(layer.names, layer.properties)


def blocked_by(tile: UsedTile, tiled_map: Map) -> list[Box]:
    """What a solid tile blocks, from its cell's corner. A large one blocks only its shapes, if it has any."""
    frame, cell = frame_in_cell(tile, tiled_map), Box(0, 0, tiled_map.tilewidth, tiled_map.tileheight)
    if frame.size[0] <= cell.right and frame.size[1] <= cell.bottom:
        return [cell]
    return [Box.around(shape) for shape in shapes_in(frame, tile)] or [frame]


def _words(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[^A-Za-z]+", " ", name).lower()
