"""Moves the piece left and right, on a press and while a key is held."""

from components.blocks.play import NO_TURN
from components.core.commands import Controls, Press
from systems.blocks.playfield import Piece, pieces_in_play
from systems.core.event import Event
from systems.core.system import System

_DIRECTIONS = ("left", "right")


class PieceShifted(Event):
    player: int
    # To the right; below 0 to the left.
    columns: int


class Shifting(System):
    """A press of left or right moves the piece one cell, if it fits there."""

    wakes_on = (Press,)
    actions = _DIRECTIONS

    def process(self) -> None:
        for press in self.world.events(Press):
            if press.action in self.actions and (piece := pieces_in_play(self.world).get(press.player)):
                setattr(piece.field.handling, f"{press.action}_ticks", 0)
                piece.state.presses += 1
                _shift(piece, press.action, 1)


class AutoShifting(System):
    """A direction that has been held for `das` ticks repeats every `arr`. Of two, the later press wins.

    The held time belongs to the player, not the piece, so it carries over to the next piece.
    """

    def process(self) -> None:
        for player, hands in enumerate(self.world.single(Controls).players):
            if hands.actions and (piece := pieces_in_play(self.world).get(player)):
                self._repeat(piece, [action for action in hands.actions if action in _DIRECTIONS])

    def _repeat(self, piece: Piece, held: list[str]) -> None:
        if not held:
            return
        handling = piece.field.handling
        handling.left_ticks += "left" in held
        handling.right_ticks += "right" in held
        charged = (handling.left_ticks if held[-1] == "left" else handling.right_ticks) - handling.das
        if charged >= 0 and charged % (handling.arr or 1) == 0:
            _shift(piece, held[-1], 1 if handling.arr else piece.field.well.width)


def _shift(piece: Piece, direction: str, most: int) -> None:
    step, bits = -1 if direction == "left" else 1, piece.pile.bits
    turns, column, row = piece.pose
    moved = 0
    while abs(moved) < most and piece.kind.fits(bits, (turns, column + moved + step, row)):
        moved += step
    if moved:
        piece.position.x += moved
        piece.state.kick = NO_TURN
        piece.field.world.emit(PieceShifted(piece.field.player, moved))
