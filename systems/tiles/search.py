"""Finds the fewest moves to the goal, a little at a time."""

from collections.abc import Generator, Iterator, Sequence
from typing import NamedTuple

from components.tiles.puzzle import Click
from components.tiles.table import Tool
from systems.tiles.puzzle import StackPuzzle
from systems.tiles.stacks import Stack, Stacks

# About a quarter of a frame.
WORK_PER_TICK = 4000


class Solution(NamedTuple):
    clicks: tuple[Click, ...]
    # How many different solutions are this short.
    ways: int


class FewestMoves:
    """Breadth-first iterative-deepening A*: each pass keeps only the stacks that might finish in time."""

    def __init__(self, puzzle: StackPuzzle, tools: Sequence[Tool], order: Sequence[int]) -> None:
        self.finished = False
        # Once finished, None means that there is no solution.
        self.solution: Solution | None = None
        self._stacks = Stacks(puzzle, tools)
        self._start = self._stacks.of(order)
        self.first_estimate = self._stacks.least_moves(self._start)
        # No solution is shorter. It rises as the search goes on.
        self.at_least = self.first_estimate or 0
        self._steps = self._deepen()

    @property
    def work(self) -> int:
        return self._stacks.work

    def work_until(self, total: int) -> bool:
        """Searches on until `total` work has been done in all, and says whether the answer is known.

        The result is the same in one call as in many, so a search can be rebuilt from that number alone.
        """
        while not self.finished and self.work < total:
            next(self._steps, None)
        return self.finished

    def _deepen(self) -> Iterator[None]:
        limit = self.first_estimate
        if limit == 0:
            self.solution = Solution((), 1)
        while limit:
            self.at_least = limit
            limit = yield from self._search_within(limit)
        self.finished = True

    def _search_within(self, limit: int) -> Generator[None, None, int | None]:
        """Returns the next limit worth trying, or None once it has a solution or has seen every stack."""
        stacks, next_limit = self._stacks, None
        came_from = {self._start: self._start}
        ways = {self._start: 1}
        for moves in range(1, limit + 1):
            ways_on: dict[Stack, int] = {}
            for stack, count in ways.items():
                for _, after in stacks.moves(stack):
                    if after in ways_on:
                        ways_on[after] += count
                    elif after not in came_from and (least := stacks.least_moves(after)) is not None:
                        if moves + least <= limit:
                            came_from[after], ways_on[after] = stack, count
                        elif next_limit is None or moves + least < next_limit:
                            next_limit = moves + least
                    yield
            ways = ways_on
        if not ways:
            return next_limit
        # Whatever is left after the last move has nothing more to do.
        self.solution = Solution(self._clicks_to(next(iter(ways)), came_from), sum(ways.values()))
        return None

    def _clicks_to(self, stack: Stack, came_from: dict[Stack, Stack]) -> tuple[Click, ...]:
        clicks = []
        while stack != self._start:
            before = came_from[stack]
            tool, tile, region = next(step for step, after in self._stacks.moves(before) if after == stack)
            clicks.append(Click(tool, tile, *region.centre))
            stack = before
        return tuple(reversed(clicks))
