"""A rule set: pieces, kicks, timing and scoring, as a designer writes them. A constant of the world."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal, TypeVar

from components.core.references import ColorName
from components.declare import Field

T = TypeVar("T")

LARGEST_BOX = 8
MOST_ROWS_A_TICK = 20

Findings = Iterator[tuple[tuple[str | int, ...], str]]
Action = Literal["left", "right", "rotate_cw", "rotate_ccw", "rotate_180", "soft_drop", "hard_drop", "hold"]
Turn = Literal["0>1", "1>2", "2>3", "3>0", "1>0", "2>1", "3>2", "0>3", "0>2", "1>3", "2>0", "3>1"]
Shift = Annotated[int, Field(ge=-LARGEST_BOX, le=LARGEST_BOX)]
Kicks = Annotated[tuple[tuple[Shift, Shift], ...], Field(max_length=32)]
Amount = Annotated[int, Field(ge=0, le=1_000_000)]
Amounts = Annotated[tuple[Amount, ...], Field(min_length=1)]
Rows = Annotated[tuple[Annotated[int, Field(ge=0, le=1000)], ...], Field(min_length=1)]
Seconds = Annotated[float, Field(gt=0, le=3600)]


def entry(table: tuple[T, ...], index: int) -> T:
    """`table[index]`, or the last entry if the index is past the end."""
    return table[index] if index < len(table) else table[-1]


@dataclass(frozen=True, kw_only=True)
class BlocksPiece:
    """One kind of piece."""

    shape: Annotated[
        tuple[str, ...],
        Field(
            min_length=1,
            max_length=LARGEST_BOX,
            description="Its box before any turn: a square of `X` and `.`, which turns about its centre.",
        ),
    ]
    letter: Annotated[
        str, Field(max_length=1, description="How boards write it: not `X` or `.`. By default, its name.")
    ] = ""
    color: Annotated[ColorName, Field(description="Its colour.")] = field(default="white", compare=False)
    forms: Annotated[Literal[1, 2, 4], Field(description="How many orientations it has: 1, 2 or 4.")] = 4
    kicks: Annotated[
        str, Field(description="The name of its table in `kicks`. Without one it never kicks.")
    ] = ""
    spins: Annotated[
        bool, Field(description="Whether it scores T-spins. Its box must be 3 by 3, and it must point up.")
    ] = False

    def check_shape(self) -> Findings:
        side = len(self.shape)
        for index, row in enumerate(self.shape):
            if len(row) != side:
                advice = f"This one is {side} high, but this row is {len(row)} wide."
                yield ("shape", index), f"A shape is a square. {advice} Pad it with dots."
                return
            if stray := row.strip("X."):
                yield ("shape", index, row.index(stray[0])), 'A shape is drawn with "X" and "." alone.'
        if "X" not in "".join(self.shape):
            yield ("shape",), 'This shape is empty. Draw its cells with "X".'
        if self.spins and (side, self.forms) != (3, 4):
            yield ("spins",), "Only a piece with a 3 by 3 shape and four forms can score T-spins."


@dataclass(frozen=True, kw_only=True)
class PointsTable:
    """Points. Each list is indexed by the rows cleared at once, from 0. Its last entry covers any more."""

    rows: Annotated[Amounts, Field(description="Points for a plain lock.")] = (0,)
    mini_t_spin: Annotated[Amounts, Field(description="Points for a mini T-spin.")] = (0,)
    t_spin: Annotated[Amounts, Field(description="Points for a full T-spin.")] = (0,)
    perfect_clear: Annotated[Amounts, Field(description="Added when the well is left empty.")] = (0,)
    back_to_back_perfect_clear: Annotated[
        Amount, Field(description="Added instead for a back-to-back four that empties the well, unless 0.")
    ] = 0
    back_to_back: Annotated[
        float, Field(ge=1, le=100, description="Multiplies a four or a T-spin clear that follows another.")
    ] = 1.0
    combo: Annotated[Amount, Field(description="Added for each clear in a row before this one.")] = 0
    times_level: Annotated[bool, Field(description="Whether the level multiplies all but drops.")] = False
    soft_drop: Annotated[Amount, Field(description="Points for each row of a soft drop.")] = 0
    hard_drop: Annotated[Amount, Field(description="Points for each row of a hard drop.")] = 0


@dataclass(frozen=True, kw_only=True)
class AttackTable:
    """Rows of garbage earned. Each list except `combo` is indexed by the rows cleared at once, from 0."""

    rows: Annotated[Rows, Field(description="For a plain lock.")] = (0, 0, 1, 2, 4)
    mini_t_spin: Annotated[Rows, Field(description="For a mini T-spin.")] = (0,)
    t_spin: Annotated[Rows, Field(description="For a full T-spin.")] = (0,)
    perfect_clear: Annotated[Rows, Field(description="Added when the well is left empty.")] = (0,)
    back_to_back: Annotated[int, Field(ge=0, le=1000, description="Added for a back-to-back clear.")] = 0
    combo: Annotated[Rows, Field(description="Added, by the clears in a row before this one.")] = (0,)


@dataclass(frozen=True, kw_only=True)
class BlocksRules:
    """How pieces look, come, turn, fall and score."""

    pieces: Annotated[
        Mapping[Annotated[str, Field(min_length=1, max_length=20)], BlocksPiece],
        Field(
            min_length=1, max_length=100, description="The pieces by name. `null` removes an inherited one."
        ),
    ]
    kicks: Annotated[
        Mapping[str, Mapping[Turn, Kicks]],
        Field(
            description="Kick tables by name. For a turn such as `0>1`, a table lists the shifts"
            " `[right, down]` to try when the plain turn does not fit."
        ),
    ] = field(default_factory=dict)
    half_turns: Annotated[bool, Field(description="Whether `rotate_180` works.")] = False
    randomizer: Annotated[
        Literal["random", "bag"],
        Field(description="`random` draws each piece afresh; `bag` deals shuffled sets of one of each."),
    ] = "random"
    previews: Annotated[int, Field(ge=0, le=7, description="How many coming pieces are shown.")] = 1
    hold: Annotated[bool, Field(description="Whether a piece can be held.")] = False
    ghost: Annotated[bool, Field(description="Whether the landing place is shown.")] = field(
        default=False, compare=False
    )
    hidden_rows: Annotated[
        int,
        Field(ge=1, le=100, description="Rows above the well, where pieces spawn and the pile can reach."),
    ] = 20
    top_out: Annotated[
        Literal["pile_above", "piece_above"],
        Field(description="What loses: any of the pile above the well, or a whole piece locking there."),
    ] = "pile_above"
    fall_seconds: Annotated[
        Seconds | Annotated[tuple[Seconds, ...], Field(min_length=1)] | Literal["never"],
        Field(description="The time to fall one row, or a list of it by level. The cap is 20 rows a tick."),
    ] = 0.5
    start_level: Annotated[int, Field(ge=1, le=1000, description="The level at the start.")] = 1
    lines_per_level: Annotated[
        int, Field(ge=0, le=1_000_000, description="Lines from one level to the next. With 0 it never rises.")
    ] = 0
    lock_seconds: Annotated[
        Annotated[float, Field(ge=0, le=3600)] | Literal["never"],
        Field(description="How long a piece rests before it locks."),
    ] = 0.5
    lock_resets: Annotated[
        int,
        Field(ge=0, le=1000, description="How often a move or turn restarts that time, for each lowest row."),
    ] = 0
    scoring: Annotated[PointsTable, Field(description="The points.")] = PointsTable()
    attack: Annotated[AttackTable, Field(description="The garbage that clears send or cancel.")] = (
        AttackTable()
    )
    keys: Annotated[
        Mapping[Action, tuple[str, ...]],
        Field(description='Default keys for each action, by arcade\'s names: `"LEFT"`, `"SPACE"`, `"X"`.'),
    ] = field(default_factory=dict, compare=False)

    @property
    def has_spins(self) -> bool:
        return any(piece.spins for piece in self.pieces.values())

    def letter_of(self, name: str) -> str:
        return self.pieces[name].letter or name

    def check_letters(self) -> Findings:
        owners: dict[str, str] = {}
        for name, piece in self.pieces.items():
            letter, path = self.letter_of(name), ("pieces", name, *(("letter",) if piece.letter else ()))
            if len(letter) > 1 or letter in "X." or letter.isspace() or not letter.isprintable():
                yield path, f'"{name}" needs a "letter" for boards: one character that is not "X" or ".".'
            elif owners.setdefault(letter, name) != name:
                yield (
                    path,
                    f'"{letter}" is already the letter of "{owners[letter]}". Give this piece another.',
                )

    def check_kicks(self) -> Findings:
        for name, piece in self.pieces.items():
            if piece.kicks and piece.kicks not in self.kicks:
                known = ", ".join(f'"{table}"' for table in self.kicks) or "none"
                yield ("pieces", name, "kicks"), f'"kicks" has no table "{piece.kicks}". It has: {known}.'

    def check_hidden_rows(self) -> Findings:
        side = max(len(piece.shape) for piece in self.pieces.values())
        if self.hidden_rows < side:
            yield ("hidden_rows",), f'Pieces spawn above the well, so "hidden_rows" must be at least {side}.'
