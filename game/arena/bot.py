"""The bot for any arena: it dodges, leads its shots, and goes for pickups and goals when it is safe."""

import numpy as np

from components import Position, Shape, Team, Velocity
from components.arena.behaviour import Charges, Climbs, Fuse, Summons
from components.arena.combat import Blast, Bullet, Solid, Touch
from components.arena.party import Downed
from components.arena.places import Door, Touching
from components.arena.player import Dash, Perks, Player, Walks, factor
from components.arena.roles import Counts, Enemy, Pickup, Target
from components.core.body import Point
from game.arena.aiming import Shot, best_shot, in_sight
from game.arena.exploring.chart import Chart
from game.arena.exploring.errands import still_hazards
from game.arena.exploring.explorer import THINKING_TICKS, Explorer, needs_exploring
from game.arena.looting import useful_loot
from game.engine import Game
from systems import World
from systems.arena.combat.charging import charge_phases
from systems.arena.navigation.path_profiles import PathProfile
from systems.arena.navigation.pathfinding import routes_of
from systems.arena.navigation.placement import arena_of
from systems.arena.navigation.walls import walls_of
from systems.arena.player.seats import (
    are_friends,
    player_of,
    players_of,
    seat_of,
)
from systems.core.storage.crowd import Crowd
from systems.core.storage.layout import text_code
from systems.core.storage.table import Floats
from systems.geometry.shapes import cos_sin
from systems.geometry.vectors import body_radii, body_radius, lengths, unit

# Standing still, and sixteen ways to walk.
_MOVES = np.array([(0.0, 0.0), *(cos_sin(round(step * 22.5)) for step in range(16))])
_SECONDS_AHEAD = np.array([0.1, 0.22, 0.4, 0.6])
_URGENCY = np.array([1.0, 0.8, 0.5, 0.25])
_MOST_THREATS = 40
_WARY_WITHIN = 420.0
_COMFORT = 45.0
_FIGHTING_RANGE = 330.0
_BREACHING_RANGE = 190.0
_LOOTING_RANGE = 450.0
_AT_THEIR_SIDE = 30.0
# Pixels that it likes between itself and a friend, and the cost of having none.
_ELBOW_ROOM, _CROWDED = 80.0, 1.2
_DASH_AT_DANGER = 6.0
# Below this danger the bot follows its path exactly, and does not dodge.
_CALM = 0.5
_HAZARD_DANGER = 8.0
# In a wider arena the bot walks straight, because a flow field would take too much memory.
_WIDEST_MAPPED = 30_000.0


class ArenaBot:
    """Plays by the stick, the pointer and the dash key. It keeps no state, so it can take over any game."""

    def __init__(self, game: Game, seat: int = 0) -> None:
        self._world, self._seat = game.world, seat

    def __call__(self, game: Game) -> None:
        world = self._world
        player, seat = player_of(world, self._seat), self._seat
        if world.has(player, Downed):
            return
        touching = world.find(player, Touching)
        # Walking on blindly from a teleporter could end in a hazard.
        if world.tick % THINKING_TICKS and not (touching and touching.arrived):
            return
        shot = best_shot(world, player)
        if needs_exploring(world):
            move, aim, dashes = self._explore(player, shot)
        else:
            fallen = _fallen_friend(world, player)
            destination = fallen or self.destination(player, has_shot=shot is not None)
            wish = way_to(world, player, destination) if destination else None
            move, danger = choose_move(world, player, wish)
            aim, dashes = None, danger > _DASH_AT_DANGER
        game.axis("aim", *(shot.aim if shot else aim or (0.0, 0.0)), seat)
        game.axis("move", *move, seat)
        dash = world.find(player, Dash)
        if dash and not dash.wait_ticks and dashes and move != (0.0, 0.0):
            game.tap("dash", seat)

    def _explore(self, player: int, shot: Shot | None) -> tuple[Point, Point | None, bool]:
        """The move, the aim if there is no enemy to shoot, and whether to dash."""
        world, explorer = self._world, Explorer(self._world, player)
        step, (x, y), chart = explorer.step(shot), explorer.here, explorer.planner.chart
        if (fallen := _fallen_friend(world, player)) and (
            rescue := explorer.step_to(fallen, _AT_THEIR_SIDE)
        ).to:
            step = rescue
        elif step.idle and explorer.defends:
            step = explorer.step_to(self.destination(player, has_shot=shot is not None))
        to_x, to_y = step.to or (x, y)
        wish, distance = unit(to_x - x, to_y - y), _distance((x, y), (to_x, to_y))
        along = np.minimum(_SECONDS_AHEAD * explorer.planner.speed / max(distance, 1.0), 1.0)[None, :]
        radius = body_radius(world.get(player, Shape))
        if _danger(world, player, x + (to_x - x) * along, y + (to_y - y) * along, radius, chart)[0] < _CALM:
            return explorer.stick_for((to_x, to_y)), step.aim, False
        move, danger = choose_move(world, player, wish, chart)
        dash = world.find(player, Dash)
        reach = np.linspace(0, dash.speed * dash.seconds if dash else 0, 8)
        lands_well = not chart.harms(x + move[0] * reach, y + move[1] * reach).any()
        return move, step.aim, danger > _DASH_AT_DANGER and lands_well

    def destination(self, player: int, *, has_shot: bool) -> Point | None:
        """Where to walk: nearby loot, a goal, its base, or within sight of an enemy."""
        world, position = self._world, self._world.get(player, Position)
        here = (position.x, position.y)
        prize = _nearest(world.columns(Pickup, Counts, Position), here)
        nest = _nearest(world.columns(Summons, Enemy, Position), here)
        loot = _nearest(useful_loot(world, player), here, _LOOTING_RANGE / (3 if prize or nest else 1))
        if loot or prize:
            return loot or prize
        if nest and (not has_shot or _distance(here, nest) > _BREACHING_RANGE):
            return nest
        base = _nearest(world.columns(Target, Position, without=(Player,)), here)
        enemy = _nearest(world.columns(Enemy, Position), base or here)
        if enemy and (not has_shot or _distance(here, enemy) > _FIGHTING_RANGE):
            return enemy
        arena = arena_of(world)
        home = base or (arena.width / 2, arena.height / 2)
        return home if _distance(here, home) > 150 and (base or not has_shot) else None


def _fallen_friend(world: World, player: int) -> Point | None:
    position, fallen = world.get(player, Position), world.columns(Downed, Position)
    return _nearest(fallen, (position.x, position.y)) if are_friends(world) else None


def way_to(world: World, player: int, goal: Point) -> Point | None:
    """The direction of the first step on the path to `goal`."""
    position, radius = world.get(player, Position), body_radius(world.get(player, Shape))
    x, y = np.array([position.x]), np.array([position.y])
    arena = arena_of(world)
    mapped = max(arena.width, arena.height) <= _WIDEST_MAPPED
    if mapped and len(walls_of(world)) and not world.has(player, Climbs):
        to_x, to_y = routes_of(world).field(PathProfile(radius), goal).waypoints(x, y)
        if not np.isnan(to_x[0]):
            goal = float(to_x[0]), float(to_y[0])
    return unit(goal[0] - position.x, goal[1] - position.y)


def choose_move(
    world: World, player: int, wish: Point | None, chart: Chart | None = None
) -> tuple[Point, float]:
    """The move that best balances safety, free space and the direction `wish`; and its danger score."""
    position, radius = world.get(player, Position), body_radius(world.get(player, Shape))
    reach = _SECONDS_AHEAD * world.get(player, Walks).speed * factor(world.get(player, Perks).speed)
    x, y = position.x + _MOVES[:, :1] * reach, position.y + _MOVES[:, 1:] * reach
    arena = arena_of(world)
    room = np.minimum(np.minimum(x, arena.width - x), np.minimum(y, arena.height - y))
    walled = walls_of(world).cover(x.ravel(), y.ravel(), radius / 2, world.has(player, Climbs))
    shut = (room < radius / 2) | walled.reshape(x.shape)
    shut = np.logical_or.accumulate(shut, axis=1)
    # A blocked move ends at its last free point.
    for step in range(len(reach)):
        last_x, last_y = (x[:, step - 1], y[:, step - 1]) if step else (position.x, position.y)
        x[:, step] = np.where(shut[:, step], last_x, x[:, step])
        y[:, step] = np.where(shut[:, step], last_y, y[:, step])
    danger = _danger(world, player, x, y, radius, chart)
    cost = (
        danger
        + 2.0 * shut[:, 0]
        + 0.3 * shut[:, 1]
        + np.maximum(1 - room[:, 2] / 120, 0) * min(danger[0], 1.5)
    )
    if chart:
        cost = cost + _HAZARD_DANGER * (chart.harms(x, y) * _URGENCY).sum(axis=1)
    # Bots think alike, and would stand on one spot. Each gives way to those in earlier seats.
    for friend in players_of(world)[: seat_of(world, player)]:
        if not world.has(friend, Downed):
            at = world.get(friend, Position)
            cost = cost + np.maximum(1 - lengths(x[:, 1] - at.x, y[:, 1] - at.y) / _ELBOW_ROOM, 0) * _CROWDED
    if wish:
        cost = cost - (_MOVES[:, 0] * wish[0] + _MOVES[:, 1] * wish[1])
    best = int(np.round(cost, 6).argmin())
    return (float(_MOVES[best, 0]), float(_MOVES[best, 1])), float(danger[best])


def _danger(world: World, player: int, x: Floats, y: Floats, radius: float, chart: Chart | None) -> Floats:
    """A danger score for each move, higher the closer it passes to something harmful that is on no chart."""
    position = world.get(player, Position)
    crowd = world.columns(Position, Shape, without=(Solid, Player))
    foreign = crowd[Team].name != text_code(world.get(player, Team).name)
    if chart:
        foreign &= ~np.isin(crowd.ids, still_hazards(world).ids)
    harmful = (foreign & ((crowd[Touch].health < 0) | crowd.has(Blast) | crowd.has(Fuse))).nonzero()[0]
    threats = crowd.where(harmful)
    distance = lengths(threats[Position].x - position.x, threats[Position].y - position.y)
    nearest = np.argsort(distance, kind="stable")[:_MOST_THREATS]
    threats = threats.where(nearest[distance[nearest] < _WARY_WITHIN])
    if chart and world.query(Door):
        # It would never dare to open a door that has enemies close behind it.
        dx, dy = threats[Position].x - position.x, threats[Position].y - position.y
        threats = threats.where(in_sight(world, player, dx, dy) | ~threats.has(Enemy))
    if not len(threats):
        return np.zeros(len(x))
    aiming, _ = charge_phases(threats)
    rush = aiming * threats[Charges].speed * 0.8
    vx = threats[Velocity].x + rush * threats[Charges].aim_x
    vy = threats[Velocity].y + rush * threats[Charges].aim_y
    seconds = _SECONDS_AHEAD[:, None]
    gap = lengths(
        x[:, :, None] - (threats[Position].x + vx * seconds),
        y[:, :, None] - (threats[Position].y + vy * seconds),
    )
    gap = np.maximum(gap - radius - body_radii(threats) - threats[Fuse].range * 0.7, 0.0)
    comfort = np.where(threats.has(Bullet) | threats.has(Blast), _COMFORT / 2, _COMFORT)
    nearness = comfort * comfort / (gap * gap + comfort * comfort)
    # Counted in whole millionths, because the order of adding floats differs between processors.
    danger: Floats = np.rint(nearness * nearness * _URGENCY[:, None] * 6e6).sum(axis=(1, 2)) / 1e6
    return danger


def _nearest(crowd: Crowd, to: Point, limit: float = np.inf) -> Point | None:
    if not len(crowd):
        return None
    x, y = crowd[Position].x, crowd[Position].y
    distance = lengths(x - to[0], y - to[1])
    best = distance.argmin()
    return (float(x[best]), float(y[best])) if distance[best] < limit else None


def _distance(a: Point, b: Point) -> float:
    return float(lengths(np.array(a[0] - b[0]), np.array(a[1] - b[1])))
