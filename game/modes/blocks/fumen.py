"""Makes a Blocks level of a fumen, the text in which players share boards."""

import re
from typing import Any
from urllib.parse import unquote

import py_fumen

from game.level import load_level
from game.mode import Imported, Importer, ImportRequest

LONGEST = 100_000
_WIDTH, _FIELD_ROWS, _WELL_ROWS = 10, 23, 20
_START = re.compile(r"[vmd](\d{3})@", re.IGNORECASE)
_QUIZ = re.compile(r"#Q=\[([IOTSZJL]?)\]\(([IOTSZJL]?)\)([IOTSZJL]*)")
_SITES = ("fumen.zui.jp", "harddrop.com/fumen", "fumen-for-mobile")


def recognises(source: str) -> bool:
    """Whether this is meant as a fumen string or URL, even a damaged one."""
    return bool(_START.search(unquote(source))) or any(site in source for site in _SITES)


def convert(source: str) -> dict[str, Any]:
    """The first page's board and, from a quiz, its queue. Raises `ValueError`, in a player's words."""
    rows, comment = _first_page(_tidied(source))
    level: dict[str, Any] = {"mode": "blocks", "title": "Imported board", "rules": "modern", "undo": True}
    if len(rows) > _WELL_ROWS:
        level["height"] = len(rows)
    level["board"] = rows
    quiz = _QUIZ.match("".join(comment.split()))
    if quiz and (queue := "".join(quiz.groups())):
        level["queue"] = queue
    return level


def _tidied(source: str) -> str:
    """Without the address around it, and whatever pasting has added."""
    if len(source) > LONGEST:
        raise ValueError(f"This fumen has {len(source):,} characters, and the limit is {LONGEST:,}.")
    text = "".join(unquote(source).split())
    start = _START.search(text)
    if start is None:
        raise ValueError('There is no fumen in this text. A fumen starts with "v115@".')
    if start[1] not in ("115", "110"):
        raise ValueError(f'This fumen is of version {start[1]}. Save it again as "v115@" in a fumen editor.')
    data = re.split("[#&]", text[start.end() :])[0].replace("?", "")
    if not data:
        raise ValueError(f'This fumen is empty: nothing follows "{start[0]}".')
    if stray := re.search("[^A-Za-z0-9+/]", data):
        raise ValueError(f"This fumen is damaged: {stray[0]!r} cannot be part of one. Copy it again.")
    return f"v{start[1]}@{data}"


def _first_page(fumen: str) -> tuple[list[str], str]:
    """Its rows, from the highest that holds a mino, and its comment."""
    try:
        page = py_fumen.decode(fumen)[0]
        field = page.get_field()
        rows = ["".join(field.at(x, y) for x in range(_WIDTH)) for y in reversed(range(_FIELD_ROWS))]
    except Exception as error:  # The decoder's faults have no common base.
        raise ValueError("This fumen is damaged or cut short. Copy the whole of it again.") from error
    top = next((index for index, row in enumerate(rows) if row.strip("_")), len(rows))
    return [row.replace("_", ".") for row in rows[top:]], page.comment or ""


def _import(request: ImportRequest) -> Imported:
    data = convert(request.source)
    load_level(data)
    return Imported(data)


IMPORTER = Importer(reads='a fumen string, which starts with "v115@"', recognises=recognises, convert=_import)
