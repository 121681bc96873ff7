"""The stacks that a puzzle can be in, the moves between them, and how far each is from the goal at least.

The order of two tiles matters only if they overlap. So a stack is one integer that has, for each tile, a
row of bits for the overlapping tiles above it, and a last row for the tiles that are still on the table.
Orders that no click can tell apart are then the same number.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from components.tiles.table import Tool
from systems.tiles.lower_bound import LowerBound
from systems.tiles.puzzle import Region, StackPuzzle, mask_of, members

Stack = int
# The tool, the tile that it reaches, and where.
Step = tuple[Tool, int, Region]


class _TileView(NamedTuple):
    """Where one tile shows, and its constraints, given the tiles above it."""

    # The regions in which it is topmost.
    showing: list[Region]
    constraints: int


class Stacks:
    def __init__(self, puzzle: StackPuzzle, tools: Sequence[Tool]) -> None:
        self._work = 0
        self._bound = LowerBound(puzzle, tools)
        self._puzzle, self._tools = puzzle, tools
        self._size = size = len(puzzle.patches)
        self._row = (1 << size) - 1
        self._overlapping = [
            reduce(or_, (region.tiles for region in regions)) ^ 1 << tile
            for tile, regions in enumerate(puzzle.regions_of)
        ]
        self._columns: dict[int, int] = {}
        # The bits that say how each tile lies to the others.
        self._ties = [self._row << tile * size | self._column(self._row) << tile for tile in range(size)]
        self._views: list[dict[int, _TileView]] = [{} for _ in range(size)]
        self._tiles_in: dict[int, list[int] | None] = {}

    @property
    def work(self) -> int:
        """Roughly microseconds, but counted rather than timed, so that it is the same on every machine."""
        return self._work + self._bound.work

    def of(self, order: Sequence[int]) -> Stack:
        stack = mask_of(order) << self._size * self._size
        for place, tile in enumerate(order):
            stack |= (mask_of(order[place:]) & self._overlapping[tile]) << tile * self._size
        return stack

    def moves(self, stack: Stack) -> Iterator[tuple[Step, Stack]]:
        """Each click that changes the stack and takes no tile that is plainly needed, and the result."""
        size, tools = self._size, self._tools
        present = stack >> size * size
        for tile in members(present):
            above = stack >> tile * size & self._row
            showing = self._view(tile, above).showing
            if not showing:
                continue
            self._work += 2 * len(tools)
            loose, touching = stack & ~self._ties[tile], self._overlapping[tile] & present
            if above and "raise" in tools:
                yield ("raise", tile, showing[0]), loose | self._column(touching) << tile
            if above != touching and "lower" in tools:
                yield ("lower", tile, showing[0]), loose | touching << tile * size
            if "remove" in tools and not self._bound.needed >> tile & 1:
                yield ("remove", tile, showing[0]), self._without(stack, 1 << tile)
            if "remove_all" in tools:
                self._work += len(showing)
                for swept, region in {each.tiles & present: each for each in reversed(showing)}.items():
                    if not swept & self._bound.needed:
                        yield ("remove_all", tile, region), self._without(stack, swept)

    def least_moves(self, stack: Stack) -> int | None:
        """Never more than the true number. It is 0 only at the goal, and None if it cannot be solved."""
        size, row, constraints = self._size, self._row, 0
        if (tiles := self._still_whole(stack >> size * size)) is None:
            return None
        views = self._views
        for tile in tiles:
            above = stack >> tile * size & row
            constraints |= (views[tile].get(above) or self._view(tile, above)).constraints
        self._work += 2 + len(tiles) // 2
        return self._bound.least_moves(constraints)

    def _view(self, tile: int, above: int) -> _TileView:
        known = self._views[tile]
        if above not in known:
            regions = self._puzzle.regions_of[tile]
            showing = [region for region in regions if not region.tiles & above]
            known[above] = _TileView(showing, self._bound.of(tile, above))
            self._work += 6 + len(regions) // 3
        return known[above]

    def _still_whole(self, present: int) -> list[int] | None:
        """These tiles as a list, if the goal can be made of them."""
        if present not in self._tiles_in:
            self._tiles_in[present] = None if self._puzzle.is_spoilt(present) else members(present)
            self._work += 4 + len(self._puzzle.regions) // 8
        return self._tiles_in[present]

    def _column(self, tiles: int) -> int:
        """The first bit of each of these tiles' rows."""
        if tiles not in self._columns:
            self._columns[tiles] = sum(1 << tile * self._size for tile in members(tiles))
        return self._columns[tiles]

    def _without(self, stack: Stack, tiles: int) -> Stack:
        for tile in members(tiles):
            stack &= ~self._ties[tile]
        return stack ^ tiles << self._size * self._size
