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
from systems.tiles.puzzle import Puzzle, Region, mask_of, members

Stack = int
# The tool, the tile that it reaches, and where.
Step = tuple[Tool, int, Region]


class _Outlook(NamedTuple):
    """What follows for one tile from the tiles that lie on it."""

    # The regions in which it is topmost.
    showing: list[Region]
    # It hides the goal until a tile from each of these sets has been moved.
    demands: frozenset[int]


class Stacks:
    def __init__(self, puzzle: Puzzle, tools: Sequence[Tool]) -> None:
        # Roughly microseconds, but counted rather than timed, so that it is the same on every machine.
        self.work = 0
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
        self._outlooks: list[dict[int, _Outlook]] = [{} for _ in range(size)]
        self._tiles_in: dict[int, list[int] | None] = {}
        needed = reduce(or_, (region.right for region in puzzle.regions if region.right.bit_count() == 1), 0)
        self._sweepable = ~needed if "remove_all" in tools else 0

    def of(self, order: Sequence[int]) -> Stack:
        stack = mask_of(order) << self._size * self._size
        for place, tile in enumerate(order):
            stack |= (mask_of(order[place:]) & self._overlapping[tile]) << tile * self._size
        return stack

    def moves(self, stack: Stack) -> Iterator[tuple[Step, Stack]]:
        """Each click that changes the stack, and the result."""
        size, tools = self._size, self._tools
        present = stack >> size * size
        for tile in members(present):
            above = stack >> tile * size & self._row
            showing = self._outlook(tile, above).showing
            if not showing:
                continue
            loose, touching = stack & ~self._ties[tile], self._overlapping[tile] & present
            if above and "raise" in tools:
                yield ("raise", tile, showing[0]), loose | self._column(touching) << tile
            if above != touching and "lower" in tools:
                yield ("lower", tile, showing[0]), loose | touching << tile * size
            if "remove" in tools:
                yield ("remove", tile, showing[0]), self._without(stack, 1 << tile)
            if "remove_all" in tools:
                self.work += len(showing)
                for swept, region in {each.tiles & present: each for each in reversed(showing)}.items():
                    if swept & self._sweepable == swept:
                        yield ("remove_all", tile, region), self._without(stack, swept)

    def least_moves(self, stack: Stack) -> int | None:
        """Never more than the true number. It is 0 only at the goal, and None where there is no hope.

        Tiles that are not moved keep their order, so demands that share no tile take a move each.
        """
        size = self._size
        present = stack >> size * size
        if (tiles := self._still_whole(present)) is None:
            return None
        demands: set[int] = set()
        for tile in tiles:
            demands |= self._outlook(tile, stack >> tile * size & self._row).demands
        self.work += 4 + len(tiles) // 2 + len(demands) // 2
        if 0 in demands:
            return None
        count, moved = 0, self._sweepable
        for demand in sorted(sorted(demands), key=int.bit_count):
            if not demand & moved:
                count, moved = count + 1, moved | demand
        return max(count, bool(demands))

    def _outlook(self, tile: int, above: int) -> _Outlook:
        known = self._outlooks[tile]
        if above not in known:
            regions, bit, tools = self._puzzle.regions_of[tile], 1 << tile, self._tools
            # One tile gets under another by being lowered or taken away, or by the other's being raised.
            sinks = bit if "lower" in tools else 0
            goes = bit if "remove" in tools or bit & self._sweepable else 0
            rising = self._row if "raise" in tools else 0
            known[above] = _Outlook(
                [region for region in regions if not region.tiles & above],
                frozenset(
                    goes | (sinks | region.right & rising if region.right else 0)
                    for region in regions
                    if not region.right & (above | bit)
                ),
            )
            self.work += 4 + len(regions) // 3
        return known[above]

    def _still_whole(self, present: int) -> list[int] | None:
        """These tiles as a list, if the goal can be made of them."""
        if present not in self._tiles_in:
            self._tiles_in[present] = None if self._puzzle.is_spoilt(present) else list(members(present))
            self.work += 4 + len(self._puzzle.regions) // 8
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
