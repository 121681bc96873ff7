"""What a strategy works on: some of one army's robots, as arrays, and the orders chosen so far."""

from functools import cached_property

import numpy as np

from components.battle.robot import GUARD, STEP, UNDECIDED, Robot
from components.body import Health
from systems.battle.flood import FAR, Distances
from systems.battle.picture import Picture
from systems.battle.terrain import ACROSS, DOWN
from systems.storage.table import Floats, Ints, Mask

# Among equally good steps a straight one is likelier, but never certain: two robots that mirror each
# other round a pillar would else circle it for ever.
_DIAGONAL_COST = np.where(ACROSS * DOWN != 0, 0.2, 0.0)
_WHIM = 0.3
# At a spacing of 1, what each friend in a cell costs, against 1 for a step lost.
_CROWD_COST = 1.5
_SHOVING = 0.08
_BLOCKED = 4.0 * FAR
_LANDMARKS = 64


class Side:
    """The picture as one team sees it. Its squads share what is worked out here."""

    def __init__(self, picture: Picture, team: float) -> None:
        self.picture = picture
        self.is_friend: Mask = picture.team == team
        self.friends: Ints = self.is_friend.nonzero()[0]
        self.enemies: Ints = (~self.is_friend).nonzero()[0]
        self.enemy_cells = picture.terrain.marked(picture.cell[self.enemies])

    @cached_property
    def friend_count(self) -> Ints:
        return np.bincount(self.picture.cell[self.friends], minlength=self.picture.terrain.size)

    @cached_property
    def enemy_distance(self) -> Distances:
        return self.distances_to(self.enemy_cells)

    @cached_property
    def enemy_health(self) -> Floats:
        """For each cell with enemies in, the health of the one whom an attack would hit."""
        picture = self.picture
        return picture.health[picture.first_of(picture.queue[~self.is_friend[picture.queue]])]

    @cached_property
    def health_share(self) -> Floats:
        return self.picture.health / self.picture.crowd[Health].maximum

    def distances_to(self, goals: Mask) -> Distances:
        return self.picture.terrain.distances(goals, self.picture.cell[self.friends])


class Squad:
    """The robots of one side that follow one strategy. `free` holds the places of those with no order yet."""

    def __init__(self, side: Side, places: Ints, round_: int, orders: Ints) -> None:
        self.side, self.picture, self.terrain = side, side.picture, side.picture.terrain
        self.free = places
        self.round = round_
        # Rows of order, across and down, with a column for each place in the picture.
        self._orders = orders

    def give(self, places: Ints, order: int, across: Ints | int = 0, down: Ints | int = 0) -> None:
        if len(places):
            orders, columns, rows = self._orders
            orders[places], columns[places], rows[places] = order, across, down
            self.free = self.free[orders[self.free] == UNDECIDED]

    def around(self, places: Ints) -> Ints:
        """For each, its own cell and the eight next to it."""
        return self.picture.cell[places][:, None] + self.terrain.around

    def whims(self, rows: int) -> Floats:
        """Draws from 0 to 1 for each of nine choices, to break ties without favouring any direction."""
        return self.picture.world.random.randoms(rows * 9).reshape(rows, 9)

    def best_step(self, places: Ints, cost: Floats) -> Ints:
        """For each, which of the nine cells around it costs least, of those that it can step to."""
        passable = self.terrain.can_step(self.picture.cell[places][:, None], ACROSS, DOWN)
        passable[:, 0] = True
        cost = cost + _DIAGONAL_COST + _WHIM * self.whims(len(places))
        choice: Ints = np.where(passable, cost, _BLOCKED).argmin(axis=1)
        return choice

    def step(self, places: Ints, choice: Ints, length: Ints | int = 1) -> None:
        """Orders those steps. Those who chose their own cell, or cannot move, guard."""
        moves = (choice > 0) & (self.picture.crowd[Robot].stride[places] > 0)
        self.give(places, STEP, ACROSS[choice] * length, DOWN[choice] * length)
        if not moves.all():
            self.give(places[~moves], GUARD)

    def approach(self, places: Ints, goals: Mask, distance: Distances, spacing: float) -> None:
        """Orders steps along the shortest way to a goal, or straight at one where no way is known."""
        if not len(places):
            return
        around = self.around(places)
        cost = distance.take(around).astype(np.float64)
        lost = cost[:, 0] == FAR
        if lost.any():
            lost &= cost.min(axis=1) == FAR
            cost[lost] = self._as_the_crow_flies(places[lost], goals)
        # Now and then one shoves through, so that a jam of friends never lasts.
        dislike = spacing * _CROWD_COST * (self.picture.world.random.randoms(len(places)) > _SHOVING)
        friends = self.side.friend_count.take(around)
        friends[:, 0] -= 1
        cost += dislike[:, None] * friends if spacing >= 0 else spacing / 2 * (friends > 0)
        choice = self.best_step(places, cost)
        if spacing > 0:
            self._give_way(choice, around, cost, dislike)
        self.step(places, choice, self._lengths(places, choice, distance, lost))

    def _give_way(self, choice: Ints, around: Ints, cost: Floats, dislike: Floats) -> None:
        """Of those who chose one cell, the later stay put once it would be too crowded to be a gain."""
        each = np.arange(len(choice))
        cells = around[each, choice]
        line = cells.argsort(kind="stable")
        ahead = np.empty_like(each)
        ahead[line] = each - cells[line].searchsorted(cells[line])
        choice[(ahead > 0) & (cost[each, choice] + dislike * ahead >= cost[:, 0])] = 0

    def _as_the_crow_flies(self, places: Ints, goals: Mask) -> Floats:
        cells = goals.nonzero()[0]
        column, row = self.terrain.column_row(cells[:: len(cells) // _LANDMARKS + 1])
        across, down = column - self.picture.column[places, None], row - self.picture.row[places, None]
        nearest = (across * across + down * down).argmin(axis=1)[:, None]
        across, down = (np.take_along_axis(each, nearest, 1) for each in (across, down))
        lengths: Floats = np.sqrt((across - ACROSS) ** 2 + (down - DOWN) ** 2)
        return lengths

    def _lengths(self, places: Ints, choice: Ints, distance: Distances, lost: Mask) -> Ints | int:
        """How far each strides: for as long as that brings it nearer, and not onto the goal."""
        stride = self.picture.crowd[Robot].stride[places]
        if (longest := int(stride.max())) <= 1:
            return 1
        terrain, length = self.terrain, np.ones(len(places), np.int64)
        offset = terrain.around[choice]
        cells, going = self.picture.cell[places] + offset, choice > 0
        for done in range(1, longest):
            going &= (stride > done) & terrain.can_step(cells, ACROSS[choice], DOWN[choice])
            here, ahead = distance[cells], distance[cells + offset]
            going &= ((ahead < here) & (ahead > 0)) | (lost & (not terrain.has_walls))
            length += going
            cells = cells + offset * going
        return length
