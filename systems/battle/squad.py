"""What a strategy works on: some of one army's robots, as arrays, and the orders chosen so far."""

from functools import cached_property

import numpy as np

from components.battle.robot import STEP, UNDECIDED
from components.body import Health
from systems.battle.flood import FAR, Distances
from systems.battle.footwork import Footwork, March
from systems.battle.picture import Picture
from systems.battle.terrain import ACROSS, DOWN
from systems.storage.table import Floats, Ints, Mask

# At a spacing of 1, what each friend in a cell costs, against 1 for a step lost.
_CROWD_COST = 1.5
_LANDMARKS = 64


class Side:
    """The picture as one team sees it. Its squads share what is worked out here."""

    def __init__(self, picture: Picture, team: float) -> None:
        self.picture = picture
        self.is_friend: Mask = picture.team == team
        self.friends: Ints = self.is_friend.nonzero()[0]
        self.enemies: Ints = (~self.is_friend).nonzero()[0]
        self._friend_cells = picture.cell.take(self.friends)
        self.enemy_cells = picture.terrain.marked(picture.cell[self.enemies])

    @cached_property
    def friend_count(self) -> Ints:
        return np.bincount(self._friend_cells, minlength=self.picture.terrain.size)

    @cached_property
    def enemy_distance(self) -> Distances:
        return self.distances_to(self.enemy_cells)

    @cached_property
    def enemy_health(self) -> Floats:
        """For each cell with enemies in, the health of the one whom an attack would hit."""
        picture = self.picture
        return picture.health[picture.first_of(picture.arrivals[~self.is_friend[picture.arrivals]])]

    @cached_property
    def health_share(self) -> Floats:
        return self.picture.health / self.picture.crowd[Health].maximum

    def distances_to(self, goals: Mask) -> Distances:
        return self.picture.terrain.distances(goals, self._friend_cells)


class Squad:
    """The robots of one side that follow one strategy. `free` holds the places of those with no order yet."""

    def __init__(self, side: Side, places: Ints, round_: int, orders: Ints, footwork: Footwork) -> None:
        self.side, self.picture, self.terrain = side, side.picture, side.picture.terrain
        self.free = places
        self.round = round_
        # Rows of order, across and down, with a column for each place in the picture.
        self._orders = orders
        self._footwork = footwork

    def give(self, places: Ints, order: int, across: Ints | None = None, down: Ints | None = None) -> None:
        if not len(places):
            return
        orders = self._orders[0]
        orders[places] = order
        if across is not None:
            self._orders[1][places], self._orders[2][places] = across, down
        self.free = self.free[:0] if places is self.free else self.free[orders.take(self.free) == UNDECIDED]

    def around(self, places: Ints) -> Ints:
        """For each, its own cell and the eight next to it."""
        return self.picture.around.take(places, axis=0)

    def march(
        self, places: Ints, cost: Floats, spacing: float = 0, distance: Distances | None = None
    ) -> None:
        """Orders each to whichever of the nine cells around it costs least."""
        if len(places):
            friends = self.side.friend_count.take(self.around(places)).astype(np.float64)
            friends[:, 0] -= 1
            dislike = spacing * _CROWD_COST
            crowding = dislike * friends if spacing >= 0 else spacing / 2 * np.minimum(friends, 1)
            self._footwork.marches.append(March(places, cost, crowding, dislike, distance))
            self.give(places, STEP)

    def approach(self, places: Ints, goals: Mask, distance: Distances, spacing: float) -> None:
        """Orders steps along the shortest way to a goal, or straight at one where no way is known."""
        cost = distance.take(self.around(places)).astype(np.float64)
        if np.count_nonzero(cost[:, 0] == FAR):
            lost = cost.min(axis=1) == FAR
            cost[lost] = self._as_the_crow_flies(places[lost], goals)
        self.march(places, cost, spacing, distance)

    def _as_the_crow_flies(self, places: Ints, goals: Mask) -> Floats:
        cells = goals.nonzero()[0]
        column, row = self.terrain.column_row(cells[:: len(cells) // _LANDMARKS + 1])
        across, down = column - self.picture.column[places, None], row - self.picture.row[places, None]
        nearest = (across * across + down * down).argmin(axis=1)[:, None]
        across, down = (np.take_along_axis(each, nearest, 1) for each in (across, down))
        lengths: Floats = np.sqrt((across - ACROSS) ** 2 + (down - DOWN) ** 2)
        return lengths
