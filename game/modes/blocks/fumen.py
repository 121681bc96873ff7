"""Blocks levels to and from fumens, the texts in which players share boards."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile
from typing import Any
from urllib.parse import unquote

from game.level import load_level
from game.level.wording import counted, shown
from game.mode import Imported, Importer, ImportRequest
from game.modes.blocks.fumen_pages import ROWS, WIDTH, Page, decode, encode
from game.modes.blocks.level import LONGEST_QUEUE, BlocksLevel

LONGEST = 100_000
# What a comment holds, less the quiz's own marks.
LONGEST_QUIZ = 4_000
_WELL_ROWS = 20
_LONGEST_DESCRIPTION = 2_000
_PIECES = frozenset("IOTSZJL")
_START = re.compile(r"[vmd](\d{3})@", re.IGNORECASE)
_QUIZ = re.compile(
    r"\s*#Q=\s*\[([IOTSZJL ]*)\]\s*\(([IOTSZJL ]*)\)((?:[IOTSZJL\s]*(?=;|$))|[IOTSZJL]*);?", re.IGNORECASE
)
_SITES = ("fumen.zui.jp", "harddrop.com/fumen", "fumen-for-mobile")


def recognises(source: str) -> bool:
    """Whether this is meant as a fumen string or URL, even a damaged one."""
    return bool(_START.search(unquote(source))) or any(site in source for site in _SITES)


def convert(source: str) -> dict[str, Any]:
    """The data of the level that `read` makes."""
    return read(source).data


def read(source: str) -> Imported:
    """A level, and notes on what it could not keep. Raises `ValueError`, in a player's words."""
    pages = _pages(source)
    start = next((index for index, page in enumerate(pages) if _shows_something(page)), 0)
    notes = [f"Skipped {counted(start, 'empty page')} at the start."] if start else []
    notes += _on_pages(
        "the comment", [bool(page.comment) and index != start for index, page in enumerate(pages)], 1
    )
    first, *later = pages = pages[start:]
    quiz = _QUIZ.match(first.comment)
    queue = "".join("".join(quiz.groups()).upper().split()) if quiz else ""
    played = "".join(page.piece for page in pages if page.locks or page is pages[-1])
    # Pages that start with no move and are then drawn by hand are separate pictures, not one game.
    is_game = later and played and (first.piece or not any(page.redrawn for page in later))
    rows = first.rows
    if quiz and queue:
        notes += [f"The quiz's held piece, {queue[0]}, comes first in the queue."] * bool(quiz[1].strip())
        if later or first.piece:
            notes.append(f"The quiz gives the queue. Left out the moves on {counted(len(pages), 'page')}.")
    elif is_game:
        queue = played[:LONGEST_QUEUE]
        notes.append(f"The pieces of the {len(pages):,} pages became the queue: {shown(queue)}.")
        notes += _not_played(pages, start + 1)
        notes += [f"The queue was cut to its limit of {LONGEST_QUEUE:,} pieces."] * (queue != played)
    else:
        rows = first.rows_with_piece
        notes += [f"The {first.piece} piece on show became part of the board."] * bool(first.piece)
        notes += [f"Left out {counted(len(later), 'later page')}: a level has one board."] * bool(later)
    if first.garbage.strip("."):
        notes.append("Left out the garbage row under the floor.")
    notes += _on_pages("the rise of garbage", [page.rises for page in pages], start + 1)
    notes += _on_pages("the mirroring", [page.mirrors for page in pages], start + 1)
    comment = " ".join(first.comment[quiz.end() if quiz else 0 :].split())
    if len(comment) > _LONGEST_DESCRIPTION:
        notes.append(f"The comment was cut to its limit of {_LONGEST_DESCRIPTION:,} characters.")
    return Imported(_level(rows, queue, comment[:_LONGEST_DESCRIPTION]), notes=tuple(notes))


def as_fumen(level: BlocksLevel) -> str:
    """The board, with the hold, the piece in play and the queue as a quiz.

    Raises `ValueError`, in a player's words, for what a fumen cannot hold.
    """
    if level.width != WIDTH:
        raise ValueError(f"A fumen is {WIDTH} cells wide, and this well is {level.width}.")
    letters = level.board_letters()
    marks = {ord(mark): each if each in {*_PIECES, "."} else "X" for mark, each in letters.items()}
    rows = _from_the_top([row.translate(marks) for row in level.board])
    if len(rows) > ROWS["115"]:
        raise ValueError(f"A fumen has {ROWS['115']} rows, and this board has {len(rows)}.")
    held = [level.named(level.hold) or ""] if isinstance(level.hold, str) else []
    coming = ([level.named(level.piece.name) or ""] if level.piece else []) + level.queued()
    if other := next((name for name in held + coming if name not in _PIECES), None):
        raise ValueError(f"A fumen holds only the seven tetrominoes, and {shown(other)} is not one.")
    if len(coming) > LONGEST_QUIZ:
        raise ValueError(f"A fumen holds a queue of {LONGEST_QUIZ:,}, and this one has {len(coming):,}.")
    hold, queue = "".join(held), "".join(coming)
    return encode(rows, f"#Q=[{hold}]({queue[:1]}){queue[1:]}" if hold or queue else "")


def _pages(source: str) -> list[Page]:
    """Ignores the address around the fumen, and whatever pasting has added."""
    if len(source) > LONGEST:
        raise ValueError(f"This fumen has {len(source):,} characters, and the limit is {LONGEST:,}.")
    text = "".join(unquote(source).split())
    start = _START.search(text)
    if start is None:
        raise ValueError('There is no fumen in this text. A fumen starts with "v115@".')
    if start[1] not in ROWS:
        raise ValueError(f'This fumen is of version {start[1]}. Save it again as "v115@" in a fumen editor.')
    data = re.split("[#&]", text[start.end() :])[0].replace("?", "")
    if not data:
        raise ValueError(f'This fumen is empty: nothing follows "{start[0]}".')
    if stray := re.search("[^A-Za-z0-9+/]", data):
        raise ValueError(f"This fumen is damaged: {stray[0]!r} cannot be part of one. Copy it again.")
    try:
        return decode(data, start[1])
    except (ValueError, IndexError):
        raise ValueError("This fumen is damaged or cut short. Copy the whole of it again.") from None


def _shows_something(page: Page) -> bool:
    return bool(page.piece or page.comment.startswith("#Q=") or _from_the_top(page.rows))


def _from_the_top(rows: Sequence[str]) -> list[str]:
    """From the highest row that holds a mino."""
    return list(dropwhile(lambda row: not row.strip("."), rows))


def _not_played(pages: Sequence[Page], first_number: int) -> Iterator[str]:
    passing = [bool(page.piece) and not page.locks for page in pages[:-1]]
    yield from _on_pages("the piece that does not lock", passing, first_number)
    yield from _on_pages("the change to the board", [page.redrawn for page in pages[1:]], first_number + 1)


def _on_pages(what: str, found: Sequence[bool], first_number: int) -> list[str]:
    numbers = [number for number, each in enumerate(found, first_number) if each]
    others = f" and {counted(len(numbers) - 1, 'later page')}" if len(numbers) > 1 else ""
    return [f"Left out {what} on page {number}{others}." for number in numbers[:1]]


def _level(rows: Sequence[str], queue: str, description: str) -> dict[str, Any]:
    level: dict[str, Any] = {"mode": "blocks", "title": "Imported board"}
    level |= {"description": description} if description else {}
    level |= {"rules": "modern", "undo": True}
    board = _from_the_top(rows)
    if len(board) > _WELL_ROWS:
        level["height"] = len(board)
    return level | {"board": board} | ({"queue": queue} if queue else {})


def _import(request: ImportRequest) -> Imported:
    imported = read(request.source)
    load_level(imported.data)
    return imported


IMPORTER = Importer(
    reads='a fumen string, which starts with "v115@"',
    recognises=recognises,
    convert=_import,
    reads_pasted_text=True,
)
