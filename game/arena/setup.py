"""Builds an arena from its level."""

from components import Position, Shape
from components.arena.places import Areas
from components.arena.player import Player
from components.arena.roles import Lasting
from components.core.edition import Edition
from game.arena.floor import lay_floor
from game.arena.level import ArenaLevel
from systems import World
from systems.arena.factory import spawn_player, spawn_prefab
from systems.arena.navigation.placement import nearest_open_place
from systems.arena.waves.spawning import spawn_wave
from systems.geometry.vectors import body_radius


def build_arena(world: World, level: ArenaLevel) -> None:
    """Spawns the player, the floor, the map and the fixtures. `begin_stages` comes next."""
    arena = level.arena
    world.provide(arena, level.staged(), Edition(level.edition), Areas(level.named_areas))
    player = spawn_player(world, level.player.prefab, level.player.recipe, *_start(world, level))
    lay_floor(world, level)
    for column, row, prefab in level.map_cells():
        if not level.is_player(prefab):
            spawn_prefab(world, prefab, Position(*_centre(level, column, row)), Lasting())
    for fixture in level.fixtures:
        spawn_wave(world, fixture.wave(arena.side), 1, Lasting(), exact=True)
    position, radius = world.get(player, Position), body_radius(world.get(player, Shape))
    position.x, position.y = world.get(player, Player).home = nearest_open_place(
        world, position.x, position.y, radius
    )


def _start(world: World, level: ArenaLevel) -> tuple[float, float]:
    if Position in level.player.recipe.parts:
        written = level.player.recipe.build_one(Position, world.random.random)
        return written.x, written.y
    starts = level.starts_on_map()
    return _centre(level, *starts[0]) if starts else (level.arena.width / 2, level.arena.height / 2)


def _centre(level: ArenaLevel, column: int, row: int) -> tuple[float, float]:
    return (column + 0.5) * level.cell_size, (row + 0.5) * level.cell_size
