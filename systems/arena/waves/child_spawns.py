"""Spawns entities on behalf of another, for drops and summons."""

from components import Position, Shape, Team, Velocity
from components.arena.combat import Blast, Bullet, Solid
from components.arena.effects import Owner
from components.arena.roles import Enemy, Kind
from components.core.body import Point
from systems.arena.effects.ownership import hand_to
from systems.arena.factory import Parts, is_full, prepare, random_velocity, spawn_prepared
from systems.arena.navigation.placement import nearest_open_place
from systems.arena.waves.strength import strength_now, strengthen
from systems.core.edition import since_edition
from systems.core.storage.layout import text_code
from systems.core.world import World
from systems.geometry.vectors import body_radius

# Each new wall has the index of walls rebuilt. Past this many in a tick, they do not avoid each other.
_WALLS_ONE_BY_ONE = 32


def count_of(world: World, prefab: str) -> int:
    return len(world.select(Kind, lambda kind: kind.prefab == text_code(prefab)))


class Children:
    """Spawns the drops or summons of one tick. Call `finish` after the last."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._walls_built = 0
        self._walls_waiting: list[Parts] = []

    def spawn(self, maker: int, prefab: str, count: int, place: Point, scatter: float) -> int:
        """Returns how many there was room for."""
        world, before = self._world, len(self._world) + len(self._walls_waiting)
        for _ in range(count):
            if is_full(world, len(self._walls_waiting)):
                break
            parts = _placed_child(world, maker, prefab, place, scatter)
            self._walls_built += Solid in parts
            if Solid in parts and self._walls_built > _WALLS_ONE_BY_ONE and since_edition(world, 2):
                self._walls_waiting.append(parts)
            else:
                spawn_prepared(world, parts)
        return len(world) + len(self._walls_waiting) - before

    def finish(self) -> None:
        for parts in self._walls_waiting:
            spawn_prepared(self._world, parts)


def _placed_child(world: World, maker: int, prefab: str, place: Point, scatter: float) -> Parts:
    offset = random_velocity(world, scatter * world.random.random()) if scatter else Velocity()
    x, y = place[0] + offset.x, place[1] + offset.y
    parts = prepare(world, prefab)
    if Blast in parts or Bullet in parts:
        _inherit_team_and_power(world, maker, parts)
    else:
        x, y = nearest_open_place(world, x, y, body_radius(parts[Shape]), off_targets=Enemy in parts)
        strengthen(parts, strength_now(world))
    return parts | {Position: Position(x, y)}


def _inherit_team_and_power(world: World, maker: int, parts: Parts) -> None:
    """A spawned blast or bullet takes its maker's team, damage multiplier and owner."""
    if team := world.find(maker, Team):
        parts[Team] = Team(team.name)
    if bullet := world.find(maker, Bullet):
        if Blast in parts:
            parts[Blast].damage *= bullet.power
        else:
            parts[Bullet].power = bullet.power
    if owner := world.find(maker, Owner):
        hand_to(world, owner.player, parts)
