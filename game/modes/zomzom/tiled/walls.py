"""Which of a map's tiles and shapes are solid. Tiled has no one way to say so."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from game.modes.zomzom.tiled.reading import PlacedLayer

_SOLID_NAME = re.compile(r"(?<![a-z])(wall|solid|collision|collider|collidable|obstacle|platform)s?(?![a-z])")
SOLID_PROPERTIES = ("solid", "collides", "collide", "collision", "collidable", "blocked", "wall")

HOW_TO_MARK = 'Name a layer "Walls", give a tile or a layer the property "solid", or pass --solid LAYER.'


def says_solid(names: Iterable[str | None], properties: Mapping[str, Any] | None) -> bool | None:
    """What a thing's properties, or else its names, say of it. None if they say nothing."""
    for name, value in (properties or {}).items():
        if name.lower() in SOLID_PROPERTIES:
            return str(value).lower() not in ("false", "0", "no")
    words = (re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name or "").lower() for name in names)
    return True if any(_SOLID_NAME.search(each) for each in words) else None


def layer_is_solid(layer: PlacedLayer, chosen: Sequence[str]) -> bool | None:
    """The layers that the user chose, if any, are the only solid ones."""
    if chosen:
        return any(name.casefold() == each.casefold() for name in layer.names for each in chosen)
    return says_solid(layer.names, layer.properties)
