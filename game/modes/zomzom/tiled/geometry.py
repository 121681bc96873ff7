"""Where a map's objects and tiles lie, in its pixels."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from game.modes.zomzom.tiled.layers import UsedTile
from game.modes.zomzom.tiled.schema import Map, Object, Point

Outline = Sequence[tuple[float, float]]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, outline: Outline) -> "Box":
        xs, ys = zip(*outline, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def size(self) -> tuple[float, float]:
        return self.right - self.left, self.bottom - self.top

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> Outline:
        left, top, right, bottom = self
        return (left, top), (right, top), (right, bottom), (left, bottom)

    def as_area(self) -> list[float]:
        """`[x, y, width, height]` in quarter pixels, whose sums are exact and so stay in the arena."""
        left, top, right, bottom = (round(side * 4) / 4 for side in self)
        return [left, top, right - left, bottom - top]

    def moved(self, x: float, y: float) -> "Box":
        return Box(self.left + x, self.top + y, self.right + x, self.bottom + y)

    def within(self, other: "Box") -> "Box | None":
        part = Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))
        return part if min(part.size) > 0 else None


def outline_of(thing: Object, tile: UsedTile | None = None) -> Outline:
    """The corners of an object, which shows `tile` if it has a gid."""
    if tile:
        return _placed(thing, _frame(thing, tile).corners)
    points = [(point.x, point.y) for point in thing.polygon or thing.polyline]
    return _placed(thing, points or Box(0, 0, thing.width, thing.height).corners)


def shapes_of_object(thing: Object, tile: UsedTile) -> list[Outline]:
    """The collision shapes of a tile object, stretched, flipped and turned with it."""
    return [_placed(thing, shape) for shape in shapes_in(_frame(thing, tile), tile)]


def shapes_in(frame: Box, tile: UsedTile) -> Iterator[Outline]:
    """A tile's collision shapes when it is drawn over `frame`."""

    def mapped(x: float, y: float) -> tuple[float, float]:
        u, v = x / (tile.size[0] or 1), y / (tile.size[1] or 1)
        u, v = (v, u) if tile.flip_diagonal else (u, v)
        u, v = 1 - u if tile.flip_x else u, 1 - v if tile.flip_y else v
        return frame.left + u * frame.size[0], frame.top + v * frame.size[1]

    return ([mapped(*point) for point in outline_of(shape)] for shape in tile.shapes)


def frame_in_cell(tile: UsedTile, tiled_map: Map) -> Box:
    """Where a tile is drawn, from its cell's top left corner. A large one grows up and to the right."""
    cell = tiled_map.tilewidth, tiled_map.tileheight
    width, height = cell if tile.tileset.tilerendersize == "grid" or not all(tile.size) else tile.size
    width, height = (height, width) if tile.flip_diagonal else (width, height)
    offset = tile.tileset.tileoffset or Point()
    return Box(0, cell[1] - height, width, cell[1]).moved(offset.x, offset.y)


def upright_boxes(outline: Outline) -> list[Box]:
    """The boxes that fill an outline exactly. There are none if it has a slanted side."""
    points = [(round(x, 2), round(y, 2)) for x, y in outline]
    sides = list(pairwise([*points, points[0]]))
    if any(a[0] != b[0] and a[1] != b[1] for a, b in sides):
        return []
    boxes = []
    for top, bottom in pairwise(sorted({y for _, y in points})):
        xs = sorted(a[0] for a, b in sides if min(a[1], b[1]) <= top < max(a[1], b[1]))
        boxes += [Box(left, top, right, bottom) for left, right in zip(xs[::2], xs[1::2], strict=True)]
    return [box for box in boxes if box.left < box.right]


def _frame(thing: Object, tile: UsedTile) -> Box:
    """A tile object's box about its origin, before it is turned. Older Tiled wrote no size for it."""
    width, height = thing.width or tile.size[0], thing.height or tile.size[1]
    name = tile.tileset.objectalignment.replace("unspecified", "bottomleft")
    across = 0 if "left" in name else 1 if "right" in name else 0.5
    down = 0 if "top" in name else 1 if "bottom" in name else 0.5
    offset = tile.tileset.tileoffset or Point()
    across, down = across - offset.x / (tile.size[0] or 1), down - offset.y / (tile.size[1] or 1)
    return Box(0, 0, width, height).moved(-across * width, -down * height)


def _placed(thing: Object, outline: Outline) -> Outline:
    """Tiled turns an object clockwise about its origin."""
    sin, cos = math.sin(math.radians(thing.rotation)), math.cos(math.radians(thing.rotation))
    return [
        (round(thing.x + x * cos - y * sin, 6), round(thing.y + x * sin + y * cos, 6)) for x, y in outline
    ]
