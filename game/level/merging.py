"""Joins two people's changes to one text, line by line."""

from difflib import SequenceMatcher
from itertools import pairwise

# The lines from a start to an end, and those that take their place.
_Change = tuple[int, int, tuple[str, ...]]


def merged(base: str, ours: str, theirs: str) -> str | None:
    """`base` with the changes of both, or None if they changed a line differently."""
    lines = base.splitlines(keepends=True)
    changes = sorted(_changes(lines, ours) | _changes(lines, theirs))
    if _first_overlap(changes):
        return None
    for start, end, new in reversed(changes):
        lines[start:end] = new
    return "".join(lines)


def clashing_line(base: str, ours: str, theirs: str) -> int | None:
    """The first line of `base`, from 1, that both changed differently."""
    lines = base.splitlines(keepends=True)
    return _first_overlap(sorted(_changes(lines, ours) | _changes(lines, theirs)))


def _first_overlap(changes: list[_Change]) -> int | None:
    pairs = pairwise(changes)
    return next((later[0] + 1 for (start, end, _), later in pairs if later[0] < max(end, start + 1)), None)


def _changes(base: list[str], text: str) -> set[_Change]:
    lines = text.splitlines(keepends=True)
    steps = SequenceMatcher(None, base, lines, autojunk=False).get_opcodes()
    changes = {(start, end, tuple(lines[a:b])) for kind, start, end, a, b in steps if kind != "equal"}
    if len(lines) != len(base):
        return changes
    # A map's rows are often alike, and the search can take a change to one for a move of the others.
    in_place = {(at, at + 1, (line,)) for at, line in enumerate(lines) if line != base[at]}
    return {*in_place} if len(in_place) <= sum(end - start for start, end, _ in changes) else changes
