"""Carries out a round of robots' orders."""

from functools import reduce

import numpy as np

from components.arena.combat import Shoots
from components.battle.robot import ATTACK, GUARD, SHOOT, STEP, UNDECIDED, Robot
from components.core.body import Health, Position, Team
from systems.battle import hits
from systems.battle.board_state import NOBODY, BoardState
from systems.battle.clock import advance, clock_of, is_due
from systems.battle.events import (
    RobotAttacked,
    RobotBalked,
    RobotFell,
    RobotGuarded,
    RobotStepped,
    RoundFought,
)
from systems.battle.terrain import way_of
from systems.core.storage.table import Floats, Ints, Mask
from systems.core.system import System
from systems.core.world import World
from systems.geometry.vectors import greatest


class BattleResolution(System):
    """Each round, attacks land together; the dead robots are removed; then the rest move.

    Anything on the field with `Health` and a `Team` can be hit. What is not a robot is left, at no health,
    for other systems to deal with.
    """

    def process(self) -> None:
        world, clock = self.world, clock_of(self.world)
        due = is_due(clock)
        advance(world, clock)
        robots = world.columns(Robot)
        if not due or not len(robots):
            _remove_the_dead(world)
            return
        world.emit(RoundFought(clock.round))
        this_round = _Round(world)
        this_round.attack()
        _remove_the_dead(world)
        this_round.move()
        orders = robots[Robot]
        orders.order, orders.across, orders.down = UNDECIDED, 0, 0


class _Round:
    """The orders of one round, with the board that they were chosen from."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.board = BoardState(world)
        self.ids = self.board.crowd.ids
        robot = self.board.crowd[Robot]
        self.order = robot.order
        self.across, self.down = robot.across.astype(np.int64), robot.down.astype(np.int64)
        self.length = np.maximum(np.abs(self.across), np.abs(self.down))
        # The cell that each order is aimed at.
        self.column, self.row = self.board.column + self.across, self.board.row + self.down

    def attack(self) -> None:
        board, guarding = self.board, self.order == GUARD
        self.world.emit_many(RobotGuarded, self.ids[guarding])
        taken = []
        if len(attackers := self._able(ATTACK, self.length <= 1)):
            blows = hits.blows(board, attackers, self._aim(attackers))
            taken.append(self._land(blows, guarding, shot=False))
        if len(shooters := self._fire()):
            shots = hits.shots(board, shooters, self._aim(shooters))
            taken.append(self._land(shots, guarding, shot=True))
        if taken:
            health = board.crowd[Health]
            left = board.health - reduce(np.add, taken)
            health.current = np.minimum(left, np.maximum(health.maximum, board.health))

    def move(self) -> None:
        board, terrain = self.board, self.board.terrain
        steppers = ((self.order == STEP) & board.crowd.has(Robot)).nonzero()[0]
        if not len(steppers):
            return
        across, down, length = self.across[steppers], self.down[steppers], self.length[steppers]
        cells, way = board.cell[steppers], way_of(across, down)
        fails = terrain.barred[cells, way] | (length > board.crowd[Robot].stride[steppers])
        if np.count_nonzero(length != 1):
            fails |= length == 0
            striding = (~fails & (length > 1)).nonzero()[0]
            fails[striding] = ~self._can_stride(cells[striding], across[striding], down[striding])
        if np.count_nonzero(fails):
            self._report_failed(self.ids[steppers[fails]], STEP)
            steppers, across, down = steppers[~fails], across[~fails], down[~fails]
        if len(steppers):
            self._arrive(steppers, across, down)

    def _can_stride(self, cells: Ints, across: Ints, down: Ints) -> Mask:
        """A long step goes along a row, a column or a diagonal, and meets no wall after its first cell."""
        terrain, way = self.board.terrain, way_of(across, down)
        east, south = np.abs(across), np.abs(down)
        clear: Mask = (east == south) | (east * south == 0)
        length = np.maximum(east, south)
        for done in range(1, length.max(initial=0)):
            going = (clear & (length > done)).nonzero()[0]
            clear[going] = ~terrain.barred[cells[going] + done * terrain.around[way[going]], way[going]]
        return clear

    def _arrive(self, movers: Ints, across: Ints, down: Ints) -> None:
        board = self.board
        column, row = self.column[movers], self.row[movers]
        moved = board.crowd.where(movers)
        position = moved[Position]
        position.x, position.y = board.terrain.centre_x[column], board.terrain.centre_y[row]
        # Behind all who are there already, and among themselves in an order drawn from the seed.
        latest = int(greatest(board.crowd[Robot].arrived))
        moved[Robot].arrived = latest + 1.0 + self.world.random.randoms(len(movers))
        self.world.emit_many(RobotStepped, moved.ids, column, row, across, down)

    def _able(self, order: int, possible: Mask) -> Ints:
        """The places of those with this order who can carry it out. The others emit `RobotBalked`."""
        ordered = self.order == order
        able: Ints = (ordered & possible).nonzero()[0]
        if len(able) < np.count_nonzero(ordered):
            self._report_failed(self.ids[ordered & ~possible], order)
        return able

    def _report_failed(self, robots: Ints, order: int) -> None:
        self.world.emit_many(RobotBalked, robots, np.full(len(robots), order))

    def _aim(self, places: Ints) -> Ints:
        cells: Ints = self.board.terrain.number(self.column[places], self.row[places])
        return cells

    def _fire(self) -> Ints:
        """The places of those who shoot. Their guns start to reload, and the others' go on reloading."""
        board, across, down = self.board, self.across, self.down
        shooters = np.empty(0, np.int64)
        if np.count_nonzero(self.order == SHOOT):
            guns, terrain = board.guns, board.terrain
            possible = (self.order == SHOOT) & guns.ready & (across**2 + down**2 <= guns.range**2)
            possible &= terrain.holds(self.column, self.row)
            possible[possible] = terrain.in_sight(board.cell[possible], across[possible], down[possible])
            shooters = self._able(SHOOT, possible)
            fired = board.crowd.where(shooters)
            fired[Shoots].wait_ticks = np.ceil(fired[Shoots].every)
            fired[Robot].fired = fired[Robot].fired + 1
        if board.has_guns:
            armed = self.world.columns(Robot, Shoots)
            armed[Shoots].wait_ticks = np.maximum(armed[Shoots].wait_ticks - 1, 0)
        return shooters

    def _land(self, landed: hits.Hits, guarding: Mask, *, shot: bool) -> Floats:
        """Reports the hits, and returns the damage that each place takes from them. A miss does none."""
        board, source, target = self.board, landed.source, landed.target
        damage, victims = hits.damage_dealt(board, landed, guarding), self.ids[target]
        if np.count_nonzero(missed := target == NOBODY):
            damage[missed], victims[missed], target = 0.0, 0, np.maximum(target, 0)
        aim = self.column[source], self.row[source], self.across[source], self.down[source]
        self.world.emit_many(
            RobotAttacked, self.ids[source], victims, damage, np.full(len(source), shot), *aim
        )
        return np.bincount(target, damage, len(board)).astype(np.float64, copy=False)


def _remove_the_dead(world: World) -> None:
    robots = world.columns(Robot)
    is_dead = robots[Health].current <= 0.0
    if np.count_nonzero(is_dead):
        dead = robots.where(is_dead & robots.has(Health))
        names = (dead[Team].name, dead[Robot].kind)
        team, kind = (np.array([dead.text(code) for code in codes.tolist()], object) for codes in names)
        world.emit_many(RobotFell, dead.ids, team, kind, dead[Position].x, dead[Position].y)
        for robot in dead.ids.tolist():
            world.despawn(robot)
