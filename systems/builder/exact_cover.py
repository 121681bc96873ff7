"""Finds one tiling, a slice of work at a time.

This is Knuth's Algorithm X without the matrix: shifting the mask of free cells tries a form in every place
at once. Work is counted in such shifts and never in seconds, so a search takes the same ticks everywhere.
"""

import math
from collections.abc import Iterator

from components.builder.hint import Placement, Trail
from systems.builder.polyominoes import can_add_up_to
from systems.builder.puzzle import TilingPuzzle

# A few milliseconds of work, which fits in a frame.
WORK_PER_TICK = 10_000
# Shifting this many bits costs as much as the interpreter's own overhead.
_BITS_PER_WORK = 1000
_WORK_PER_STEP = 40


class ExactCoverSearch:
    """Tries to cover `free` with the stock `left`. All of its progress is in `trail`, which it changes."""

    def __init__(self, puzzle: TilingPuzzle, free: int, left: list[int], trail: Trail) -> None:
        self.trail = trail
        self.work_done = 0
        self._puzzle, self._free, self._left = puzzle, free, list(left)
        self._shift_cost = 1 + free.bit_length() // _BITS_PER_WORK
        for options in trail:
            self._toggle(options[-1], -1)

    @property
    def placements(self) -> list[Placement]:
        return [options[-1] for options in self.trail]

    def advance(self, work: int) -> bool | None:
        """True once `placements` are a tiling, False if there is none, and None if it needs more work."""
        until = self.work_done + work
        while self._free:
            if self.work_done >= until:
                return None
            if options := self._options():
                self.trail.append(options)
            elif not self._back_up():
                return False
            self._toggle(self.trail[-1][-1], -1)
        return True

    def _toggle(self, placement: Placement, stock_change: int) -> None:
        form = self._puzzle.forms[placement[0]]
        self._free ^= form.mask << placement[1]
        self._left[form.group] += stock_change

    def _back_up(self) -> bool:
        """Rules out the newest placement, and each earlier one that this leaves with nothing to follow it."""
        while self.trail:
            self._toggle(self.trail[-1].pop(), +1)
            if self.trail[-1]:
                return True
            self.trail.pop()
        return False

    def _options(self) -> list[Placement]:
        """The ways to cover the hardest cell, the most promising last. Empty at a dead end."""
        self.work_done += _WORK_PER_STEP
        regions = sorted(self._regions(), key=int.bit_count)
        stock = list(zip(self._puzzle.sizes, self._left, strict=True))
        if not all(can_add_up_to(area, stock) for area in {region.bit_count() for region in regions}):
            return []
        if not self._shades_can_balance():
            return []
        places = self._places()
        forms = self._puzzle.forms
        usable = {forms[index].group for index in places}
        if sum(stock[group][0] * stock[group][1] for group in usable) < self._free.bit_count():
            return []
        cell = self._hardest_cell(places, regions[0])
        options = [
            (index, cell - offset)
            for index, firsts in places.items()
            for offset in forms[index].offsets
            if offset <= cell and firsts >> (cell - offset) & 1
        ]
        room = [0] * len(stock)
        for index, firsts in places.items():
            room[forms[index].group] += firsts.bit_count()
        return sorted(options, key=lambda option: self._promise(option, room))

    def _promise(self, placement: Placement, room: list[int]) -> tuple[float, int, int]:
        """Scarce pieces with little room go early, and snug places keep the free cells' edge smooth."""
        form, stride = self._puzzle.forms[placement[0]], self._puzzle.stride
        left, mask = self._left[form.group], form.mask << placement[1]
        plenty = left * len(form.offsets) >= self._free.bit_count()
        rest = self._free ^ mask
        open_sides = sum(
            (side & rest).bit_count() for side in (mask << 1, mask >> 1, mask << stride, mask >> stride)
        )
        self.work_done += 4 * self._shift_cost
        return math.inf if plenty else left / room[form.group], -open_sides, left

    def _shades_can_balance(self) -> bool:
        """Chessboard parity: the pieces left must be able to match the free cells' excess of one shade."""
        puzzle, area = self._puzzle, self._free.bit_count()
        excess = abs(2 * (self._free & puzzle.dark).bit_count() - area)
        most = sum(each * count for each, count in zip(puzzle.imbalances, self._left, strict=True))
        if most < excess or area != sum(
            each * count for each, count in zip(puzzle.sizes, self._left, strict=True)
        ):
            return most >= excess
        # Every piece must be used, and each that favours the other shade takes twice its share off `most`.
        swings = [
            (2 * each, count) for each, count in zip(puzzle.imbalances, self._left, strict=True) if each
        ]
        return can_add_up_to(most - excess, swings)

    def _regions(self) -> Iterator[int]:
        """The free cells, in parts that do not touch."""
        rest, stride = self._free, self._puzzle.stride
        while rest:
            region, grown = 0, rest & -rest
            while grown != region:
                region = grown
                grown = (region | region << 1 | region >> 1 | region << stride | region >> stride) & rest
                self.work_done += self._shift_cost
            rest ^= region
            yield region

    def _places(self) -> dict[int, int]:
        """For each form that is in stock and fits somewhere, the bits that its first cell can lie on."""
        free, places = self._free, {}
        for index, form in enumerate(self._puzzle.forms):
            if self._left[form.group]:
                firsts = free
                for offset in form.offsets:
                    firsts &= free >> offset
                self.work_done += len(form.offsets) * self._shift_cost
                if firsts:
                    places[index] = firsts
        return places

    def _hardest_cell(self, places: dict[int, int], smallest_region: int) -> int:
        """One that fewer than two placements cover, else the one of the smallest region that fewest do."""
        # Every cell's count at once, in binary: each of these holds one digit of all the counts.
        ones = twos = fours = eights = many = 0
        for index, firsts in places.items():
            for offset in self._puzzle.forms[index].offsets:
                carry = firsts << offset
                ones, carry = ones ^ carry, ones & carry
                twos, carry = twos ^ carry, twos & carry
                fours, carry = fours ^ carry, fours & carry
                eights, many = eights ^ carry, many | eights & carry
        cells = self._free & ~(twos | fours | eights | many) or smallest_region
        for digit in (many, eights, fours, twos, ones):
            cells = cells & ~digit or cells
        return (cells & -cells).bit_length() - 1
