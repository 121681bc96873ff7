"""Carries out a round of robots' orders."""

import numpy as np

from components.battle.robot import ATTACK, GUARD, LONGEST_STRIDE, SHOOT, STEP, UNDECIDED, Robot
from components.body import Health, Position, Team
from components.combat import Shoots
from systems.battle import hits
from systems.battle.clock import advance, clock_of, is_due
from systems.battle.events import (
    RobotAttacked,
    RobotBalked,
    RobotFell,
    RobotGuarded,
    RobotStepped,
    RoundFought,
)
from systems.battle.picture import NOBODY, Picture
from systems.battle.terrain import WAYS
from systems.storage.table import Floats, Ints, Mask
from systems.system import System
from systems.world import World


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
    """The orders of one round, with the picture that they were chosen from."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.picture = Picture(world)
        self.ids = self.picture.crowd.ids
        robot = self.picture.crowd[Robot]
        self.order = robot.order
        self.across, self.down = robot.across.astype(np.int64), robot.down.astype(np.int64)
        self.length = np.maximum(np.abs(self.across), np.abs(self.down))

    def attack(self) -> None:
        picture, guarding = self.picture, self.order == GUARD
        self.world.emit_many(RobotGuarded, self.ids[guarding])
        change = np.zeros(len(picture))
        attackers = self._able(ATTACK, self.length <= 1)
        if len(attackers):
            change -= self._land(hits.blows(picture, attackers, self._aim(attackers)), guarding, shot=False)
        if len(shooters := self._fire()):
            change -= self._land(hits.shots(picture, shooters, self._aim(shooters)), guarding, shot=True)
        if len(attackers) or len(shooters):
            health = picture.crowd[Health]
            health.current = np.minimum(picture.health + change, np.maximum(health.maximum, picture.health))

    def move(self) -> None:
        picture, terrain = self.picture, self.picture.terrain
        self.order = self.order * picture.crowd.has(Robot)
        across, down, length = self.across, self.down, self.length
        way = WAYS[np.sign(across), np.sign(down)]
        possible = (way > 0) & (length <= picture.crowd[Robot].stride) & ~terrain.barred[picture.cell, way]
        striding = (possible & (length > 1) & (self.order == STEP)).nonzero()[0]
        for done in range(1, LONGEST_STRIDE if len(striding) else 0):
            east, south, long = np.abs(across[striding]), np.abs(down[striding]), length[striding] > done
            cells = picture.cell[striding] + done * long * terrain.around[way[striding]]
            clear = ~terrain.barred[cells, way[striding]] & ((east == south) | (east * south == 0))
            possible[striding[~clear]] = False
            striding = striding[clear & long]
        if len(movers := self._able(STEP, possible)):
            self._arrive(movers, across[movers], down[movers])

    def _arrive(self, movers: Ints, across: Ints, down: Ints) -> None:
        picture, field = self.picture, self.picture.terrain.field
        column, row = picture.column[movers] + across, picture.row[movers] + down
        moved = picture.crowd.where(movers)
        position = moved[Position]
        position.x = field.left + (column + 0.5) * field.cell_size
        position.y = field.top + (row + 0.5) * field.cell_size
        # Behind all who are there already, and among themselves in an order drawn from the seed.
        latest = int(picture.crowd[Robot].arrived.max())
        moved[Robot].arrived = latest + 1 + self.world.random.randoms(len(movers))
        self.world.emit_many(RobotStepped, moved.ids, column, row, across, down)

    def _able(self, order: int, possible: Mask) -> Ints:
        """The places of those with this order who can carry it out. The others balk."""
        ordered = self.order == order
        able: Ints = (ordered & possible).nonzero()[0]
        if len(able) < np.count_nonzero(ordered):
            balked = self.ids[ordered & ~possible]
            self.world.emit_many(RobotBalked, balked, np.full(len(balked), order))
        return able

    def _aim(self, places: Ints) -> Ints:
        return (
            self.picture.cell[places] + self.across[places] + self.down[places] * self.picture.terrain.width
        )

    def _fire(self) -> Ints:
        """The places of those who shoot. Their guns start to reload, and the others' go on reloading."""
        picture, across, down = self.picture, self.across, self.down
        shooters = np.empty(0, np.int64)
        if np.count_nonzero(self.order == SHOOT):
            guns, terrain = picture.guns, picture.terrain
            possible = (self.order == SHOOT) & guns.ready & (across**2 + down**2 <= guns.range**2)
            possible &= terrain.holds(picture.column + across, picture.row + down)
            possible[possible] = terrain.in_sight(picture.cell[possible], across[possible], down[possible])
            shooters = self._able(SHOOT, possible)
            fired = picture.crowd.where(shooters)
            fired[Shoots].wait_ticks = np.ceil(fired[Shoots].every)
            fired[Robot].fired = fired[Robot].fired + 1
        if picture.has_guns:
            armed = self.world.columns(Robot, Shoots)
            armed[Shoots].wait_ticks = np.maximum(armed[Shoots].wait_ticks - 1, 0)
        return shooters

    def _land(self, landed: hits.Hits, guarding: Mask, *, shot: bool) -> Floats:
        """Reports the hits, and returns the damage that each place takes from them."""
        picture, source, target = self.picture, landed.source, landed.target
        damage = hits.dealt(picture, landed, guarding)
        across, down = self.across[source], self.down[source]
        self.world.emit_many(
            RobotAttacked,
            self.ids[source],
            np.where(target == NOBODY, 0, self.ids[target]),
            damage,
            np.full(len(source), shot),
            picture.column[source] + across,
            picture.row[source] + down,
            across,
            down,
        )
        return np.bincount(np.maximum(target, 0), damage, len(picture)).astype(np.float64)


def _remove_the_dead(world: World) -> None:
    robots = world.columns(Robot, Health)
    is_dead = robots[Health].current <= 0
    if np.count_nonzero(is_dead):
        dead = robots.where(is_dead)
        names = (dead[Team].name, dead[Robot].kind)
        team, kind = (np.array([dead.text(code) for code in codes.tolist()], object) for codes in names)
        world.emit_many(RobotFell, dead.ids, team, kind, dead[Position].x, dead[Position].y)
        for robot in dead.ids.tolist():
            world.despawn(robot)
