"""Counting the tilings of a 6 by 10 rectangle by the twelve pentominoes."""

import warnings
from collections.abc import Iterator

import numpy as np

from benchmarks.bench import Bench, in_turns, peer, require
from benchmarks.measurements import Measurement, compared
from game import Game
from game.modes.builder.standard_pieces import STANDARD_PIECES

WIDTH, HEIGHT = 10, 6
# The 2,339 known solutions, each in its four reflections and turns.
TILINGS = 9356


def beside_xcover(bench: Bench) -> Iterator[Measurement]:
    with warnings.catch_warnings(action="ignore"):
        xcover = peer("xcover")
        options = list(_placements())
        # The first call compiles it.
        next(xcover.covers(options))
    target = ["X" * WIDTH] * HEIGHT
    level = bench.level(
        {"mode": "builder", "pieces": "pentominoes", "flip": True, "stock": 1, "target": target}
    )

    def ours() -> None:
        with Game(level, seed=1) as game:
            require(game.mode.solve and game.mode.solve(game, True, 600).count == TILINGS, "we miscounted")

    def theirs() -> None:
        require(sum(1 for _ in xcover.covers(options)) == TILINGS, "xcover miscounted")

    mine, other = in_turns(3, lambda: bench.milliseconds(ours), lambda: bench.milliseconds(theirs))
    note = f"both count {TILINGS:,}; xcover lists each, where Fivefold merges partial tilings"
    yield compared("Counting 6 by 10 pentomino tilings", mine, "xcover, warm", other, at_most=3, note=note)


def _placements() -> Iterator[list[str]]:
    """Each way to lay a piece: its name, and the cells that it covers."""
    for name, (rows, _) in STANDARD_PIECES["pentominoes"].items():
        piece = np.array([[cell == "X" for cell in row] for row in rows])
        turned = (np.rot90(side, turns) for side in (piece, piece.T) for turns in range(4))
        for cells in sorted({tuple(map(tuple, np.argwhere(form).tolist())) for form in turned}):
            for top in range(HEIGHT - max(row for row, _ in cells)):
                for left in range(WIDTH - max(column for _, column in cells)):
                    yield [name, *(f"{left + column},{top + row}" for row, column in cells)]
