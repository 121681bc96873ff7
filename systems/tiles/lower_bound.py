"""A lower bound on the moves that a stack needs: the search's heuristic.

In any solution, the tiles that were lowered end below the unmoved ones, and the raised ones end above. So a
tile that shows the wrong colour gives a constraint with three alternatives: lower it, with all that must
lie under it; raise a tile of the right colour, with all that must lie over that; or remove it. Each
alternative is a set of moves, as a bit mask. No solution is shorter than the smallest union of alternatives
that meets every constraint.
"""

from collections.abc import Sequence
from functools import reduce
from heapq import heappop, heappush
from operator import or_

from components.tiles.table import Tool
from systems.tiles.puzzle import StackPuzzle, members

# Stopping early gives a smaller bound, which is still a true one.
_MOST_UNIONS = 48


class LowerBound:
    """A set of constraints is a bit mask too: each is numbered when it is first met."""

    def __init__(self, puzzle: StackPuzzle, tools: Sequence[Tool]) -> None:
        self.work = 0
        self._puzzle, self._tools, self._size = puzzle, tools, len(puzzle.patches)
        self._numbers: dict[tuple[int, int], int] = {}
        self._alternatives: list[list[int]] = []
        # For each constraint, the fewest moves that meet it.
        self._cheapest: list[int] = []
        self._bounds: dict[int, int | None] = {0: 0}
        # For each tile, the sets of tiles that have the right colour in one of its regions.
        self._rights = [sorted({region.right for region in regions}) for regions in puzzle.regions_of]

        # A tile that alone has the right colour somewhere must stay, and lie over all others there.
        sole = [region for region in puzzle.regions if region.right.bit_count() == 1]
        self.needed = reduce(or_, (region.right for region in sole), 0)
        sweeps = {
            each.tiles for each in puzzle.regions if "remove_all" in tools and not each.tiles & self.needed
        }
        self._sweeps = sorted(
            one for one in sweeps if not any(one & other == one != other for other in sweeps)
        )
        self._removable = ~self.needed if "remove" in tools else reduce(or_, self._sweeps, 0)
        self._under = [1 << tile for tile in range(self._size)]
        for region in sole:
            self._under[region.right.bit_length() - 1] |= region.tiles
        for middle in range(self._size):
            self._under = [each | self._under[middle] if each >> middle & 1 else each for each in self._under]

    def of(self, tile: int, above: int) -> int:
        """The constraints from one tile, given the tiles that lie on it."""
        covering, constraints = above | 1 << tile, 0
        for right in self._rights[tile]:
            if not right & covering:
                constraints |= 1 << self._number(tile, right)
        return constraints

    def _number(self, tile: int, right: int) -> int:
        if (tile, right) not in self._numbers:
            self._numbers[tile, right] = len(self._alternatives)
            alternatives = self._ways_out(tile, right) + self._ways_over(right)
            self._alternatives.append(alternatives)
            self._cheapest.append(min(map(int.bit_count, alternatives), default=0))
        return self._numbers[tile, right]

    def _ways_out(self, tile: int, right: int) -> list[int]:
        """Lowering or removing a tile is its own bit. Each sweep has one beyond those for raising."""
        first = 2 * self._size
        if sweeps := [1 << bit for bit, sweep in enumerate(self._sweeps, first) if sweep >> tile & 1]:
            return sweeps
        if self._removable >> tile & 1:
            return [1 << tile]
        return [self._under[tile] & ~self._removable] if right and "lower" in self._tools else []

    def _ways_over(self, right: int) -> list[int]:
        return [
            sum(1 << self._size + other for other, under in enumerate(self._under) if under >> tile & 1)
            for tile in members(right if "raise" in self._tools else 0)
        ]

    def least_moves(self, constraints: int) -> int | None:
        """None if one of them cannot be met at all."""
        if constraints not in self._bounds:
            dearest_first = sorted(members(constraints), key=self._cheapest.__getitem__, reverse=True)
            wanted = [self._alternatives[number] for number in dearest_first]
            self.work += 2 * len(wanted)
            self._bounds[constraints] = self._smallest_union(wanted) if all(wanted) else None
        return self._bounds[constraints]

    def _smallest_union(self, wanted: list[list[int]]) -> int:
        # A union's size, less how many constraints it is known to meet, and the union.
        heap = [(0, 0, 0)]
        for _ in range(_MOST_UNIONS):
            size, met, union = heappop(heap)
            place = _first_unmet(wanted, -met, union)
            if place == len(wanted):
                self.work += place + met
                return size
            self.work += place + met + 1
            for alternative in wanted[place]:
                larger = union | alternative
                heappush(heap, (larger.bit_count(), -place - 1, larger))
        return heap[0][0]


def _first_unmet(wanted: list[list[int]], start: int, union: int) -> int:
    """The index of the first constraint from `start` on that the union does not meet, or `len(wanted)`."""
    # The search spends most of its time here, and plain loops are quicker than `any`.
    for place in range(start, len(wanted)):
        for alternative in wanted[place]:
            if alternative & union == alternative:
                break
        else:
            return place
    return len(wanted)
