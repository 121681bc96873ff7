"""Turns the wishes of all who march in a round into steps, in one pass over every army."""

from functools import cache
from typing import NamedTuple

import numpy as np

from components.battle.robot import GUARD, STEP, Robot
from systems.battle.flood import FAR, Distances
from systems.battle.picture import Picture
from systems.battle.terrain import ACROSS, DOWN
from systems.dice import Dice
from systems.storage.table import Floats, Ints, Mask

# Among equally good steps a straight one is likelier, but never certain: two robots that mirror each
# other round a pillar would else circle it for ever.
_DIAGONAL_COST = 0.2
_WHIM = 0.3
# Now and then a robot shoves through, so that a jam of friends never lasts.
_SHOVING = 0.08
_WHIM_ROWS = 4096


class March(NamedTuple):
    """Some robots of one side, with a row for each and a column for each of the nine cells around it."""

    places: Ints
    # In steps.
    cost: Floats
    # What friends in the cell add to that, and what each one more would.
    crowding: Floats
    dislike: float
    # The distances that a long stride must go on lowering, if it may be long.
    distance: Distances | None = None


@cache
def _whim_table() -> Floats:
    """One draw picks a row, which is cheaper than nine draws."""
    table = Dice(0).randoms(_WHIM_ROWS * 9).reshape(_WHIM_ROWS, 9)
    table.setflags(write=False)
    return table


@cache
def _step_whims() -> Floats:
    table: Floats = _WHIM * _whim_table() + _DIAGONAL_COST * (ACROSS * DOWN != 0)
    table.setflags(write=False)
    return table


def whims(dice: Dice, rows: int) -> Floats:
    """For each row, nine draws from 0 to 1, to break ties without favouring any direction."""
    return _whim_table().take((dice.randoms(rows) * _WHIM_ROWS).astype(np.int64), axis=0)


class Footwork:
    """Marches are added squad by squad, and settled together."""

    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        self.marches: list[March] = []

    def settle(self, orders: Ints) -> None:
        """Writes each marcher's step. One that stays where it is, or cannot move, guards."""
        if not self.marches:
            return
        picture, marches = self._picture, self.marches
        places = np.concatenate([march.places for march in marches])
        cells, draws = picture.cell.take(places), picture.world.random.randoms(len(places))
        polite = draws > _SHOVING
        cost = np.concatenate([march.crowding for march in marches])
        cost *= polite[:, None]
        cost += np.concatenate([march.cost for march in marches])
        tempted = _step_whims().take((draws * _WHIM_ROWS).astype(np.int64), axis=0)
        tempted += cost
        tempted[picture.terrain.barred.take(cells, axis=0)] = 4.0 * FAR
        choice = tempted.argmin(axis=1)
        self._give_way(choice, cells, cost, polite)
        stride = picture.crowd[Robot].stride.take(places)
        choice *= stride > 0
        length = self._lengths(cells, choice, stride) if stride.max() > 1 else 1
        orders[0][places] = np.where(choice, STEP, GUARD)
        orders[1][places] = ACROSS.take(choice) * length
        orders[2][places] = DOWN.take(choice) * length

    def _give_way(self, choice: Ints, cells: Ints, cost: Floats, polite: Mask) -> None:
        """Of a squad's robots who chose one cell, the later stay put once it would be too crowded."""
        terrain, each = self._picture.terrain, np.arange(len(choice))
        squad = np.arange(len(self.marches)).repeat([len(march.places) for march in self.marches])
        wanted = cells + terrain.around.take(choice) + squad * terrain.size
        line = wanted.argsort(kind="stable")
        wanted = wanted.take(line)
        ahead = each - wanted.searchsorted(wanted)
        late = ahead.nonzero()[0]
        if len(late):
            who = line.take(late)
            dislike = np.array([march.dislike for march in self.marches]).take(squad.take(who))
            crowded = cost[who, choice.take(who)] + dislike * ahead.take(late) >= cost[who, 0]
            choice[who[crowded & polite.take(who) & (dislike > 0)]] = 0

    def _lengths(self, cells: Ints, choice: Ints, stride: Floats) -> Ints:
        """How far each strides: for as long as that brings it nearer, and not onto the goal."""
        terrain, length, end = self._picture.terrain, np.ones(len(cells), np.int64), 0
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
