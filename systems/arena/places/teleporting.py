"""Moves players at a stroke, and moves the place where their lives begin."""

from components import Position, Shape
from components.arena.behaviour import Knockback
from components.arena.places import Areas, Teleporter, Touching
from components.arena.player import Player
from components.arena.roles import Kind
from components.core.body import Point
from systems.arena.navigation.placement import nearest_open_place
from systems.core.event import Event
from systems.core.world import World
from systems.geometry.vectors import body_radius


class Teleported(Event):
    player: int
    from_x: float
    from_y: float
    x: float
    y: float


class RespawnMoved(Event):
    """New lives begin here from now on."""

    x: float
    y: float


def middle_of(world: World, area: str) -> Point:
    left, top, width, height = world.constant(Areas).named[area]
    return left + width / 2, top + height / 2


def teleport(world: World, player: int, to: Point) -> None:
    """Puts a player at the nearest open place."""
    position = world.get(player, Position)
    x, y = nearest_open_place(world, *to, body_radius(world.get(player, Shape)))
    world.emit(Teleported(player, position.x, position.y, x, y))
    position.x, position.y = x, y
    if knockback := world.find(player, Knockback):
        knockback.x = knockback.y = 0.0
    touching = world.find(player, Touching)
    world.add(player, Touching(touching.parts if touching else [], arrived=True))


def move_respawn(world: World, to: Point) -> None:
    """Every player's new lives begin at the nearest open place."""
    moved = False
    for _, (player, shape) in world.query(Player, Shape):
        home = nearest_open_place(world, *to, body_radius(shape))
        moved, player.home = moved or home != player.home, home
    if moved:
        world.emit(RespawnMoved(*to))


def destination(world: World, teleporter: int) -> Point | None:
    """Where a teleporter leads. None for one that has neither an area nor a partner."""
    if area := world.get(teleporter, Teleporter).to:
        return middle_of(world, area)
    partner = world.index(_partners, Teleporter).get(teleporter, teleporter)
    position = world.get(partner, Position)
    return None if partner == teleporter else (position.x, position.y)


def _partners(world: World) -> dict[int, int]:
    """Each teleporter's next of the same prefab, and the last one's first."""
    rings: dict[str, list[int]] = {}
    for entity, (_, kind) in world.query(Teleporter, Kind):
        rings.setdefault(kind.prefab, []).append(entity)
    return {a: b for ring in rings.values() for a, b in zip(ring, [*ring[1:], ring[0]], strict=True)}
