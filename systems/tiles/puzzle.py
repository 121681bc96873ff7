"""A puzzle's geometry: the regions that its tiles cut the table into, and the colour that each must show."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from components.tiles.puzzle import GoalPicture
from components.tiles.table import Patch
from systems.core.storage.memo import read_only
from systems.core.world import World
from systems.tiles.table import lowest_first

# Left, top, right and bottom.
Box = tuple[int, int, int, int]


class Region(NamedTuple):
    """All the points that lie under the same tiles. Sets of tiles are bit masks."""

    tiles: int
    # Those of `tiles` that have the goal's colour here. It is 0 where the goal shows the bare table.
    right: int
    # The largest first.
    boxes: tuple[Box, ...]

    @property
    def centre(self) -> tuple[int, int]:
        left, top, right, bottom = self.boxes[0]
        return (left + right) // 2, (top + bottom) // 2


class StackPuzzle:
    """Tiles are known by their place in `patches`, and an order lists them lowest first."""

    def __init__(self, patches: Sequence[Patch], target: Sequence[int]) -> None:
        self.patches = patches
        regions = [
            Region(tiles, self._of_the_colour_shown(tiles, target), tuple(sorted(boxes, key=_largest_first)))
            for tiles, boxes in _cut_up(patches).items()
        ]
        self.regions = sorted(regions, key=lambda region: _largest_first(region.boxes[0]))
        self.regions_of = [
            [region for region in self.regions if region.tiles >> tile & 1] for tile in range(len(patches))
        ]

    def _of_the_colour_shown(self, tiles: int, order: Sequence[int]) -> int:
        top = topmost(tiles, order)
        color = None if top is None else self.patches[top].color
        return sum(1 << tile for tile in members(tiles) if self.patches[tile].color == color)

    def wrong_regions(self, order: Sequence[int]) -> list[Region]:
        """Where this order looks unlike the goal."""
        return [
            region
            for region in self.regions
            if self._of_the_colour_shown(region.tiles, order) != region.right
        ]

    def is_spoilt(self, present: int) -> bool:
        """Whether some part of the goal has no tile of its colour left."""
        return any(region.right and not region.right & present for region in self.regions)


def members(tiles: int) -> list[int]:
    """The set bits, lowest first."""
    found = []
    while tiles:
        highest = tiles.bit_length() - 1
        found.append(highest)
        tiles ^= 1 << highest
    found.reverse()
    return found


def mask_of(tiles: Sequence[int]) -> int:
    return sum(1 << tile for tile in tiles)


def topmost(tiles: int, order: Sequence[int]) -> int | None:
    return next((tile for tile in reversed(order) if tiles >> tile & 1), None)


def _cut_up(patches: Sequence[Patch]) -> dict[int, list[Box]]:
    """Cuts the table along every tile's edges, and groups the boxes by the tiles that cover them."""
    columns = _strips([(patch.x, patch.x + patch.width) for patch in patches])
    rows = _strips([(patch.y, patch.y + patch.height) for patch in patches])
    boxes: dict[int, list[Box]] = {}
    for top, bottom, in_row in rows:
        for left, right, in_column in columns:
            if tiles := in_row & in_column:
                boxes.setdefault(tiles, []).append((left, top, right, bottom))
    return boxes


def _strips(spans: list[tuple[int, int]]) -> list[tuple[int, int, int]]:
    edges = sorted({edge for span in spans for edge in span})
    return [
        (start, end, mask_of([tile for tile, (low, high) in enumerate(spans) if low <= start < high]))
        for start, end in pairwise(edges)
    ]


def _largest_first(box: Box) -> tuple[int, int]:
    width, height = box[2] - box[0], box[3] - box[1]
    return -min(width, height), -max(width, height)


def puzzle_of(world: World) -> StackPuzzle:
    return world.index(_build_puzzle, GoalPicture)


@read_only
def _build_puzzle(world: World) -> StackPuzzle:
    picture = world.single(GoalPicture)
    return StackPuzzle(picture.patches, picture.target)


def order_of(world: World) -> list[int]:
    """The tiles on the table now."""
    entities = world.single(GoalPicture).entities
    return [entities.index(entity) for entity in lowest_first(world).ids.tolist()]
