"""Where a round's blows and shots land, and what each does."""

from dataclasses import dataclass

import numpy as np

from components.battle.robot import WIDEST_SPLASH, Robot
from components.core.body import Health
from systems.battle.board_state import NOBODY, BoardState, matches, starts_of_runs
from systems.core.storage.table import Floats, Ints, Mask

GUARDED_SHARE = 0.5


@dataclass(frozen=True, slots=True)
class Hits:
    """For each hit: the places of who dealt it and who got it (or `NOBODY`), and its raw damage."""

    source: Ints
    target: Ints
    damage: Floats


def blows(board: BoardState, attackers: Ints, cells: Ints) -> Hits:
    """Each lands on the first enemy in the cell's queue."""
    return Hits(attackers, board.first_enemy(attackers, cells), board.crowd[Robot].damage[attackers])


def shots(board: BoardState, shooters: Ints, cells: Ints) -> Hits:
    """Each lands on the first enemy, or with `splash` on all. A repair goes to the neediest friend."""
    guns = board.guns
    low, high, whole = guns.low[shooters], guns.high[shooters], guns.whole[shooters]
    change = low
    if (high > low).any():
        extra = board.world.random.randoms(len(shooters)) * (high - low + whole)
        change = low + np.where(whole > 0, np.floor(extra), extra)
    mends, splash = guns.mends[shooters], board.crowd[Robot].splash[shooters] > 0
    plain = np.flatnonzero(~mends & ~splash)
    shot, target = plain, board.first_enemy(shooters[plain], cells[plain])
    if len(plain) < len(shooters):
        special = np.flatnonzero(mends | splash)
        which, hit = _chosen_in(board, shooters[special], cells[special], mends[special], splash[special])
        shot, target = np.concatenate([shot, special[which]]), np.concatenate([target, hit])
    through = np.where(mends, 1.0, 1.0 - board.terrain.cover[cells])
    return Hits(shooters[shot], target, (-change * through)[shot])


def _chosen_in(
    board: BoardState, shooters: Ints, cells: Ints, mends: Mask, splash: Mask
) -> tuple[Ints, Ints]:
    """Pairs of an index into `shooters` and a place that its repair or shell reaches, or `NOBODY`."""
    # Shots with the same cell, team and purpose share one list, so a crowded cell is not O(n²).
    teams = np.unique(board.team[shooters], return_inverse=True)[1]
    alike = (teams * board.terrain.size + cells) * 2 + mends
    _, leader, group = np.unique(alike, return_index=True, return_inverse=True)
    listed, candidates = _candidates(board, shooters[leader], cells[leader], mends[leader])
    which, at = matches(listed, group)
    others = candidates[at] != shooters[which]
    which, place = which[others], candidates[at[others]]
    kept = splash[which] | starts_of_runs(which)
    missed = np.flatnonzero(np.bincount(which, minlength=len(shooters)) == 0)
    return np.concatenate([which[kept], missed]), np.concatenate([place[kept], np.full(len(missed), NOBODY)])


def _candidates(board: BoardState, shooters: Ints, cells: Ints, mends: Mask) -> tuple[Ints, Ints]:
    """For each shot, the first enemies in the cell's queue, or the friends there who have lost most."""
    which, at = matches(board.cell[board.queue], cells)
    place = board.queue[at]
    fits = (board.team[place] == board.team[shooters[which]]) == mends[which]
    which, place = which[fits], place[fits]
    by_need = np.lexsort(((board.health - board.crowd[Health].maximum)[place] * mends[which], which))
    which, place = which[by_need], place[by_need]
    first = np.arange(len(which)) - which.searchsorted(which) < WIDEST_SPLASH
    return which[first], place[first]


def damage_dealt(board: BoardState, hits: Hits, guarding: Mask) -> Floats:
    """The damage of each hit after armour and then guarding. It is meaningless for a miss."""
    raw = hits.damage
    damage = np.maximum(raw - board.crowd[Robot].armor[hits.target], np.minimum(raw, 1.0))
    guarded = guarding[hits.target]
    if np.count_nonzero(guarded):
        damage[guarded & (raw > 0.0)] *= GUARDED_SHARE
    # Whole 64ths add up exactly in any order, so equal armies stay exactly equal.
    rounded: Floats = np.copysign(np.ceil(np.abs(damage) * 64.0 - 1e-6), damage) / 64.0 + 0.0
    return rounded
