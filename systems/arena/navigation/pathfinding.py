"""Chasers find their way round walls, or through them."""

from typing import NamedTuple

import numpy as np

from components import Health, Position, Shape, Velocity
from components.arena.behaviour import Chase, Pathfind
from components.arena.combat import Solid
from components.arena.roles import DEFAULT_FOES, Target
from components.core.body import Point
from components.time import TICKS_PER_SECOND
from systems.arena.floor.terrain import terrain_of
from systems.arena.navigation.flow_field import FlowField, flow_field, goal_node, ground_costs, node_spacing
from systems.arena.navigation.gaps import Stands, fit_to_gaps
from systems.arena.navigation.path_profiles import PathProfile, Profiles
from systems.arena.navigation.placement import arena_of
from systems.arena.navigation.walls import Walls, walls_of
from systems.core.storage.crowd import Crowd
from systems.core.storage.layout import text_code
from systems.core.storage.memo import read_only
from systems.core.storage.table import Floats, Ints
from systems.core.system import System
from systems.core.world import World
from systems.geometry.vectors import lengths, scaled_to

_BEACON_TICKS = 15
# A wall's price falls in this many steps as it is worn down, so that few bites force new flow fields.
_WEAR_STEPS = 4
_KEPT_FIELDS = 128


class _Ground(NamedTuple):
    prices: Floats
    costs: Ints
    stands: Stands | None


@read_only
class Routes:
    """A cache of recently used flow fields. Each can be rebuilt from its key, so none is game state."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.profiles = Profiles(world)
        self._grounds: dict[PathProfile, _Ground] = {}
        self._priced_at: dict[PathProfile, bytes] = {}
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

    def stands(self, profile: PathProfile) -> Stands | None:
        """Those of the field that was last asked for with this profile."""
        return self._grounds[profile].stands

    def _costs(self, profile: PathProfile) -> Ints:
        known, wear = self._grounds.get(profile), self._wear() if profile.detour else b""
        if known and self._priced_at[profile] == wear:
            return known[1]
        self._priced_at[profile] = wear
        walls = walls_of(self._world)
        prices = self._prices(walls, profile)
        if not known or not np.array_equal(prices, known[0]):
            known = self._grounds[profile] = self._ground(walls, prices, profile)
            self._fields = {key: field for key, field in self._fields.items() if key[0] != profile}
        return known[1]

    def _wear(self) -> bytes:
        """All that can change the price of gnawing through, while the same walls stand."""
        breakable = self._world.columns(Solid, Health)
        health = breakable[Health]
        return breakable.ids.tobytes() + health.current.tobytes() + health.maximum.tobytes()

    def _ground(self, walls: Walls, prices: Floats, profile: PathProfile) -> _Ground:
        arena = arena_of(self._world)
        costs = ground_costs(arena, walls, prices, profile.girth)
        stands = None
        if profile.fit:
            gaps = self.profiles.gaps_too_narrow_for(profile.girth)
            stands = fit_to_gaps(costs, arena, walls, gaps, prices, profile.fit)
        if terrain := terrain_of(self._world):
            costs += terrain.node_costs(costs.shape, node_spacing(arena), text_code(DEFAULT_FOES)) - 1
        return _Ground(prices, costs, stands)

    def _prices(self, walls: Walls, profile: PathProfile) -> Floats:
        crowd, detour = self._world.crowd(walls.ids), profile.detour
        step = np.maximum(crowd[Health].maximum, 1e-9) / _WEAR_STEPS
        health = np.maximum(np.ceil(crowd[Health].current / step), 1) * step
        prices = np.where(crowd.has(Health) & (detour > 0), health * detour, np.inf)
        if profile.team:
            prices[walls.team == profile.team] = np.inf
        if profile.climbs:
            prices[walls.low] = 0.0
        # A solid target must not block the path to itself.
        return np.where(crowd.has(Target), 0.0, prices)


def routes_of(world: World) -> Routes:
    return world.index(Routes, Target, Solid)


class Pathfinding(System):
    """A chaser that finds paths takes the best way to its target, round walls, hazards and slow ground."""

    def process(self) -> None:
        chasers = self.world.columns(Pathfind, Chase, Position, Velocity, Shape)
        if not len(chasers) or not (len(walls := walls_of(self.world)) or terrain_of(self.world)):
            return
        quarry, routes = chasers[Chase].quarry, routes_of(self.world)
        for entity, (target, position) in self.world.query(Target, Position):
            target.wait_ticks -= 1
            if target.beacon is None or target.wait_ticks <= 0:
                target.beacon, target.wait_ticks = (position.x, position.y), _BEACON_TICKS
            if not np.count_nonzero(after_it := quarry == entity):
                continue
            for profile, has_it in routes.profiles.of(chasers):
                if len(places := (after_it & has_it).nonzero()[0]):
                    group = chasers if len(places) == len(chasers) else chasers.where(places)
                    _follow(group, routes.field(profile, target.beacon), routes.stands(profile), walls)


def _follow(chasers: Crowd, field: FlowField, stands: Stands | None, walls: Walls) -> None:
    x, y = chasers[Position].x, chasers[Position].y
    to_x, to_y = field.waypoints(*walls.off_thin_walls(x, y, field.spacing))
    hidden = np.isfinite(to_x).nonzero()[0]
    if not len(hidden):
        return
    led, to_x, to_y = chasers.where(hidden), to_x.take(hidden), to_y.take(hidden)
    if stands is not None:
        to_x, to_y = stands.instead_of(to_x, to_y, field.spacing)
    dx, dy, speed = to_x - x.take(hidden), to_y - y.take(hidden), led[Chase].speed
    if stands is not None:
        # A fast body that overshot its waypoint would miss the turn.
        speed = np.minimum(speed, lengths(dx, dy) * TICKS_PER_SECOND)
    led[Velocity].x, led[Velocity].y = scaled_to(dx, dy, speed)
