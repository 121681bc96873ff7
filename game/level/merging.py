"""Joins two people's changes to one text, line by line."""

from difflib import SequenceMatcher
from itertools import pairwise


def merged(base: str, ours: str, theirs: str) -> str | None:
    """`base` with the changes of both, or None if they changed a line differently."""
    lines = base.splitlines(keepends=True)
    changes = sorted(_changes(lines, ours) | _changes(lines, theirs))
    if any(second[0] < first[1] or second[0] == first[0] for first, second in pairwise(changes)):
        return None
    for start, end, new in reversed(changes):
        lines[start:end] = new
    return "".join(lines)


def _changes(base: list[str], text: str) -> set[tuple[int, int, tuple[str, ...]]]:
    lines = text.splitlines(keepends=True)
    steps = SequenceMatcher(None, base, lines, autojunk=False).get_opcodes()
    changes = {(start, end, tuple(lines[a:b])) for kind, start, end, a, b in steps if kind != "equal"}
    if len(lines) != len(base):
        return changes
    # A map's rows are often alike, and the search can take a change to one for a move of the others.
    in_place = {(at, at + 1, (line,)) for at, line in enumerate(lines) if line != base[at]}
    return {*in_place} if len(in_place) <= sum(end - start for start, end, _ in changes) else changes
