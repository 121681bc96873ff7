"""Finds each shooter the best cell that it can hit."""

from collections.abc import Iterator

import numpy as np

from systems.battle.board_state import BoardState, starts_of_runs
from systems.core.storage.table import Floats, Ints, Mask

# Shooters are taken in groups, so that their table of candidates stays within this many entries.
_TABLE_SIZE = 1 << 18


def best_shots(board: BoardState, shooters: Ints, targets: Mask, appeal: Floats | None) -> Ints:
    """Three rows (shooter's index, column offset, row offset) for shooters with a target in range and sight.

    Args:
        appeal: A bonus for each cell, which is subtracted from its distance in cells.
    """
    found = [np.empty((3, 0), np.int64)]
    for places, across, down in _in_range(board, shooters, targets):
        if not len(places):
            continue
        cells = board.cell[places]
        cost = np.sqrt(across * across + down * down) + 1.5 * board.world.random.randoms(len(places))
        if appeal is not None:
            cost -= appeal[cells + across + down * board.terrain.width]
        ranked = np.lexsort((cost, places))
        ranked = ranked[board.terrain.in_sight(cells, across, down)[ranked]]
        best = ranked[starts_of_runs(places[ranked])]
        found.append(np.array([places[best], across[best], down[best]]))
    return np.concatenate(found, axis=1)


def _in_range(board: BoardState, shooters: Ints, targets: Mask) -> Iterator[tuple[Ints, Ints, Ints]]:
    """Each pair of a shooter and a target cell within its range, as its place and the cell's offset.

    It looks through the cells in range or through the targets, whichever are fewer.
    """
    terrain, reach = board.terrain, board.guns.range
    radius = int(reach[shooters].max())
    cells = targets.nonzero()[0]
    square = (2 * radius + 1) ** 2
    group = _TABLE_SIZE // max(min(square, len(cells)), 1) + 1
    for start in range(0, len(shooters), group):
        places = shooters[start : start + group]
        column, row = board.column[places], board.row[places]
        if square < len(cells):
            across, down = np.indices((2 * radius + 1,) * 2).reshape(2, -1) - radius
            hit = targets.take(board.cell[places, None] + (across + down * terrain.width), mode="clip")
            who, which = hit.nonzero()
            across, down = across[which], down[which]
            kept = terrain.holds(column[who] + across, row[who] + down)
            kept &= across * across + down * down <= reach[places[who]] ** 2
            yield places[who[kept]], across[kept], down[kept]
        else:
            target_column, target_row = terrain.column_row(cells)
            across, down = target_column - column[:, None], target_row - row[:, None]
            near = across * across + down * down <= (reach[places] ** 2)[:, None]
            yield places[near.nonzero()[0]], across[near], down[near]
