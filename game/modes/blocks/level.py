"""The keys of a Blocks level, and the faults that lie between them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from components.blocks.rules import BlocksRules
from components.progress import Condition
from components.well import Well
from game.level import (
    MAX_ENTITIES,
    MAX_GRID,
    DataSet,
    Default,
    Finding,
    KeyPath,
    Level,
    Part,
    too_many_entities,
)
from game.level.wording import counted, did_you_mean, same_name, shown
from game.modes.blocks.keys import key_faults
from systems.blocks.polyomino import Polyomino

# The rival thinks within one tick, which on a larger board would stall the window.
LARGEST_VERSUS_SIDE = 50
LONGEST_QUEUE = 10_000

Count = Annotated[int | None, Field(ge=1)]


@dataclass(frozen=True, kw_only=True)
class BlocksCondition(Condition):
    """Holds when every key that is given holds. Counts are the first player's."""

    lines: Annotated[Count, Field(description="At least this many rows have been cleared.")] = None
    pieces: Annotated[Count, Field(description="At least this many pieces have locked.")] = None
    perfect_clears: Annotated[Count, Field(description="At least this many clears emptied the well.")] = None
    t_spins: Annotated[Count, Field(description="At least this many T-spins, with or without rows.")] = None
    t_spin_lines: Annotated[Count, Field(description="T-spins have cleared at least this many rows.")] = None
    quads: Annotated[Count, Field(description="At least this many clears of four rows or more.")] = None
    back_to_backs: Annotated[Count, Field(description="At least this many back-to-back clears.")] = None
    combo: Annotated[
        Count, Field(description="A combo has reached this count; two clears running are 1.")
    ] = None
    garbage_lines: Annotated[Count, Field(description="At least this many cleared rows held an `X`.")] = None


def keys_of(condition: Condition | None) -> set[str]:
    """Every key that a condition or one of its alternatives gives."""
    if condition is None:
        return set()
    own = {key for key, value in vars(condition).items() if value is not None and key != "any"}
    return own.union(*map(keys_of, condition.any or ()))


class StartingPiece(Part):
    """A piece that starts in play."""

    name: Annotated[str, Field(description="Which piece.")]
    turns: Annotated[int, Field(ge=0, le=3, description="Quarter turns clockwise.")] = 0
    at: Annotated[
        tuple[int, int] | None,
        Field(
            description="The column and row of the top-left corner of its cells. By default, where it spawns."
        ),
    ] = None


class Garbage(Part):
    """Rows with one gap that the level pushes up from the floor."""

    rows: Annotated[
        int,
        Field(ge=0, le=MAX_GRID, description="Rows at the start, and again after each lock with no clear."),
    ] = 0
    total: Annotated[Count, Field(le=1_000_000, description="No more `rows` come after this many.")] = None
    every: Annotated[
        float | None,
        Field(ge=0.1, le=3600, description="Seconds between attacks of one row, which can be cancelled."),
    ] = None

    def check_amounts(self) -> Iterator[Finding]:
        if not self.rows and self.total:
            yield ("total",), '"total" limits "rows", so give "rows" too.'
        elif not self.rows and not self.every:
            yield (), 'This gives no garbage. Add "rows" or "every".'


class BlocksLevel(Level):
    """Pieces fall into a well, and full rows clear."""

    goal: BlocksCondition | None = None
    lose: BlocksCondition | None = None
    rules: Annotated[
        BlocksRules,
        DataSet("rules", base="classic"),
        Default("classic"),
        Field(description="A rule set's name, or an object that `extends` one and changes some of its keys."),
    ]
    width: Annotated[int, Field(ge=1, le=MAX_GRID, description="Columns of the well.")] = 10
    height: Annotated[int, Field(ge=1, le=MAX_GRID, description="Visible rows of the well.")] = 20
    board: Annotated[
        tuple[str, ...],
        Field(description="Rows, top first, on the floor. `.` is empty; `X` or a piece's letter is filled."),
    ] = ()
    queue: Annotated[
        str | tuple[str, ...],
        Field(max_length=LONGEST_QUEUE, description="The first pieces, as letters or as a list of names."),
    ] = ()
    refill: Annotated[
        bool, Field(description="False deals only the queue, then the held piece, and then the game is lost.")
    ] = True
    hold: Annotated[
        str | bool | None,
        Field(
            description="A piece that starts in the hold, or whether there is one. By default the rules say."
        ),
    ] = None
    piece: Annotated[StartingPiece | None, Field(description="A piece in play before the queue's first.")] = (
        None
    )
    garbage: Annotated[Garbage | None, Field(description="Garbage to dig through.")] = None
    versus: Annotated[
        Literal["easy", "medium", "hard", "player"] | None,
        Field(description="Adds a second well, for the bot at this strength or for a second player."),
    ] = None
    undo: Annotated[
        bool | None,
        Field(description="Whether locks can be undone and redone. By default, only without `refill`."),
    ] = None
    par: Annotated[
        float | None,
        Field(
            gt=0,
            description="What earns three stars: a score if the goal has `seconds`, else a time in seconds."
            " Missing it by no more than half earns two.",
        ),
    ] = None

    @property
    def has_hold(self) -> bool:
        return self.rules.hold if self.hold is None else self.hold is not False

    @property
    def has_undo(self) -> bool:
        return not (self.refill or self.versus) if self.undo is None else self.undo

    @property
    def is_puzzle(self) -> bool:
        return not (self.refill or self.goal is None or self.versus or self.garbage)

    def well(self, left: float = 0) -> Well:
        return Well(self.width, self.height, self.rules.hidden_rows, left)

    def named(self, written: str) -> str | None:
        """The piece that has this name or, failing that, this letter; in any letter case."""
        by_letter = {self.rules.letter_of(name): name for name in self.rules.pieces}
        names = by_letter | {name: name for name in self.rules.pieces}
        return names.get(same_name(written, names) or "")

    def queued(self) -> list[str]:
        if isinstance(self.queue, str):
            by_letter = {self.rules.letter_of(name): name for name in self.rules.pieces}
            return [
                by_letter.get(mark) or self.named(mark) or mark for mark in self.queue if mark not in " ,"
            ]
        return [self.named(name) or name for name in self.queue]

    def board_letters(self) -> dict[str, str | None]:
        """What each character of `board` stands for, in any letter case."""
        known = self._cell_letters()
        return {mark: same_name(mark, known) for mark in dict.fromkeys("".join(self.board))}

    def _cell_letters(self) -> list[str]:
        return [".", "X", *map(self.rules.letter_of, self.rules.pieces)]

    def filled(self) -> Iterator[tuple[int, int, str]]:
        """The column, row and letter of each mino of `board`."""
        letters = self.board_letters()
        for row, marks in enumerate(self.board, start=self.height - len(self.board)):
            yield from (
                (column, row, letters[mark] or "X") for column, mark in enumerate(marks) if mark != "."
            )

    def starting_piece(self) -> tuple[Polyomino, tuple[int, int, int]] | None:
        """With its pose."""
        if self.piece is None or (name := self.named(self.piece.name)) is None:
            return None
        kind = Polyomino(name, self.rules, self.well())
        if self.piece.at:
            return kind, kind.pose_at(self.piece.turns, *self.piece.at)
        return kind, (self.piece.turns % len(kind.forms), *kind.entrance[1:])

    def check_board_size(self) -> Iterator[Finding]:
        if len(self.board) > self.height:
            yield (
                ("board",),
                f'The board has {len(self.board):,} rows, and the well {self.height}. Raise "height".',
            )
        for index, row in enumerate(self.board):
            if len(row) != self.width:
                yield (
                    ("board", index),
                    f"This row has {counted(len(row), 'cell')}, and the well is {self.width} wide.",
                )

    def check_board_letters(self) -> Iterator[Finding]:
        for mark, letter in self.board_letters().items():
            if letter is None:
                index = next(index for index, row in enumerate(self.board) if mark in row)
                advice = did_you_mean(mark, self._cell_letters())
                yield ("board", index, self.board[index].index(mark)), f"{shown(mark)} is no cell. {advice}"

    def check_names(self) -> Iterator[Finding]:
        written: list[tuple[KeyPath, str]] = [
            (("queue", index), name)
            for index, name in enumerate(self.queue)
            if not (isinstance(self.queue, str) and name in " ,")
        ]
        written += [(("hold",), self.hold)] if isinstance(self.hold, str) else []
        written += [(("piece", "name"), self.piece.name)] if self.piece else []
        first_places = {name: path for path, name in reversed(written)}
        for name, path in first_places.items():
            if self.named(name) is None:
                yield path, f"{shown(name)} is not a piece. {did_you_mean(name, self.rules.pieces)}"

    def check_pieces_fit(self) -> Iterator[Finding]:
        own = [self.hold, self.piece and self.has_hold and self.piece.name]
        dealt = [*self.queued(), *(self.named(name) for name in own if isinstance(name, str))]
        widths = {
            name: Polyomino(name, self.rules, self.well()).forms[0].width
            for name in self.rules.pieces
            if self.refill or name in dealt
        }
        widest = max(widths, key=widths.__getitem__, default="")
        if widths.get(widest, 0) > self.width:
            yield (
                ("width",),
                f'"width" must be at least {widths[widest]}, for the piece {shown(widest)} to fit.',
            )

    def check_something_to_play(self) -> Iterator[Finding]:
        if not (self.refill or self.queued() or self.piece or isinstance(self.hold, str)):
            yield ("refill",), 'With "refill" false there is no piece to play. Add a "queue".'

    def check_starting_piece(self) -> Iterator[Finding]:
        if start := self.starting_piece():
            cells, path = (
                start[0].cells(start[1]),
                ("piece", "at") if self.piece and self.piece.at else ("piece",),
            )
            lift = self.garbage.rows if self.garbage else 0
            filled = {(column, row - lift) for column, row, _ in self.filled()}
            for column, row in cells:
                if not self.well().contains(column, row):
                    yield path, f"The piece's cell [{column}, {row}] is outside the well."
                    return
                if (column, row) in filled or row >= self.height - lift:
                    yield (
                        path,
                        f"The piece overlaps the {'garbage' if lift else 'board'} at [{column}, {row}].",
                    )
                    return

    def check_garbage_fits(self) -> Iterator[Finding]:
        if self.garbage and self.garbage.rows + len(self.board) > self.height:
            room = max(0, self.height - len(self.board))
            yield ("garbage", "rows"), f"The well has room for {counted(room, 'row')} of garbage."

    def check_entities(self) -> Iterator[Finding]:
        count = sum(len(row) - row.count(".") for row in self.board)
        if self.garbage:
            count += self.width * (
                self.height + self.rules.hidden_rows if self.garbage.every else self.garbage.rows
            )
        if count > MAX_ENTITIES:
            yield ("garbage" if self.garbage else "board",), too_many_entities(count)

    def check_versus(self) -> Iterator[Finding]:
        if self.versus and max(self.width, self.height) > LARGEST_VERSUS_SIDE:
            yield (
                ("versus",),
                f"The limit for a versus well is {LARGEST_VERSUS_SIDE} by {LARGEST_VERSUS_SIDE}.",
            )

    def check_keys(self) -> Iterator[Finding]:
        yield from key_faults(self.rules)

    def warn_of_no_spins(self) -> Iterator[Finding]:
        if keys_of(self.goal) & {"t_spins", "t_spin_lines"} and not any(
            p.spins for p in self.rules.pieces.values()
        ):
            yield ("goal",), 'No piece of these rules scores T-spins. Try "rules": "modern".'

    def warn_of_idle_par(self) -> Iterator[Finding]:
        if self.par and not (self.goal or self.versus):
            yield ("par",), 'Stars are for a win, so "par" needs a "goal".'

    def warn_of_prefabs(self) -> Iterator[Finding]:
        if self.prefabs:
            yield ("prefabs",), 'Blocks spawns no prefabs. Pieces are made under "pieces" in "rules".'
