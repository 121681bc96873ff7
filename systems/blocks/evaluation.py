"""How good a pile is to play on, by Pierre Dellacherie's features with El-Tetris's weights, times ten."""

from systems.well.bitboard import Bitboard

_LANDING_HEIGHT, _ROWS_CLEARED = 45, 34
_ROW_CHANGES, _COLUMN_CHANGES, _HOLES, _SHAFTS = 32, 93, 79, 34
# When building four-line clears: the reward for one, and the penalty for blocking the open column.
_FOUR, _SPOILT_SHAFT = 2000, 450


def roughness(board: Bitboard, bits: int) -> int:
    """Greater is worse."""
    stride = board.stride
    # Only the rows that the pile reaches are looked at: each empty one above has two changes.
    levels = board.levels_used(bits)
    walled = bits | (board.first_column & (1 << levels * stride) - 1) << board.width
    left_filled = walled << 1 | 1
    shaft_cells, depths = left_filled & walled >> 1 & ~walled, 0
    while shaft_cells:
        depths += shaft_cells.bit_count()
        shaft_cells = shaft_cells >> stride & ~bits
    return (
        _ROW_CHANGES * ((walled ^ left_filled).bit_count() + 2 * (board.levels - levels))
        + _COLUMN_CHANGES * (bits ^ (bits << stride | board.bottom_row)).bit_count()
        + _HOLES * holes(board, bits).bit_count()
        + _SHAFTS * depths
    )


def holes(board: Bitboard, bits: int) -> int:
    """The empty cells that have a mino somewhere above them."""
    shadow, reach, top = bits, board.stride, bits.bit_length()
    while reach < top:
        shadow |= shadow >> reach
        reach *= 2
    return shadow ^ bits


def cost(board: Bitboard, bits: int, mask: int, *, for_fours: bool = False) -> int:
    """The cost of locking the cells `mask`. `for_fours` keeps the last column open for a four-line clear."""
    stride, after = board.stride, bits | mask
    if full := board.full_levels(after):
        after = board.collapsed(after, full)
    middle_twice = ((mask & -mask).bit_length() - 1) // stride + (mask.bit_length() - 1) // stride
    total = _LANDING_HEIGHT * middle_twice // 2 - _ROWS_CLEARED * len(full)
    if for_fours:
        shaft = board.first_column << board.width - 1
        total += -_FOUR if len(full) >= 4 else _SPOILT_SHAFT * bool(mask & shaft)
        after |= shaft
    return total + roughness(board, after)


def can_build_fours(board: Bitboard, bits: int, headroom: int) -> bool:
    """Whether the pile is low enough, and free of holes, to wait for a four-line clear."""
    return board.levels_used(bits) <= headroom and not holes(board, bits)
