"""Answers `solve`: is there a tiling, what is one, and how many are there?"""

import time
from collections.abc import Callable

from components.builder.pieces import Cells
from components.builder.table import Silhouette
from game.engine import Game
from game.mode import Verdict
from game.modes.builder.counting import count_tilings
from game.wording import counted
from systems.builder.exact_cover import WORK_PER_TICK, ExactCoverSearch
from systems.builder.puzzle import puzzle_of

# Shares of the time limit. A search can get stuck in dead ends, which counting merges and rules out faster.
_SEARCH_SHARE, _COUNT_SHARE, _LONGEST_FIRST_SEARCH = 0.2, 0.6, 2.0


def solve(game: Game, count: bool, seconds: float) -> Verdict:
    """Solves the whole target, whatever lies on the table."""
    if not game.world.query(Silhouette):
        raise ValueError('This level has no "target", so there is nothing to solve.')
    puzzle, started = puzzle_of(game.world), time.monotonic()

    def within(limit: float) -> Callable[[], bool]:
        return lambda: time.monotonic() - started < limit

    search = ExactCoverSearch(puzzle, puzzle.target, puzzle.left_after(), [])
    found = _run(search, within(min(seconds * _SEARCH_SHARE, _LONGEST_FIRST_SEARCH)))
    tilings = None
    if found is None or (found and count):
        tilings = count_tilings(puzzle, within(seconds if count else seconds * _COUNT_SHARE))
    if found is None:
        found = False if tilings == 0 else _run(search, within(seconds))
    if found is False:
        return Verdict(False, 0 if count else None)
    if found is None:
        # Counting may have finished although the search for an example has not.
        return Verdict(True, tilings if count else None) if tilings else Verdict(None)
    pieces = puzzle.pieces_of(search.placements)
    solution = [{"name": name, "cells": list(map(list, cells))} for name, cells in pieces]
    lines, summary = (
        _drawn(game.world.single(Silhouette).rows, pieces),
        f"with {counted(len(pieces), 'piece')}",
    )
    return Verdict(True, tilings if count else None, solution, lines, summary=summary)


def _run(search: ExactCoverSearch, in_time: Callable[[], bool]) -> bool | None:
    found = search.advance(WORK_PER_TICK)
    while found is None and in_time():
        found = search.advance(WORK_PER_TICK)
    return found


def _drawn(rows: tuple[str, ...], pieces: list[tuple[str, Cells]]) -> tuple[str, ...]:
    """The tiling with a wall between pieces, each mino marked with its piece's initial."""
    owner = {cell: number for number, (_, cells) in enumerate(pieces) for cell in cells}
    lines = []
    for y in range(len(rows) + 1):
        walls, minos = "", ""
        for x in range(len(rows[0]) + 1):
            here, left, above = owner.get((x, y)), owner.get((x - 1, y)), owner.get((x, y - 1))
            corner = len({here, left, above, owner.get((x - 1, y - 1))}) > 1
            walls += ("+" if corner else " ") + ("---" if here != above else "   ")
            initial = " " if here is None else pieces[here][0][0]
            mark = initial if initial.isascii() and initial.isprintable() else "#"
            minos += f"{'|' if here != left else ' '} {mark} "
        lines += [walls.rstrip(), minos.rstrip()]
    return tuple(lines[:-1])
