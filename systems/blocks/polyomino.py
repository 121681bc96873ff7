"""Where a kind of piece fits, lands and turns, on any board. Rules, bots and the solver all ask here."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from components.blocks.play import NO_TURN, Spin
from components.blocks.rules import BlocksPiece, BlocksRules
from components.core.body import Shape
from components.well.well import Square, Well
from systems.well.bitboard import bitboard

# Clockwise turns, then the column and row of the top-left corner of the piece's box.
Pose = tuple[int, int, int]
# Each turn, such as "0>1", with its kicks.
KickTable = tuple[tuple[str, tuple[Square, ...]], ...]

# Clockwise quarter turns.
TURN_ACTIONS = (("rotate_cw", 1), ("rotate_ccw", 3), ("rotate_180", 2))
# This kick makes any T-spin a full one.
LAST_KICK = 4
# Clockwise from the top left, so the two beside a T's point start at its number of turns.
_CORNERS = ((0, 0), (2, 0), (2, 2), (0, 2))


@dataclass(frozen=True, slots=True)
class Orientation:
    """One orientation of a piece: its cells in its box, and their bounds."""

    cells: tuple[Square, ...]
    left: int
    top: int
    bottom: int
    width: int
    height: int
    # The cells as a bitboard, with the bottom-left corner of their bounds at bit 0.
    bits: int

    @staticmethod
    def of(cells: list[Square], stride: int) -> "Orientation":
        columns, rows = zip(*cells, strict=True)
        left, top, bottom = min(columns), min(rows), max(rows)
        bits = sum(1 << (bottom - y) * stride + x - left for x, y in cells)
        return Orientation(
            tuple(sorted(cells)), left, top, bottom, max(columns) - left + 1, bottom - top + 1, bits
        )


class Polyomino:
    """One kind of piece in a well of one size. `bits` is always the pile, as a bitboard."""

    def __init__(
        self, name: str, piece: BlocksPiece, kicks: KickTable, half_turns: bool, size: tuple[int, int, int]
    ) -> None:
        width, height, hidden_rows = size
        self.name = name
        self.letter = piece.letter or name
        self.spins = piece.spins
        self.side = len(piece.shape)
        self.board = bitboard(width, height + hidden_rows)
        self.floor = height - 1
        self.quarters = {action: turn for action, turn in TURN_ACTIONS if turn != 2 or half_turns}
        # By the turns before and after.
        self.kicks = {(int(turn[0]), int(turn[2])): shifts for turn, shifts in kicks}
        cells = [(x, y) for y, row in enumerate(piece.shape) for x, mark in enumerate(row) if mark == "X"]
        self.size = len(cells)
        self.forms: list[Orientation] = []
        for _ in range(piece.forms):
            self.forms.append(Orientation.of(cells, self.board.stride))
            cells = [(self.side - 1 - y, x) for x, y in cells]

    @cached_property
    def shape(self) -> Shape:
        """Before any turn, in cells."""
        middle = (self.side - 1) / 2
        return Shape.polyomino(tuple((x - middle, y - middle) for x, y in self.forms[0].cells), 1)

    @cached_property
    def entrance(self) -> Pose:
        """In the middle, just above the well."""
        form, width = self.forms[0], self.board.width
        column = min(max((width - self.side) // 2, -form.left), width - form.width - form.left)
        return 0, column, -1 - form.bottom

    def pose_at(self, turns: int, left: int, top: int) -> Pose:
        """From the corner of the cells' bounds, as levels give it."""
        turns %= len(self.forms)
        return turns, left - self.forms[turns].left, top - self.forms[turns].top

    def cells(self, pose: Pose) -> list[Square]:
        turns, column, row = pose
        return [(column + x, row + y) for x, y in self.forms[turns].cells]

    def spot(self, pose: Pose) -> int:
        """The bit at the bottom-left corner of the cells' bounds."""
        turns, column, row = pose
        form = self.forms[turns]
        return (self.floor - row - form.bottom) * self.board.stride + column + form.left

    def pose_of(self, turns: int, spot: int) -> Pose:
        level, left = divmod(spot, self.board.stride)
        return turns, left - self.forms[turns].left, self.floor - level - self.forms[turns].bottom

    def mask(self, pose: Pose) -> int:
        return self.forms[pose[0]].bits << self.spot(pose)

    def fits(self, bits: int, pose: Pose) -> bool:
        turns, column, row = pose
        form, board = self.forms[turns], self.board
        left, level = column + form.left, self.floor - row - form.bottom
        return (
            0 <= left <= board.width - form.width
            and 0 <= level <= board.levels - form.height
            and not bits >> level * board.stride + left & form.bits
        )

    def room_below(self, bits: int, pose: Pose) -> int:
        """How many rows it can fall."""
        stride, cells, start = self.board.stride, self.forms[pose[0]].bits, self.spot(pose)
        # No need to look at the rows above the pile.
        clearance = start - bits.bit_length()
        spot = start - clearance // stride * stride if clearance > 0 else start
        while spot >= stride and not bits >> spot - stride & cells:
            spot -= stride
        return (start - spot) // stride

    def landed(self, bits: int, pose: Pose) -> Pose:
        return pose[0], pose[1], pose[2] + self.room_below(bits, pose)

    def spawned(self, bits: int) -> Pose | None:
        """At the entrance, and one row lower if it can be. None if the entrance is blocked."""
        turns, column, row = self.entrance
        if not self.fits(bits, self.entrance):
            return None
        lower = (turns, column, row + 1)
        return lower if self.fits(bits, lower) else self.entrance

    def turn(self, turns: int, quarters: int) -> tuple[int, tuple[Square, ...]]:
        """The turns after turning clockwise, and the kicks to try."""
        after = (turns + quarters) % len(self.forms)
        return after, self.kicks.get((turns, after), ())

    def spin(self, bits: int, pose: Pose, kick: int) -> Spin:
        """What locking here counts as, given the kick of the turn that was its last movement."""
        if kick == NO_TURN or not self.spins:
            return ""
        turns, column, row = pose
        filled = [self._blocked(bits, column + x, self.floor - row - y) for x, y in _CORNERS]
        if sum(filled) < 3:
            return ""
        return "full" if kick == LAST_KICK or (filled[turns] and filled[(turns + 1) % 4]) else "mini"

    def _blocked(self, bits: int, column: int, level: int) -> bool:
        outside = level < 0 or not 0 <= column < self.board.width
        return outside or bool(bits >> level * self.board.stride + column & 1)


# A polyomino never changes, so games share it, and with it the tables that are worked out from it.
_shared = lru_cache(maxsize=256)(Polyomino)


def polyominoes(rules: BlocksRules, well: Well) -> dict[str, Polyomino]:
    size = (well.width, well.height, well.hidden_rows)
    return {
        name: _shared(name, piece, tuple(rules.kicks.get(piece.kicks, {}).items()), rules.half_turns, size)
        for name, piece in rules.pieces.items()
    }
