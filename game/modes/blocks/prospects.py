"""How near a board is to a goal. No board from which the goal can be met is ever ruled out."""

from collections.abc import Sequence
from math import gcd

from components.blocks.play import Tally
from game.modes.blocks.parts import BlocksCondition
from systems.bitboard import Bitboard, set_bits
from systems.blocks.polyomino import Polyomino
from systems.blocks.scoring import QUAD


class Supply:
    """The pieces that are left to play."""

    def __init__(self, kinds: Sequence[Polyomino]) -> None:
        self.pieces = len(kinds)
        self.cells = sum(kind.size for kind in kinds)
        self.spinners = sum(kind.spins for kind in kinds)
        # Any of them together fill a multiple of this many cells.
        self.unit = gcd(*(kind.size for kind in kinds)) or 1


def cells_lacking(
    goal: BlocksCondition, board: Bitboard, bits: int, tally: Tally, supply: Supply
) -> int | None:
    """The fewest cells that must yet be filled, or None if the pieces cannot meet the goal."""
    counts = tally.counts

    def short(wanted: int | None, key: str) -> int:
        return max(0, wanted - counts.get(key, 0)) if wanted else 0

    spins, spin_lines = short(goal.t_spins, "t_spins"), short(goal.t_spin_lines, "t_spin_lines")
    clears = goal.combo + 1 - tally.streak if goal.combo and short(goal.combo, "combo") else 0
    if (
        max(spins, -(-spin_lines // 3)) > supply.spinners
        or max(short(goal.pieces, "pieces"), clears) > supply.pieces
    ):
        return None
    rows = max(short(goal.lines, "lines"), QUAD * short(goal.quads, "quads"), spin_lines, clears)
    gaps = _gaps(board, bits)
    lacking: int | None = sum(gaps[:rows]) + max(0, rows - len(gaps)) * board.width
    if short(goal.perfect_clears, "perfect_clears"):
        to_empty = _cells_to_empty(board, bits, gaps, supply)
        lacking = None if to_empty is None else max(lacking or 0, to_empty)
    if lacking is None or lacking > supply.cells:
        return None
    if goal.any:
        ways = [cells_lacking(way, board, bits, tally, supply) for way in goal.any]
        return min((max(lacking, way) for way in ways if way is not None), default=None)
    return lacking


def _gaps(board: Bitboard, bits: int) -> list[int]:
    """How many cells each begun row lacks, fewest first."""
    gaps = []
    while bits:
        if row := bits & board.bottom_row:
            gaps.append(board.width - row.bit_count())
        bits >>= board.stride
    gaps.sort()
    return gaps


def _cells_to_empty(board: Bitboard, bits: int, gaps: list[int], supply: Supply) -> int | None:
    """Every begun row must be filled, and any new row too, by whole pieces."""
    needed = sum(gaps)
    if not gaps or not _parts_can_be_filled(board, bits, supply.unit):
        needed += board.width
    while needed <= supply.cells:
        if needed % supply.unit == 0:
            return needed
        needed += board.width
    return None


def _parts_can_be_filled(board: Bitboard, bits: int, unit: int) -> bool:
    """Where no row is empty in two neighbouring columns, each side must take whole pieces."""
    empty, crossings, level = 0, 0, 0
    while rest := bits >> level * board.stride:
        if row := rest & board.bottom_row:
            open_cells = row ^ board.bottom_row
            empty |= open_cells << level * board.stride
            crossings |= open_cells & open_cells >> 1
        level += 1
    return all(
        (empty & board.first_column * ((2 << column) - 1)).bit_count() % unit == 0
        for column in set_bits(board.bottom_row ^ crossings)
    )


def has_double_slot(stride: int, bits: int) -> bool:
    """Whether a T could lie pointing down between two minos, under a third."""
    floor = bits & bits >> 2 & ~(bits >> 1)
    row, roof = bits >> stride, bits >> 2 * stride
    return bool(floor & ~(row | row >> 1 | row >> 2 | roof >> 1) & (roof ^ roof >> 2))


def triple_slot_progress(stride: int, bits: int) -> int:
    """2 for a notch that an upright T would fill, 4 once it has the ledge to kick the T in, and else 0."""
    shaft = ~(bits | bits >> stride | bits >> 2 * stride | bits >> 3 * stride)
    notch = bits & ~(bits >> stride) & bits >> 2 * stride & ~(bits >> 3 * stride | bits >> 4 * stride)
    slots = shaft & (notch << 1 | notch >> 1)
    return 4 if slots & bits >> 4 * stride else 2 if slots else 0
