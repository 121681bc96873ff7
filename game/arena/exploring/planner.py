"""Chooses where the bot goes next, by a search over the switches, plates and teleporters on the way."""

import heapq
from collections.abc import Sequence
from typing import NamedTuple

from components import Position, Shape, Team
from components.arena.behaviour import Climbs
from components.arena.places import Touching
from components.arena.player import Gun, Perks, Walks, factor
from components.core.body import Point
from game.arena.exploring.chart import HAZARD, Chart, Layout, Node, chart_of
from game.arena.exploring.errands import Flags, Site, Survey, still_hazards
from game.arena.exploring.zones import Zone
from systems import World
from systems.arena.places.doors import keys_held
from systems.core.storage.layout import text_code
from systems.geometry.vectors import body_radius

# In steps. A teleporter may have no way back, so the bot does all that it can on this side first.
_TELEPORTING = 400
_SWITCHING = 10
# Puzzles with more combinations than this are beyond the bot.
_MOST_STATES = 200
# Paths go along the grid, and a diagonal is this much shorter.
_SHORTCUT = 0.7


class Leg(NamedTuple):
    """The first stretch of the way to `goal`: to `site`, which is the goal itself or something on the way."""

    goal: Site
    site: Site
    chart: Chart
    start: Node
    end: Node
    # The whole way, in steps over open ground.
    cost: int


class _State(NamedTuple):
    place: Point
    flags: Flags
    # The controls that the player stands on, which do nothing until they step off and on again.
    standing_on: frozenset[Zone]


class Planner:
    """Valid for one tick. Every plan is made afresh from the world, so the bot needs no memory."""

    def __init__(self, world: World, player: int) -> None:
        position, radius = world.get(player, Position), body_radius(world.get(player, Shape))
        self._world, self.here = world, (position.x, position.y)
        self.speed = world.get(player, Walks).speed * factor(world.get(player, Perks).speed)
        self.survey = survey = Survey(world, radius)
        self._doors = [(flag, door.zone) for flag, door in survey.flag_doors()]
        self._door_flags = frozenset(flag for flag, _ in self._doors)
        self._layout = Layout(
            radius=radius,
            team=text_code(world.get(player, Team).name),
            climbs=world.has(player, Climbs),
            armed=world.has(player, Gun),
            keys=tuple(keys_held(world)),
            barred=(),
            hazards=tuple(Zone.of_thing(world, each, radius) for each in still_hazards(world).ids.tolist()),
            avoided=(),
        )
        # A door waits to shut while the player is in the doorway.
        ajar = {flag for flag, zone in self._doors if not zone.solid and zone.gap(*self.here) < 0}
        touched = (world.find(player, Touching) or Touching()).parts
        self.standing_on = self._under(self.here) | {s.zone for s in survey.controls if s.entity in touched}
        self._start = _State(self.here, (survey.flags | ajar) & self._door_flags, self.standing_on)
        self.chart = self._chart(self._start)

    def leg_to(self, goals: Sequence[Site], *, direct: bool = False) -> Leg | None:
        """The start of the cheapest way to any of these. If `direct`, it uses no control."""
        best: Leg | None = None
        seen: set[_State] = set()
        waiting: list[tuple[int, int, _State, Leg | None]] = [(0, 0, self._start, None)] if goals else []
        pushed = 0
        while waiting and len(seen) < _MOST_STATES:
            spent, _, state, first = heapq.heappop(waiting)
            if best and spent >= best.cost:
                break
            if state in seen:
                continue
            seen.add(state)
            chart = self._chart(state)
            start = chart.node_at(state.place)
            for goal in goals:
                if (way := chart.approach(start, goal.zone)) and (not best or spent + way[0] < best.cost):
                    leg = first or Leg(goal, goal, chart, start, way[1], 0)
                    best = leg._replace(goal=goal, cost=spent + way[0])
            for site in () if direct else self.survey.controls:
                if (after := self._after(state, site)) and (way := chart.approach(start, site.zone)):
                    cost, pushed = (
                        spent + way[0] + (_TELEPORTING if site.leads_to else _SWITCHING),
                        pushed + 1,
                    )
                    leg = first or Leg(site, site, chart, start, way[1], 0)
                    heapq.heappush(waiting, (cost, pushed, after, leg))
        return best

    def _after(self, state: _State, site: Site) -> _State | None:
        """The state once the site is used. None if that is of no use."""
        flags = site.flags_after(state.flags) & self._door_flags
        if flags == state.flags and not site.leads_to:
            return None
        place = site.leads_to or (site.zone.x, site.zone.y)
        after = _State(place, flags, self._under(place))
        return after if site.seconds is None or self._in_time(after, site.sets, site.seconds) else None

    def _in_time(self, state: _State, flags: Flags, seconds: float) -> bool:
        """Whether a door that a plate opens can be reached before it shuts, or a teleporter can."""
        chart = self._chart(state)
        zones = [zone for flag, zone in self._doors if flag in flags]
        zones += [site.zone for site in self.survey.controls if site.leads_to]
        ways = (chart.approach(chart.node_at(state.place), zone._replace(solid=False)) for zone in zones)
        steps = (way[0] % HAZARD - 2 for way in ways if way)
        return any(count * chart.spacing * _SHORTCUT <= seconds * self.speed for count in steps)

    def _under(self, place: Point) -> frozenset[Zone]:
        sites = (*self.survey.controls, *self.survey.traps)
        return frozenset(site.zone for site in sites if site.zone.gap(*place) < 0)

    def _chart(self, state: _State) -> Chart:
        """Paths keep off whatever would move the player, or undo a flag, in passing."""
        touchy = [site for site in self.survey.controls if site.leads_to or site.toggles]
        touchy += [site for site in self.survey.controls if site.clears & state.flags and not site.entity]
        avoided = tuple(s.zone for s in (*touchy, *self.survey.traps) if s.zone not in state.standing_on)
        barred = tuple(zone for flag, zone in self._doors if flag not in state.flags)
        return chart_of(self._world, self._layout._replace(barred=barred, avoided=avoided))
