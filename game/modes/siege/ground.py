"""The building ground, as a level draws it."""

from collections.abc import Iterator, Sequence

from components.siege.rules import LARGEST_GROUND
from components.well.well import Square
from game.level import Finding
from game.level.wording import shown
from systems.builder.polyominoes import neighbours

FREE, WALL, ROCK, CORE = ".X#C"
LEAST_SIDE = 4
PLAIN_GROUND = (*["." * 10] * 4, *["....CC...."] * 2, *["." * 10] * 4)


def cells_marked(rows: Sequence[str], marks: str) -> list[Square]:
    return [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in marks]


def core_blocks(rows: Sequence[str]) -> list[list[Square]]:
    """Each group of core cells that join side to side, sorted, so that its corners come first and last."""
    blocks, left = [], cells_marked(rows, CORE)
    while left:
        block = [left.pop(0)]
        for cell in block:
            joined = [other for other in neighbours(*cell) if other in left]
            left = [other for other in left if other not in joined]
            block += joined
        blocks.append(sorted(block))
    return blocks


def ground_faults(rows: Sequence[str]) -> Iterator[Finding]:
    """The faults of rows that are all of one length."""
    sides = (len(rows[0]) if rows else 0, len(rows))
    if min(sides) < LEAST_SIDE or max(sides) > LARGEST_GROUND:
        yield (
            ("ground",),
            f"The ground is {LEAST_SIDE} to {LARGEST_GROUND} cells a side, not {sides[0]} by {sides[1]}.",
        )
        return
    for y, row in enumerate(rows):
        for mark in sorted(set(row) - {FREE, WALL, ROCK, CORE}):
            yield (
                ("ground", y, row.index(mark)),
                f'{shown(mark)} means nothing here. Use ".", "X", "#" or "C".',
            )
        if set(row) == {WALL}:
            yield ("ground", y), "This row is already full, and would clear. Leave a gap in it."
    for x, column in enumerate(zip(*rows, strict=True)):
        if set(column) == {WALL}:
            yield ("ground", 0, x), "This column is already full, and would clear. Leave a gap in it."
    if not (blocks := core_blocks(rows)):
        yield ("ground",), 'There is nothing to defend. Draw a core with "C".'
    for block in blocks:
        columns, lines = zip(*block, strict=True)
        if len(set(columns)) * len(set(lines)) != len(block):
            yield ("ground", block[0][1], block[0][0]), 'A core is a filled rectangle of "C".'
