"""Spawns an arena's entities from recipes, and adds the components that a recipe only implies."""

import math
from collections.abc import Collection
from typing import Any

from components import Health, Position, Shape, Team, Velocity
from components.arena.behaviour import Charges, Chase, Fuse, Knockback, Roam, Spread
from components.arena.combat import Blast, Bullet, Shoots, Solid, Touch
from components.arena.effects import Proc, Procs
from components.arena.player import Arsenal, Lives, Perks, Player, Walks
from components.arena.roles import DEFAULT_FOES, Arena, Enemy, Kind, Pickup, Resets, Target
from components.core.collision import Collector, Scenery, Swept
from components.core.limits import MAX_ENTITIES, MAX_TARGETS
from components.core.prefab import Between, Prefabs, Recipe
from systems.arena.navigation.placement import arena_of
from systems.core.edition import since_edition
from systems.core.storage.crowd import Crowd
from systems.core.world import World
from systems.geometry.shapes import cos_sin

# Components by type: an entity that is about to be spawned.
Parts = dict[type, Any]

REDRAWN = (Roam, Touch)
_BODY_RADIUS, BULLET_RADIUS, _BLAST_RADIUS = 14.0, 4.0, 80.0
_BATCH = 200
_NEVER_ENEMIES = frozenset({Solid, Target, Bullet})
_MOVED_BY_OTHERS = frozenset({Charges, Fuse, Knockback, Pickup, Spread})


def prepare(world: World, prefab: str, *given: object, recipe: Recipe | None = None) -> Parts:
    """One entity's components, from `recipe` or else the prefab. Those `given` replace the recipe's."""
    if recipe is None:
        recipe = world.constant(Prefabs)[prefab]
    parts: Parts = {type(part): part for part in (*recipe.build(world.random.random), Kind(prefab), *given)}
    arena = arena_of(world)
    if Shape not in parts:
        parts[Shape] = default_shape(parts, arena.cell_size)
    if Player in parts:
        _add_missing(parts, Target(), Collector(), Walks(), Lives(1), Perks(), Arsenal(), Velocity())
    _add_team(parts, arena)
    _add_movement(parts, world)
    if Resets in parts and parts[Resets].redraw:
        parts[Resets].ranges = _ranges(recipe)
    return parts


def is_full(world: World, pending: int = 0) -> bool:
    """Whether to prepare no more entities. The first edition prepared them anyway, which draws numbers."""
    return len(world) + pending >= MAX_ENTITIES and since_edition(world, 2)


def spawn_prepared(world: World, parts: Parts) -> int | None:
    """Spawns it, unless the world is full, or has all the targets that it may."""
    if Target in parts and since_edition(world, 2) and len(world.columns(Target)) >= MAX_TARGETS:
        return None
    return world.spawn(*parts.values()) if len(world) < MAX_ENTITIES else None


def spawn_all_prepared(world: World, arrivals: list[Parts]) -> None:
    """`spawn_prepared` for each. It empties the list as it goes, so that a horde reuses the memory."""
    while batch := arrivals[:_BATCH]:
        del arrivals[:_BATCH]
        if len(world) + len(batch) > MAX_ENTITIES or any(Target in parts for parts in batch):
            for parts in batch:
                spawn_prepared(world, parts)
        else:
            world.spawn_each([parts.values() for parts in batch])


def spawn_prepared_many(world: World, parts: Parts, count: int) -> Crowd:
    """Spawns `count` copies, or as many as the world has room for."""
    return world.spawn_many(min(count, MAX_ENTITIES - len(world)), *parts.values())


def spawn_prefab(world: World, prefab: str, *given: object, recipe: Recipe | None = None) -> int | None:
    """`prepare`, then `spawn_prepared`: `spawn_prefab(world, "crate", Position(60, 20))`."""
    return spawn_prepared(world, prepare(world, prefab, *given, recipe=recipe))


def spawn_player(world: World, prefab: str, recipe: Recipe, x: float, y: float, seat: int = 0) -> int:
    """Spawns the player, whose every life starts here."""
    parts = prepare(world, prefab, Player(home=(x, y), seat=seat), Position(x, y), recipe=recipe)
    add_health(parts[Health], parts[Perks].health)
    if Proc in parts:
        parts[Procs] = Procs([parts.pop(Proc)])
    return world.spawn(*parts.values())


def add_health(health: Health, amount: float) -> None:
    """Raises or lowers the maximum, and the health with it. A cost never kills."""
    health.current = max(health.current + amount, min(health.current, 1.0))
    health.maximum = max(health.maximum + amount, min(health.maximum, 1.0))


def default_shape(kinds: Collection[type], cell_size: float) -> Shape:
    if Solid in kinds:
        return Shape.box(cell_size, cell_size)
    return Shape.circle(
        BULLET_RADIUS if Bullet in kinds else _BLAST_RADIUS if Blast in kinds else _BODY_RADIUS
    )


def is_enemy(kinds: Collection[type], team: str | None, side: str) -> bool:
    return Health in kinds and team != side and _NEVER_ENEMIES.isdisjoint(kinds)


def random_velocity(world: World, speed: float) -> Velocity:
    cos, sin = cos_sin(world.random.below(360))
    return Velocity(cos * speed, -sin * speed)


def _add_missing(parts: Parts, *defaults: object) -> None:
    for default in defaults:
        parts.setdefault(type(default), default)


def _add_team(parts: Parts, arena: Arena) -> None:
    if Team not in parts:
        if Target in parts:
            parts[Team] = Team(arena.side)
        elif Shoots in parts or Bullet in parts or (Health in parts and Solid not in parts):
            parts[Team] = Team(DEFAULT_FOES)
    if is_enemy(parts, parts[Team].name if Team in parts else None, arena.side):
        parts[Enemy] = Enemy()
    if Bullet in parts:
        parts[Swept] = Swept()
    elif Team not in parts or Blast in parts:
        parts[Scenery] = Scenery()


def _add_movement(parts: Parts, world: World) -> None:
    if Solid in parts or Player in parts:
        return
    if Velocity in parts:
        velocity = parts[Velocity]
        if Roam in parts or (Chase not in parts and Bullet not in parts and _MOVED_BY_OTHERS & parts.keys()):
            parts[Roam] = Roam(math.sqrt(velocity.x * velocity.x + velocity.y * velocity.y))
    elif Bullet in parts or Roam in parts:
        parts[Velocity] = random_velocity(world, parts[Bullet if Bullet in parts else Roam].speed)
    elif Chase in parts:
        parts[Velocity] = Velocity()
    elif _MOVED_BY_OTHERS & parts.keys():
        # `Roaming` at speed 0 stops it again after it has been pushed.
        _add_missing(parts, Roam(0.0), Velocity())


def _ranges(recipe: Recipe) -> tuple[tuple[str, str, float, float, bool], ...]:
    return tuple(
        (kind.__name__, name, float(value.low), float(value.high), value.whole)
        for kind in REDRAWN
        for name, value in sorted(recipe.parts.get(kind, {}).items())
        if isinstance(value, Between)
    )
