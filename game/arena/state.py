"""An arena's `state()` data, and its invariant checks."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from components import Health, Position, Shape, Velocity
from components.arena.behaviour import Climbs
from components.arena.combat import Blast, Bullet, Solid
from components.arena.party import Downed
from components.arena.player import Gun, Lives, Player
from components.arena.roles import Kind, Target
from components.arena.stages import StageClock
from systems import World
from systems.arena.navigation.placement import arena_of
from systems.arena.navigation.walls import Walls, walls_of
from systems.arena.places.doors import keys_held
from systems.arena.player.seats import (
    party_of,
    players_of,
)
from systems.geometry.vectors import body_radii

_SLACK = 0.01


def describe_arena(world: World, more: Callable[[int], dict[str, Any]] = lambda player: {}) -> dict[str, Any]:
    """`more` gives the mode's own keys for a player."""
    players = [_describe_player(world, player) | more(player) for player in players_of(world)]
    others = world.columns(Kind, Position, without=(Player,))
    columns = others.ids, others[Kind].prefab, others[Position].x, others[Position].y, others[Health].current
    return {
        "stage": world.single(StageClock).number,
        "player": dict(players[0]),
        "players": players,
        "keys": keys_held(world),
        "entities": [
            {"id": entity, "prefab": others.text(code), "x": x, "y": y, "health": health if mortal else None}
            for entity, code, x, y, health, mortal in zip(
                *(column.tolist() for column in (*columns, others.has(Health))), strict=True
            )
        ],
    }


def _describe_player(world: World, player: int) -> dict[str, Any]:
    position, gun = world.get(player, Position), world.find(player, Gun)
    return {
        "id": player,
        "x": position.x,
        "y": position.y,
        "health": world.get(player, Health).current,
        "lives": world.get(player, Lives).left,
        "gun": gun.title if gun else None,
        "ammo": gun.ammo - gun.fired if gun and gun.ammo else None,
    } | ({"down": world.has(player, Downed)} if party_of(world) else {})


def arena_violations(world: World) -> Iterator[str]:
    arena, walls = arena_of(world), walls_of(world)
    movers = world.columns(Position, Velocity, Shape, without=(Blast,))
    x, y = movers[Position].x, movers[Position].y
    for entity in movers.ids[~((x >= 0) & (x <= arena.width) & (y >= 0) & (y <= arena.height))].tolist():
        yield f"Entity {entity} is outside the arena."
    fresh = Walls(world)
    if not all(
        np.array_equal(getattr(walls, name), getattr(fresh, name)) for name in ("ids", "x", "y", "team")
    ):
        yield "The index of walls differs from the solid entities."
    bodies = world.columns(Position, Velocity, Shape, without=(Bullet, Blast, Solid))
    buried = fresh.cover(
        bodies[Position].x, bodies[Position].y, body_radii(bodies) - _SLACK, bodies.has(Climbs)
    )
    for entity in bodies.ids[buried].tolist():
        yield f"Entity {entity} is inside a wall."
    mortals = world.columns(Health, Kind, without=(Player,))
    for entity in mortals.ids[mortals[Health].current <= 0].tolist():
        yield f"Entity {entity} has no health, and is still there."
    for player, (_, health, lives) in world.query(Downed, Health, Lives):
        if health.current > 0 or lives.left or world.has(player, Target):
            yield f"Player {player} is down, and still in play."
