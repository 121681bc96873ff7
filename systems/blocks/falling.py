"""Gravity, and a held soft drop."""

import math

from components.blocks.rules import MOST_ROWS_A_TICK, entry
from components.core.commands import Controls
from components.time import TICKS_PER_SECOND
from systems.blocks.dropping import ROW, drop_piece
from systems.blocks.playfield import Piece, Playfield, pieces_in_play
from systems.core.system import System

# Where there is no gravity, soft drop multiplies one row a second.
_STAND_IN_SPEED = math.ceil(ROW / TICKS_PER_SECOND)


def fall_speed(field: Playfield) -> int:
    """Rows per tick, times `ROW`."""
    seconds = field.rules.fall_seconds
    if isinstance(seconds, str):
        return 0
    if isinstance(seconds, tuple):
        seconds = entry(seconds, field.level - 1)
    return math.ceil(min(ROW / (seconds * TICKS_PER_SECOND), MOST_ROWS_A_TICK * ROW))


class Falling(System):
    """A piece falls at its level's speed, or faster under soft drop. Fractions of a row carry over."""

    def process(self) -> None:
        hands = self.world.single(Controls).players
        for player, piece in pieces_in_play(self.world).items():
            if player < len(hands) and "soft_drop" in hands[player].actions:
                drop_piece(piece, self._soft_drop_rows(piece), hard=False)
            else:
                fallen = max(piece.state.fallen, 0) + fall_speed(piece.field)
                rows, piece.state.fallen = divmod(fallen, ROW)
                if rows:
                    piece.descend(rows)

    def _soft_drop_rows(self, piece: Piece) -> int:
        factor = piece.field.handling.soft_drop
        if not factor:
            return piece.kind.board.levels
        piece.state.fallen += min(
            (fall_speed(piece.field) or _STAND_IN_SPEED) * factor, MOST_ROWS_A_TICK * ROW
        )
        rows = max(piece.state.fallen, 0) // ROW
        piece.state.fallen -= rows * ROW
        return rows
