"""The bot's map: what each node of the arena costs it to cross, and the cheapest ways over them."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from components import Health
from components.arena.combat import Solid
from components.arena.places import Door
from components.core.body import Point
from game.arena.exploring.zones import Zone
from systems import World
from systems.arena.floor.terrain import terrain_of
from systems.arena.navigation.distance_field import totals_to
from systems.arena.navigation.flow_field import SQUEEZE, ground_costs, node_spacing
from systems.arena.navigation.gaps import WIDEST, fit_to_gaps, gaps_between
from systems.arena.navigation.placement import arena_of
from systems.arena.navigation.walls import walls_of
from systems.core.storage.memo import read_only
from systems.core.storage.table import Floats, Ints, Mask
from systems.geometry.vectors import lengths

# What entering a node costs, in steps over open ground.
HAZARD = 5_000
BLOCKED = 10**10
# Shooting a way through a wall is worth a walk of this many pixels.
_BREAKING = 2000.0
# Pixels that the bot keeps between itself and what it must not touch.
_CLEARANCE = 3.0
# A point this near a line of nodes counts as on it.
_ON_LINE = 4.0
_KEPT_FIELDS = 24

# Row and column.
Node = tuple[int, int]


class Layout(NamedTuple):
    """All that a chart depends on, besides the walls and the floor."""

    radius: float
    team: float
    climbs: bool
    armed: bool
    keys: tuple[str, ...]
    # The doors that flags keep shut. Other doors with a flag count as open.
    barred: tuple[Zone, ...]
    hazards: tuple[Zone, ...]
    avoided: tuple[Zone, ...]


class Chart:
    """Get one with `chart_of`."""

    def __init__(self, world: World, layout: Layout) -> None:
        arena, walls, radius = arena_of(world), walls_of(world), layout.radius
        self.spacing = node_spacing(arena)
        prices = _prices(world, layout)
        costs = ground_costs(arena, walls, prices, radius)
        fit = min(radius, WIDEST * self.spacing)
        self._stands = fit_to_gaps(costs, arena, walls, gaps_between(arena, walls, fit), prices, fit)
        self.costs = costs = np.where(costs >= SQUEEZE, BLOCKED, costs)
        self._terrain, self._team = terrain_of(world), layout.team
        if self._terrain:
            costs += self._terrain.node_costs(costs.shape, self.spacing, layout.team, HAZARD) - 1
        self._harmful = np.zeros(costs.shape, np.bool_)
        for zones, cost in ((layout.barred, BLOCKED), (layout.hazards, HAZARD), (layout.avoided, BLOCKED)):
            for zone in zones:
                nodes = self.nodes_near(zone, max(_CLEARANCE, self.spacing / 2 - zone.reach))
                costs[nodes] = np.maximum(costs[nodes], cost)
                self._harmful[nodes] |= zones is not layout.barred
        self.totals_from = lru_cache(_KEPT_FIELDS)(lambda node: totals_to(costs, node))

    def _pixels(self, nodes: Ints) -> Floats:
        return nodes.astype(np.float64) * self.spacing

    def nodes_near(self, zone: Zone, margin: float) -> tuple[Ints, Ints]:
        """The rows and columns of the nodes that are inside the zone, or less than `margin` outside."""

        def span(centre: float, half: float, count: int) -> Ints:
            far = half + zone.reach + margin
            first, last = int((centre - far) / self.spacing), int((centre + far) / self.spacing) + 1
            return np.arange(max(first, 0), min(last + 1, count))

        rows, columns = (
            span(zone.y, zone.down, len(self.costs)),
            span(zone.x, zone.across, self.costs.shape[1]),
        )
        gaps = zone.gaps(self._pixels(columns[None, :]), self._pixels(rows[:, None]))
        row, column = (gaps < margin).nonzero()
        return rows[row], columns[column]

    def node_at(self, point: Point) -> Node:
        """The nearest node that is not blocked."""
        row, column = self.nodes_near(Zone(*point, 0, 0, 0), 2.5 * self.spacing)
        x, y = self.places(row, column)
        best = (lengths(x - point[0], y - point[1]) + (self.costs[row, column] >= BLOCKED) * 1e6).argmin()
        return int(row[best]), int(column[best])

    def places(self, rows: Ints, columns: Ints) -> tuple[Floats, Floats]:
        """Where to stand for these nodes."""
        return self._stands.instead_of(self._pixels(columns), self._pixels(rows), self.spacing)

    def approach(self, start: Node, zone: Zone) -> tuple[int, Node] | None:
        """The cost of getting to a zone, and the node from which to step into it. None if there is no way."""
        inside = self.nodes_near(zone, -1.0)
        if zone.solid or (self.costs[inside] >= BLOCKED).all():
            inside = self.nodes_near(zone, self.spacing + _CLEARANCE)
        totals = self.totals_from(start)[inside]
        if not len(totals) or totals.min() >= BLOCKED:
            return None
        # Of nodes that cost about the same, the nearest to the zone: it may lie round a corner.
        gaps = np.maximum(zone.gaps(self._pixels(inside[1]), self._pixels(inside[0])), 0.0)
        best = (totals + 3 * gaps / self.spacing).argmin()
        return int(totals[best]), (int(inside[0][best]), int(inside[1][best]))

    def path(self, start: Node, end: Node) -> list[Node]:
        """The nodes of a cheapest way, both ends included. Where it can, it keeps to the straight line."""
        totals, (rows, columns), nodes = self.totals_from(start), self.costs.shape, [end]
        while (node := nodes[-1]) != start:
            before, (row, column) = totals.item(node) - self.costs.item(node), node
            beside = ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1))
            steps = [(r, c) for r, c in beside if 0 <= r < rows and 0 <= c < columns]
            cheapest = [step for step in steps if totals.item(step) == before]
            nodes.append(min(cheapest, key=lambda at: (at[0] - start[0]) ** 2 + (at[1] - start[1]) ** 2))
        return nodes[::-1]

    def harms(self, x: Floats, y: Floats) -> Mask:
        """Which of these points are on a hazard, or on something that paths keep off."""
        rows, columns = (
            np.rint(values / self.spacing).clip(0, count - 1).astype(np.int64)
            for values, count in zip((y, x), self.costs.shape, strict=True)
        )
        harms: Mask = self._harmful[rows, columns]
        return (
            harms | self._terrain.hurts(self._team)[self._terrain.numbers_at(x, y)]
            if self._terrain
            else harms
        )

    def costs_at(self, x: Floats, y: Floats) -> Ints:
        """For each point, the cost of the worst of the nodes around it."""

        def sides(values: Floats, count: int) -> list[Ints]:
            slack = min(_ON_LINE / self.spacing, 0.25)
            both = np.floor(values / self.spacing + slack), np.ceil(values / self.spacing - slack)
            return [each.clip(0, count - 1).astype(np.int64) for each in both]

        rows, columns = sides(y, len(self.costs)), sides(x, self.costs.shape[1])
        worst: Ints = np.maximum.reduce([self.costs[row, column] for row in rows for column in columns])
        return worst


def _prices(world: World, layout: Layout) -> Floats:
    """For each wall: 0 if the player can pass, infinite if they cannot, and else the worth of shooting it."""
    walls = walls_of(world)
    crowd = world.crowd(walls.ids)
    breakable = crowd.has(Health) & ~walls.low & (walls.team != layout.team) & layout.armed
    prices = np.where(walls.low & layout.climbs, 0.0, np.where(breakable, _BREAKING, np.inf))
    for place in crowd.has(Door).nonzero()[0].tolist():
        if world.get(int(walls.ids[place]), Door).key in ("", *layout.keys):
            prices[place] = 0.0
    return prices


@read_only
class _Charts:
    def __init__(self, world: World) -> None:
        self.of = lru_cache(16)(lambda layout: Chart(world, layout))


def chart_of(world: World, layout: Layout) -> Chart:
    return world.index(_Charts, Solid).of(layout)
