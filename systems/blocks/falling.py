"""Gravity and the two drops."""

import math

from components.blocks.rules import MOST_ROWS_A_TICK, entry
from components.core.commands import Controls, Press
from components.core.progress import Progress
from components.time import TICKS_PER_SECOND
from systems.blocks.playfield import Piece, Playfield, pieces_in_play
from systems.core.event import Event
from systems.core.system import System

# Whole numbers add up exactly, so a row that takes a second falls on the sixtieth tick.
ROW = 1_000_000_000
# Where there is no gravity, soft drop multiplies one row a second.
_STAND_IN_SPEED = math.ceil(ROW / TICKS_PER_SECOND)


class PieceDropped(Event):
    """The player has sent a piece down. A hard drop may be of no rows."""

    player: int
    rows: int
    hard: bool


def fall_speed(field: Playfield) -> int:
    """In `ROW`ths of a row a tick."""
    seconds = field.rules.fall_seconds
    if isinstance(seconds, str):
        return 0
    if isinstance(seconds, tuple):
        seconds = entry(seconds, field.level - 1)
    return math.ceil(min(ROW / (seconds * TICKS_PER_SECOND), MOST_ROWS_A_TICK * ROW))


class Dropping(System):
    """Hard drop takes the piece all the way down. A press of soft drop takes its first row at once."""

    wakes_on = (Press,)
    actions = ("soft_drop", "hard_drop")

    def process(self) -> None:
        for press in self.world.events(Press):
            if press.action in self.actions and (piece := pieces_in_play(self.world).get(press.player)):
                everything = piece.kind.board.levels
                if press.action == "hard_drop":
                    _drop(piece, everything, hard=True)
                elif _drop(piece, 1 if piece.field.handling.soft_drop else everything, hard=False):
                    # That row was taken in advance, so holding the key gives exactly the set speed.
                    piece.state.fallen = max(piece.state.fallen - ROW, -ROW)


class Falling(System):
    """A piece falls at its level's speed, or faster under soft drop. Fractions of a row carry over."""

    def process(self) -> None:
        hands = self.world.single(Controls).players
        for player, piece in pieces_in_play(self.world).items():
            if player < len(hands) and "soft_drop" in hands[player].actions:
                _drop(piece, self._soft_drop_rows(piece), hard=False)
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


def _drop(piece: Piece, most: int, *, hard: bool) -> int:
    field, rows = piece.field, piece.descend(most)
    if not rows and not hard:
        return 0
    piece.state.judged &= hard
    points = rows * (field.rules.scoring.hard_drop if hard else field.rules.scoring.soft_drop)
    field.tally.score += points
    if field.player == 0:
        field.world.single(Progress).score += points
    field.world.emit(PieceDropped(field.player, rows, hard))
    return rows
