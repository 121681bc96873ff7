"""Chasers find their way round walls, or through them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from components import Health, Position, Shape, Team, Velocity
from components.arena.behaviour import Chase, Climbs, Gnaw, Pathfind
from components.arena.combat import Solid
from components.arena.roles import DEFAULT_FOES, Target
from components.core.body import Point
from components.time import TICKS_PER_SECOND
from systems.arena.floor.terrain import terrain_of
from systems.arena.navigation.flow_field import FlowField, flow_field, goal_node, ground_costs, node_spacing
from systems.arena.navigation.gaps import WIDEST, Narrows, Stands, fit_to_gaps, gaps_between
from systems.arena.navigation.placement import arena_of
from systems.arena.navigation.walls import Walls, walls_of
from systems.core.edition import since_edition
from systems.core.storage.crowd import Crowd
from systems.core.storage.layout import text_code
from systems.core.storage.memo import read_only
from systems.core.storage.table import Floats, Ints
from systems.core.system import System
from systems.core.world import World
from systems.geometry.vectors import body_radii, greatest, least, lengths, scaled_to

_BEACON_TICKS = 15
# A wall's price falls in this many steps as it is worn down, so that few bites force new flow fields.
_WEAR_STEPS = 4
_KEPT_FIELDS = 128
# Each costs a flow field. A crowd with more goes by its size in whole nodes, and so avoids tight gaps.
_MOST_FITS = 16


class PathProfile(NamedTuple):
    """What a body's path depends on. Bodies with equal profiles share a flow field."""

    girth: float
    # Pixels that it would walk in the time that it takes to gnaw off one point of health; 0 if it cannot.
    detour: float = 0.0
    # The largest radius that fits the same gaps as the body does; 0 to go by the grid alone.
    fit: float = 0.0
    climbs: bool = False
    # Its team's code, if that team has walls, which it does not bite.
    team: float = 0.0


class _Ground(NamedTuple):
    prices: Floats
    costs: Ints
    stands: Stands | None


@read_only
class Routes:
    """A cache of recently used flow fields. Each can be rebuilt from its key, so none is game state."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._grounds: dict[PathProfile, _Ground] = {}
        self._narrows: dict[float, tuple[Narrows, Floats]] = {}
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

    def fits(self, radii: Floats, girth: float) -> Floats:
        """The `fit` of bodies that have one girth. Few gaps make few profiles, and so few fields."""
        limits = self._narrower_than(girth)[1]
        return limits.take(limits.searchsorted(np.ceil(radii)), mode="clip")

    def _narrower_than(self, girth: float) -> tuple[Narrows, Floats]:
        """The gaps that this girth does not fit, and the sorted whole radii that just fit one, or it."""
        arena = arena_of(self._world)
        if girth not in self._narrows:
            gaps = gaps_between(arena, walls_of(self._world), girth)
            self._narrows[girth] = gaps, np.unique(np.append(np.floor(gaps.width / 2 + 1e-6), girth))
        return self._narrows[girth]

    def _costs(self, profile: PathProfile) -> Ints:
        known = self._grounds.get(profile)
        if known and not profile.detour:
            return known[1]
        walls = walls_of(self._world)
        prices = self._prices(walls, profile)
        if not known or not np.array_equal(prices, known[0]):
            known = self._grounds[profile] = self._ground(walls, prices, profile)
            self._fields = {key: field for key, field in self._fields.items() if key[0] != profile}
        return known[1]

    def _ground(self, walls: Walls, prices: Floats, profile: PathProfile) -> _Ground:
        arena = arena_of(self._world)
        costs = ground_costs(arena, walls, prices, profile.girth)
        stands = None
        if profile.fit:
            gaps = self._narrower_than(profile.girth)[0]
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
                    routes = routes_of(self.world)
                    _follow(group, routes.field(profile, target.beacon), routes.stands(profile), walls)

    def _by_profile(self, chasers: Crowd) -> Iterator[tuple[PathProfile, Crowd]]:
        spacing = node_spacing(arena_of(self.world))
        radii, breakable = body_radii(chasers), len(self.world.columns(Solid, Health))
        if since_edition(self.world, 2):
            radii = np.minimum(radii, WIDEST * spacing)
        girth, detour = np.ceil(radii / spacing) * spacing, np.zeros(len(chasers))
        if breakable and (gnaws := chasers.has(Gnaw)).any():
            gnawers = chasers.where(gnaws)
            exact = gnawers[Chase].speed * gnawers[Gnaw].every / gnawers[Gnaw].damage
            # To a power of two, so that a mixed crowd needs few fields.
            detour[gnaws] = np.ldexp(0.75, np.frexp(exact)[1])
        columns: list[NDArray[Any]] = [girth, detour]
        if since_edition(self.world, 2):
            columns += self._traits(chasers, radii, girth, detour)
        while True:
            same = np.logical_and.reduce([column == column[0] for column in columns])
            profile = PathProfile(*(column.item(0) for column in columns))
            if same.all():
                yield profile, chasers
                return
            yield profile, chasers.where(same)
            chasers, columns = chasers.where(~same), [column[~same] for column in columns]

    def _traits(self, chasers: Crowd, radii: Floats, girth: Floats, detour: Floats) -> list[NDArray[Any]]:
        """The columns `fit`, `climbs` and `team` of their profiles."""
        walls, routes = walls_of(self.world), routes_of(self.world)
        fit = routes.fits(radii, widest := greatest(girth))
        if least(girth) < widest:
            for each in np.unique(girth[girth < widest]).tolist():
                fit[girth == each] = routes.fits(radii[girth == each], each)
        if len(fit) > _MOST_FITS < greatest(fit) - least(fit) and len(np.unique(fit)) > _MOST_FITS:
            fit = girth
        climbs = chasers.has(Climbs) if walls.any_low else np.zeros(len(chasers), np.bool_)
        team = np.zeros(len(chasers))
        if walls.any_team:
            team = chasers[Team].name * (np.isin(chasers[Team].name, walls.team) & (detour > 0))
        return [fit, climbs, team]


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
