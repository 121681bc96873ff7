"""Chasers find their way round walls, or through them."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from components import Health, Position, Shape, Velocity
from components.arena.behaviour import Chase, Gnaw, Pathfind
from components.arena.combat import Solid
from components.arena.roles import Target
from components.core.body import Point
from systems.arena.navigation.flow_field import FlowField, flow_field, goal_node, ground_costs, node_spacing
from systems.arena.navigation.placement import arena_of
from systems.arena.navigation.walls import Walls, walls_of
from systems.core.storage.crowd import Crowd
from systems.core.storage.table import Floats, Ints
from systems.core.system import System
from systems.core.world import World
from systems.geometry.vectors import body_radii, greatest, least, scaled_to

_BEACON_TICKS = 15
# A wall's price falls in this many steps as it is worn down, so that few bites force new flow fields.
_WEAR_STEPS = 4
_KEPT_FIELDS = 32


class PathProfile(NamedTuple):
    """What a body's path depends on. Bodies with equal profiles share a flow field."""

    girth: float
    # Pixels that it would walk in the time that it takes to gnaw off one point of health; 0 if it cannot.
    detour: float = 0.0


class Routes:
    """A cache of recently used flow fields. Each can be rebuilt from its key, so none is game state."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._grounds: dict[PathProfile, tuple[Floats, Ints]] = {}
        self._fields: dict[tuple[PathProfile, tuple[int, int]], FlowField] = {}

    def field(self, profile: PathProfile, goal: Point) -> FlowField:
        costs, spacing = self._costs(profile), node_spacing(arena_of(self._world))
        key = (profile, goal_node(costs, spacing, walls_of(self._world).point_off_thin_walls(goal, spacing)))
        # Reinserted, so that the first key is always the least recently used.
        field = self._fields.pop(key) if key in self._fields else flow_field(costs, spacing, key[1])
        self._fields[key] = field
        if len(self._fields) > _KEPT_FIELDS:
            del self._fields[next(iter(self._fields))]
        return field

    def _costs(self, profile: PathProfile) -> Ints:
        known = self._grounds.get(profile)
        if known and not profile.detour:
            return known[1]
        walls = walls_of(self._world)
        prices = self._prices(walls, profile.detour)
        if not known or not np.array_equal(prices, known[0]):
            known = prices, ground_costs(arena_of(self._world), walls, prices, profile.girth)
            self._grounds[profile] = known
            self._fields = {key: field for key, field in self._fields.items() if key[0] != profile}
        return known[1]

    def _prices(self, walls: Walls, detour: float) -> Floats:
        crowd = self._world.crowd(walls.ids)
        step = np.maximum(crowd[Health].maximum, 1e-9) / _WEAR_STEPS
        health = np.maximum(np.ceil(crowd[Health].current / step), 1) * step
        prices = np.where(crowd.has(Health) & (detour > 0), health * detour, np.inf)
        # A solid target must not block the path to itself.
        return np.where(crowd.has(Target), 0.0, prices)


def routes_of(world: World) -> Routes:
    return world.index(Routes, Target, Solid)


class Pathfinding(System):
    """A chaser that finds paths takes the quickest way to its target, whenever walls may lie between."""

    def process(self) -> None:
        chasers = self.world.columns(Pathfind, Chase, Position, Velocity, Shape)
        if not len(chasers) or not len(walls := walls_of(self.world)):
            return
        quarry = chasers[Chase].quarry
        for entity, (target, position) in self.world.query(Target, Position):
            target.wait_ticks -= 1
            if target.beacon is None or target.wait_ticks <= 0:
                target.beacon, target.wait_ticks = (position.x, position.y), _BEACON_TICKS
            after_it = quarry == entity
            if count := np.count_nonzero(after_it):
                for profile, group in self._by_profile(
                    chasers if count == len(chasers) else chasers.where(after_it)
                ):
                    _follow(group, routes_of(self.world).field(profile, target.beacon), walls)

    def _by_profile(self, chasers: Crowd) -> Iterator[tuple[PathProfile, Crowd]]:
        spacing = node_spacing(arena_of(self.world))
        radii, breakable = body_radii(chasers), len(self.world.columns(Solid, Health))
        if not breakable and (nodes := math.ceil(least(radii) / spacing)) >= greatest(radii) / spacing:
            yield PathProfile(nodes * spacing), chasers
            return
        girth, detour = np.ceil(radii / spacing) * spacing, np.zeros(len(chasers))
        if breakable and (gnaws := chasers.has(Gnaw)).any():
            gnawers = chasers.where(gnaws)
            exact = gnawers[Chase].speed * gnawers[Gnaw].every / gnawers[Gnaw].damage
            # To a power of two, so that a mixed crowd needs few fields.
            detour[gnaws] = np.ldexp(0.75, np.frexp(exact)[1])
        while True:
            same = (girth == girth[0]) & (detour == detour[0])
            profile = PathProfile(float(girth[0]), float(detour[0]))
            if same.all():
                yield profile, chasers
                return
            yield profile, chasers.where(same)
            chasers, girth, detour = chasers.where(~same), girth[~same], detour[~same]


def _follow(chasers: Crowd, field: FlowField, walls: Walls) -> None:
    x, y = chasers[Position].x, chasers[Position].y
    to_x, to_y = field.waypoints(*walls.off_thin_walls(x, y, field.spacing))
    hidden = np.isfinite(to_x).nonzero()[0]
    if len(hidden):
        led = chasers.where(hidden)
        led[Velocity].x, led[Velocity].y = scaled_to(
            (to_x - x).take(hidden), (to_y - y).take(hidden), led[Chase].speed
        )
