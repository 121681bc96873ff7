"""Boards compared as pictures."""

from collections.abc import Sequence
from itertools import zip_longest

from game.engine import Game

EMPTY, ANY_FILLED = ".", "?"


def assert_board(board: Game | Sequence[str], expected: str | Sequence[str]) -> None:
    """The board looks like the picture, in which `?` stands for any filled cell.

    As in a level file, the picture rests on the floor, and all above it is empty.

    Args:
        board: A game with a `board` in its state, or rows.
        expected: Rows, or one text with a row on each line; indentation is ignored.
    """
    __tracebackhide__ = True
    if isinstance(board, Game):
        state = board.state()
        if "board" not in state:
            raise TypeError(f"{board.mode.title} has no board in its state. Pass rows of text instead.")
        board = state["board"]
    found, wanted = _rows(board), _rows(expected)
    blank, height = EMPTY * len(found[0] if found else ""), max(len(found), len(wanted))
    wanted = [blank] * (height - len(wanted)) + wanted
    above = height - len(found)
    found = [""] * above + found
    wanted = [_filled_in(row, found_row) for row, found_row in zip(wanted, found, strict=True)]
    if wanted != found:
        raise AssertionError("\n".join(["The boards differ.", *side_by_side(wanted, found, first=-above)]))


def _rows(board: Game | str | Sequence[str]) -> list[str]:
    assert not isinstance(board, Game)
    return board.split() if isinstance(board, str) else list(board)


def _filled_in(wanted: str, found: str) -> str:
    return "".join(
        found[place] if cell == ANY_FILLED and found[place : place + 1] not in ("", EMPTY) else cell
        for place, cell in enumerate(wanted)
    )


def side_by_side(
    left: Sequence[str], right: Sequence[str], names: tuple[str, str] = ("expected", "found"), first: int = 0
) -> list[str]:
    """Two boards in columns, with a mark for each cell that differs. Empty rows at the top are left out."""
    pairs = list(zip_longest(left, right, fillvalue=""))
    width = max(map(len, [*left, *right, *names]))
    start = next((row for row, (a, b) in enumerate(pairs) if a != b or a.strip(EMPTY)), 0)
    lines = [f"row  {names[0]:{width}}  {names[1]:{width}}  differences"]
    for row in range(max(0, start - 1), len(pairs)):
        a, b = pairs[row]
        marks = "".join(EMPTY if x == y else "^" for x, y in zip_longest(a, b)) if a != b else ""
        lines.append(f"{row + first:>3}  {a:{width}}  {b:{width}}  {marks}".rstrip())
    return lines
