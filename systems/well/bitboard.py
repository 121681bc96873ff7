"""A well's cells as the bits of one integer, so that a whole piece or board is tested in one operation.

Bit `level * stride + column` is a cell, with levels counted up from the floor. Each row ends in one
spare bit that is never set: it keeps rows apart, and catches the carry that marks a full one.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache


@dataclass(frozen=True, slots=True)
class Bitboard:
    """The masks for boards of one size."""

    width: int
    levels: int
    stride: int
    bottom_row: int
    first_column: int
    every_cell: int

    def full_levels(self, bits: int) -> list[int]:
        """The full rows, lowest first."""
        carries = (bits + self.first_column) >> self.width & self.first_column
        return [bit // self.stride for bit in set_bits(carries)] if carries else []

    def full_columns(self, bits: int) -> list[int]:
        common = self.bottom_row
        for level in range(self.levels):
            common &= bits >> level * self.stride
        return list(set_bits(common))

    def collapsed(self, bits: int, levels: list[int]) -> int:
        """The board without these rows, which are given lowest first."""
        for level in reversed(levels):
            start = level * self.stride
            bits = bits & (1 << start) - 1 | bits >> start + self.stride << start
        return bits

    def levels_used(self, bits: int) -> int:
        """How high the pile stands."""
        return -(-bits.bit_length() // self.stride)


@lru_cache(maxsize=256)
def bitboard(width: int, levels: int) -> Bitboard:
    stride, bottom_row = width + 1, (1 << width) - 1
    first_column = sum(1 << level * stride for level in range(levels))
    return Bitboard(width, levels, stride, bottom_row, first_column, first_column * bottom_row)


def set_bits(bits: int) -> Iterator[int]:
    """The places of the ones, lowest first."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest
