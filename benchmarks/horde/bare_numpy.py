"""The fight among walls in bare NumPy: arrays, no entities, no events, and one size of everything."""

from itertools import cycle

import numpy as np

from benchmarks.horde import fight as rules
from benchmarks.horde.fight import Fight, FightCounts, FightState
from systems.core.storage.table import Floats, Ints

# As in the game: the spacing of the flow field, how often it is renewed, and how bodies spread.
NODE, RENEWAL_TICKS = 20, 15
ROOM, JOSTLE, BRAKE = 2.2 * rules.CHASER_RADIUS, 60, 0.3
WALL_COST = 10_000
BITE = rules.CHASER_RADIUS + rules.PLAYER_RADIUS
REACH = rules.CHASER_RADIUS + rules.BULLET_RADIUS


class NumpyFight:
    def __init__(self, fight: Fight, moment: FightState) -> None:
        self.fight, self.random = fight, np.random.default_rng(1)
        self.width, self.height = fight.size
        self.player_x, self.player_y = moment.player
        self.x, self.y, self.speed, self.health = moment.chasers.T.copy()
        self.bullets = moment.bullets.T.copy()
        self.aim, self.ticks, self.kills, self.bites = moment.aim_degrees, 0, 0, 0
        self.solid = fight.wall_cells()
        # The nodes in a wall or on its outline. Half a node more, by rounding, stands for a chaser's radius.
        self.shut = np.pad(self.solid.repeat(rules.CELL // NODE, 0).repeat(rules.CELL // NODE, 1), (0, 1))
        for axis in (0, 1):
            self.shut |= np.roll(self.shut, 1, axis)
        cost = 1 + WALL_COST * self.shut
        self.running_costs = [(lines.cumsum(1), lines.cumsum(1) - lines) for lines in (cost, cost.T.copy())]

    def step(self) -> None:
        self.player_x += rules.STROLL / 60
        if self.ticks % RENEWAL_TICKS == 0:
            self._renew_flow()
        self.ticks += 1
        self._move(*self._spread(*self._chase()))
        self._fire()
        self._fly()
        self._replace_the_dead()

    def tally(self) -> FightCounts:
        return FightCounts(len(self.x), self.bullets.shape[1], self.kills)

    def _node(self, x: Floats, y: Floats) -> Ints:
        return (y / NODE + 0.5).astype(np.int64) * int(self.shut.shape[1]) + (x / NODE + 0.5).astype(np.int64)

    def _renew_flow(self) -> None:
        """Rebuilds the flow field, sweeping rows and columns in turn until no cost changes."""
        row, column = int(self.player_y / NODE), int(self.player_x / NODE)
        total = np.full(self.shut.shape, 2**60)
        total[row, column] = 0
        lines = np.array([row])
        for totals, (through, before) in cycle(zip((total, total.T), self.running_costs, strict=True)):
            old, through, before = totals[lines], through[lines], before[lines]
            new = np.minimum.accumulate(old - through, 1) + through
            totals[lines] = new = np.minimum.accumulate((new + before)[:, ::-1], 1)[:, ::-1] - before
            if not len(lines := np.flatnonzero((new < old).any(axis=0))):
                break
        padded = np.pad(total, 1, constant_values=2**60)
        across = (padded[1:-1, 2:] < total) * 1.0 - (padded[1:-1, :-2] < total)
        down = (padded[2:, 1:-1] < total) * 1.0 - (padded[:-2, 1:-1] < total)
        length = np.maximum(np.sqrt(across * across + down * down), 1)
        self.flow_x, self.flow_y = across / length, down / length

    def _chase(self) -> tuple[Floats, Floats]:
        dx, dy = self.player_x - self.x, self.player_y - self.y
        self.bites += int(np.count_nonzero(dx * dx + dy * dy < BITE**2))
        node = self._node(self.x, self.y)
        return self.flow_x.take(node) * self.speed, self.flow_y.take(node) * self.speed

    def _spread(self, vx: Floats, vy: Floats) -> tuple[Floats, Floats]:
        """Pushes chasers apart within a cell and toward emptier cells, and slows them behind full ones."""
        x, y, columns = self.x / ROOM + 1, self.y / ROOM + 1, int(self.width / ROOM) + 3
        cell = y.astype(np.int64) * columns + x.astype(np.int64)
        counts = np.bincount(cell, minlength=columns * (int(self.height / ROOM) + 3))
        company, left, right, above, below = (counts.take(cell + by) for by in (0, -1, 1, -columns, columns))
        ahead = np.where(abs(vx) > abs(vy), np.where(vx > 0, right, left), np.where(vy > 0, below, above))
        pace = np.clip(1 - BRAKE * (ahead + company - 2), 0, 1)
        off_x, off_y = (at - np.bincount(cell, at).take(cell) / company for at in (x, y))
        apart = 1 / np.maximum(np.sqrt(off_x * off_x + off_y * off_y), 1e-9)
        force = np.minimum(company - 1, 2) * JOSTLE
        return (
            vx * pace + (off_x * apart + (left - right) / (left + right + 1)) * force,
            vy * pace + (off_y * apart + (above - below) / (above + below + 1)) * force,
        )

    def _move(self, vx: Floats, vy: Floats) -> None:
        """One axis at a time, so that a chaser slides along a wall. One that is too near may leave."""
        edge = rules.CHASER_RADIUS
        free = ~self.shut.take(self._node(self.x, self.y))
        x = np.clip(self.x + vx / 60, edge, self.width - edge)
        self.x = np.where(free & self.shut.take(self._node(x, self.y)), self.x, x)
        y = np.clip(self.y + vy / 60, edge, self.height - edge)
        self.y = np.where(free & self.shut.take(self._node(self.x, y)), self.y, y)

    def _fire(self) -> None:
        shots, speed = self.fight.shots, self.fight.bullet_speed
        angles = np.radians(self.aim + np.arange(shots) * 360 / shots)
        self.aim += rules.TURN_DEGREES
        starts = np.full(shots, self.player_x), np.full(shots, self.player_y)
        fired = [*starts, speed * np.cos(angles), -speed * np.sin(angles)]
        self.bullets = np.hstack([self.bullets, fired])

    def _fly(self) -> None:
        """Each bullet hurts the first chaser along its path, or stops at a wall or the edge."""
        x, y, vx, vy = self.bullets
        shot, chaser = self._pairs(x + vx / 120, y + vy / 120)
        off_x, off_y = self.x[chaser] - x[shot], self.y[chaser] - y[shot]
        dx, dy = vx[shot] / 60, vy[shot] / 60
        along = np.clip((off_x * dx + off_y * dy) / (dx * dx + dy * dy), 0, 1)
        hits = np.flatnonzero((off_x - along * dx) ** 2 + (off_y - along * dy) ** 2 < REACH**2)
        hits = hits[along[hits].argsort()]
        spent, first = np.unique(shot[hits], return_index=True)
        np.subtract.at(self.health, chaser[hits[first]], rules.DAMAGE)
        x += vx / 60
        y += vy / 60
        flying = (x >= 0) & (x < self.width) & (y >= 0) & (y < self.height)
        cells = (y / rules.CELL).astype(np.int64) * self.solid.shape[1] + (x / rules.CELL).astype(np.int64)
        flying &= ~self.solid.take(cells, mode="clip")
        flying[spent] = False
        self.bullets = self.bullets[:, flying]

    def _pairs(self, x: Floats, y: Floats) -> tuple[Ints, Ints]:
        """Broad phase: pairs each point with every chaser in the nine cells around it."""
        size = max(REACH + self.fight.bullet_speed / 120, self.width / 200)
        columns, rows = int(self.width / size) + 5, int(self.height / size) + 5

        def cell_of(x: Floats, y: Floats) -> Ints:
            return (y / size + 2).astype(np.int64) * columns + (x / size + 2).astype(np.int64)

        cells = cell_of(self.x, self.y)
        # NumPy sorts 16-bit numbers in linear time.
        by_cell = cells.astype(np.uint16).argsort(kind="stable")
        ends = np.bincount(cells, minlength=columns * rows).cumsum()
        middles = np.add.outer(cell_of(x, y), [-columns, 0, columns]).ravel()
        first, end = ends.take(middles - 2, mode="clip"), ends.take(middles + 1, mode="clip")
        run = np.repeat(np.arange(len(middles)), end - first)
        return run // 3, by_cell[np.arange(len(run)) + (end - (end - first).cumsum())[run]]

    def _replace_the_dead(self) -> None:
        dead = np.flatnonzero(self.health <= 0)
        self.kills += len(dead)
        along, edge, upright, quickness = self.random.random((4, len(dead)))
        x, y = np.where(upright < 0.5, [along, edge.round()], [edge.round(), along])
        self.x[dead] = rules.CHASER_RADIUS + x * (self.width - 2 * rules.CHASER_RADIUS)
        self.y[dead] = rules.CHASER_RADIUS + y * (self.height - 2 * rules.CHASER_RADIUS)
        self.speed[dead] = rules.SLOWEST + quickness * (rules.FASTEST - rules.SLOWEST)
        self.health[dead] = rules.HEALTH
