"""Chooses the step of every robot that moves in a round, from its costs, in one pass over all armies."""

from functools import cache
from typing import NamedTuple

import numpy as np

from components.battle.robot import GUARD, STEP, Robot
from systems.battle.board_state import BoardState
from systems.battle.flood import FAR, Distances
from systems.battle.orders import Orders
from systems.battle.terrain import ACROSS, DOWN
from systems.core.rng import Rng
from systems.core.storage.table import Floats, Ints

# Among equally good steps a straight one is likelier, but never certain: two robots that mirror each
# other round a pillar would otherwise circle it for ever.
_DIAGONAL_COST = 0.2
_JITTER = 0.3
# Now and then a robot shoves through, so that a jam of friends never lasts.
_SHOVING = 0.08
_JITTER_BITS = 12
_JITTER_ROWS = 1 << _JITTER_BITS
# At a spacing of 1, what each friend in a cell costs, against 1 for a step lost.
_CROWD_COST = 1.5
# With negative spacing, one friend in a cell attracts as much as many. In its own cell a robot counts too.
_COMPANY = np.array([2] + [1] * 8)
_ORDER_OF_WAY = np.array([GUARD] + [STEP] * 8)


class March(NamedTuple):
    """Some robots of one side, with a row for each and a column for each of the nine cells around it."""

    places: Ints
    # In steps.
    cost: Floats
    # How many of the side are there, and the strategy's `spacing`.
    friends: Ints
    spacing: float = 0.0
    # The distances that a long stride must go on lowering, if it may be long.
    distance: Distances | None = None

    def crowding(self) -> tuple[Ints, float]:
        """The friends who count in each cell, and what each of them adds to its cost."""
        if self.spacing < 0:
            return np.minimum(self.friends, _COMPANY), self.spacing / 2
        return self.friends, self.spacing * _CROWD_COST


class _JitterTables(NamedTuple):
    """Precomputed rows of nine random numbers. Picking a row takes one draw instead of nine."""

    for_blows: Floats
    for_steps: Floats


@cache
def _jitter_tables() -> _JitterTables:
    draws = Rng(0).randoms(_JITTER_ROWS * 9).reshape(_JITTER_ROWS, 9)
    tables = _JitterTables(draws + 1, _JITTER * draws + _DIAGONAL_COST * (ACROSS * DOWN != 0))
    for table in tables:
        table.setflags(write=False)
    return tables


def tie_breakers(rng: Rng, rows: int) -> Floats:
    """For each row, nine draws from 1 to 2, to break ties without favouring any direction."""
    return _jitter_tables().for_blows.take(rng.leading_bits(rows, _JITTER_BITS), axis=0)


class StepPlanner:
    """Each squad adds its `March`, and `settle` then chooses all the steps together."""

    def __init__(self, board: BoardState) -> None:
        self._board = board
        self.marches: list[March] = []

    def settle(self, orders: Orders) -> None:
        """Writes each marcher's step. One that stays where it is, or cannot move, guards."""
        if not self.marches:
            return
        board, marches = self._board, self.marches
        sizes = [len(march.places) for march in marches]
        places = np.concatenate([march.places for march in marches])
        cells, draws = board.cell[places], board.world.random.randoms(len(places))
        friends, dislikes = zip(*[march.crowding() for march in marches], strict=True)
        dislike = np.array(dislikes).repeat(sizes)
        dislike[draws <= _SHOVING] = 0.0
        cost = np.concatenate(friends).astype(np.float64)
        # No robot is in its own way.
        cost[:, 0] -= 1.0
        cost *= dislike.repeat(9).reshape(-1, 9)
        cost += np.concatenate([march.cost for march in marches])
        jittered = _jitter_tables().for_steps.take((draws * _JITTER_ROWS).astype(np.int64), axis=0)
        jittered += cost
        jittered[board.terrain.barred.take(cells, axis=0)] = 4.0 * FAR
        choice = jittered.argmin(axis=1)
        self._give_way(choice, cells, cost, dislike, sizes)
        stride = board.crowd[Robot].stride[places]
        if np.count_nonzero(stride != 1.0):
            choice[stride == 0.0] = 0
            length = self._lengths(cells, choice, stride)
            across, down = ACROSS[choice] * length, DOWN[choice] * length
        else:
            across, down = ACROSS[choice], DOWN[choice]
        orders.order[places], orders.across[places], orders.down[places] = _ORDER_OF_WAY[choice], across, down

    def _give_way(self, choice: Ints, cells: Ints, cost: Floats, dislike: Floats, sizes: list[int]) -> None:
        """When too many of a squad choose one cell, the later ones stay where they are."""
        terrain, each = self._board.terrain, np.arange(len(choice))
        # Each squad's cells are numbered apart.
        wanted = np.arange(0, len(sizes) * terrain.size, terrain.size).repeat(sizes)
        wanted += cells
        wanted += terrain.around[choice]
        line = wanted.argsort(kind="stable")
        wanted, ahead = wanted[line], np.empty(len(line), np.int64)
        ahead[line] = each - wanted.searchsorted(wanted)
        crush = dislike * ahead.astype(np.float64)
        choice[(crush > 0.0) & (cost[each, choice] + crush >= cost[:, 0])] = 0

    def _lengths(self, cells: Ints, choice: Ints, stride: Floats) -> Ints:
        """Each step's length: it goes on while it gets nearer to the goal, and stops short of it."""
        terrain, length, end = self._board.terrain, np.ones(len(cells), np.int64), 0
        for march in self.marches:
            start, end = end, end + len(march.places)
            going = start + ((stride[start:end] > 1) & (choice[start:end] > 0)).nonzero()[0]
            while march.distance is not None and len(going):
                offset = terrain.around[choice[going]]
                reached = cells[going] + offset * length[going]
                here, ahead = march.distance[reached], march.distance[reached + offset]
                gains = ((ahead < here) & (ahead > 0)) | ((here == FAR) & (not terrain.has_walls))
                going = going[gains & ~terrain.barred[reached, choice[going]]]
                length[going] += 1
                going = going[stride[going] > length[going]]
        return length
