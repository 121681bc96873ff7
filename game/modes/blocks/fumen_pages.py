"""The fumen format: pages of a field, a piece and a comment, packed as digits of base 64."""

import re
import string
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from urllib.parse import quote

WIDTH = 10
# The rows of the field in each version. One more, the garbage row, lies under the floor.
ROWS = {"115": 23, "110": 21}

_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
_MARKS = ".ILOZTJSX"
_EMPTY_ROW = "." * WIDTH
# A page's flags, lowest bit first.
_RISE, _MIRROR, _COLOUR, _COMMENT, _NO_LOCK = 1, 2, 4, 8, 16
# Each piece upside down, turned right, upright and turned left: its cells' indexes from its position.
_SHAPES = {
    "I": ((-1, 0, 1, 2), (-10, 0, 10, 20), (-1, 0, 1, 2), (-10, 0, 10, 20)),
    "L": ((-1, 0, 1, 9), (-10, 0, 10, 11), (-9, -1, 0, 1), (-11, -10, 0, 10)),
    "O": ((0, 1, 10, 11),) * 4,
    "Z": ((-1, 0, 10, 11), (-9, 0, 1, 10)) * 2,
    "T": ((-1, 0, 1, 10), (-10, 0, 1, 10), (-10, -1, 0, 1), (-10, -1, 0, 10)),
    "J": ((-1, 0, 1, 11), (-10, -9, 0, 10), (-11, -1, 0, 1), (-10, 0, 9, 10)),
    "S": ((0, 1, 9, 10), (-11, -1, 0, 10)) * 2,
}


@dataclass(frozen=True, slots=True)
class Page:
    # The field's rows, top first: without the piece, and with it.
    rows: list[str]
    rows_with_piece: list[str]
    garbage: str
    # A letter, or empty.
    piece: str
    # Empty unless this page sets one.
    comment: str
    # Whether the field differs from what the page before left.
    redrawn: bool
    # What happens on the way to the next page.
    locks: bool
    rises: bool
    mirrors: bool


def decode(data: str, version: str) -> list[Page]:
    """The pages of the digits after "v115@". Raises `ValueError` or `IndexError` if they are damaged."""
    digits = [_DIGITS.index(digit) for digit in reversed(data)]
    size = (ROWS[version] + 1) * WIDTH
    field, repeats = "." * size, 0
    pages = []
    while digits:
        before = field
        if repeats:
            repeats -= 1
        else:
            field = _changed(field, digits)
            repeats = _take(digits, 1) if field == before else 0
        action, piece = divmod(_take(digits, 3), 8)
        action, turn = divmod(action, 4)
        flags, position = divmod(action, size)
        letter = _MARKS[piece].strip(".")
        *rows, garbage = _rows(field)
        page = Page(
            rows,
            _rows(_with_piece("".join(rows), letter, turn, position)),
            garbage,
            letter,
            comment=_comment(digits) if flags & _COMMENT else "",
            redrawn=field != before,
            locks=not flags & _NO_LOCK,
            rises=bool(flags & _RISE),
            mirrors=bool(flags & _MIRROR),
        )
        pages.append(page)
        field = _after_lock(page) if page.locks else field
    return pages


def encode(rows: Sequence[str], comment: str) -> str:
    """A fumen of one page, whose `rows` stand on the floor. `comment` is a short ASCII text."""
    field = "".join([*rows, _EMPTY_ROW]).rjust((ROWS["115"] + 1) * WIDTH, ".")
    runs = ((_MARKS.index(mark), len(list(run))) for mark, run in groupby(field))
    data = "".join(_digits((change + 8) * len(field) + length - 1, 2) for change, length in runs)
    data += "" if field.strip(".") else _digits(0, 1)
    data += _digits((_COLOUR | _COMMENT * bool(comment)) * len(field) * 32, 3)
    if escaped := quote(comment):
        data += _digits(len(escaped), 2)
        for four in re.findall(".{1,4}", escaped):
            data += _digits(sum((ord(each) - 32) * 96**place for place, each in enumerate(four)), 5)
    return f"v115@{data}"


def _take(digits: list[int], count: int) -> int:
    return sum([digits.pop() << 6 * place for place in range(count)])


def _digits(number: int, count: int) -> str:
    return "".join(_DIGITS[number >> 6 * place & 63] for place in range(count))


def _rows(field: str) -> list[str]:
    return [field[start : start + WIDTH] for start in range(0, len(field), WIDTH)]


def _changed(field: str, digits: list[int]) -> str:
    """A field is stored as runs of the same difference from the one before."""
    marks = dict(enumerate(_MARKS))
    result = ""
    while len(result) < len(field):
        change, more = divmod(_take(digits, 2), len(field))
        run = field[len(result) : len(result) + more + 1]
        result += "".join(marks.get(_MARKS.index(mark) + change - 8, "?") for mark in run)
        if len(run) <= more or "?" in result:
            raise ValueError("A run does not fit the field.")
    return result


def _with_piece(field: str, letter: str, turn: int, position: int) -> str:
    cells = list(field)
    for offset in _SHAPES[letter][turn] if letter else ():
        index = position + offset
        if abs(index % WIDTH - position % WIDTH) > 2:
            raise ValueError("A piece is through the side of the field.")
        if index >= 0:
            cells[index] = letter
    return "".join(cells)


def _comment(digits: list[int]) -> str:
    length = _take(digits, 2)
    escaped = "".join(_characters(digits, length))[:length]
    # As JavaScript's `escape` wrote it, in UTF-16.
    text = re.sub(r"%u([\dA-F]{4})|%([\dA-F]{2})", lambda code: chr(int(code[1] or code[2], 16)), escaped)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _characters(digits: list[int], length: int) -> Iterator[str]:
    for _ in range(0, length, 4):
        four = _take(digits, 5)
        yield from (chr(four // 96**place % 96 + 32) for place in range(4))


def _after_lock(page: Page) -> str:
    rows, garbage = [row for row in page.rows_with_piece if "." in row], page.garbage
    if page.rises:
        rows, garbage = [*rows, garbage], _EMPTY_ROW
    if page.mirrors:
        rows = [row[::-1] for row in rows]
    return "".join([_EMPTY_ROW] * len(page.rows) + rows)[-len(page.rows) * WIDTH :] + garbage
