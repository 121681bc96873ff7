"""Builds an arena from its level."""

from components import Position
from components.arena.places import Areas
from components.arena.roles import Lasting
from components.arena.stages import Strength
from components.core.edition import Edition
from game.arena.floor import lay_floor
from game.arena.level import ArenaLevel
from game.arena.lining_up import line_up
from systems import World
from systems.arena.factory import prepare, spawn_player, spawn_prepared
from systems.arena.waves.spawning import spawn_wave
from systems.arena.waves.strength import strengthen


def build_arena(world: World, level: ArenaLevel) -> None:
    """Spawns the players, the floor, the map and the fixtures. `begin_stages` comes next."""
    arena, party = level.arena, level.party_strength
    world.provide(arena, level.staged(), Edition(level.edition), Areas(level.named_areas))
    if level.party:
        world.provide(level.party)
    start = _start(world, level)
    for seat in range(level.players):
        spawn_player(world, level.player.prefab, level.player.recipe, *start, seat)
    lay_floor(world, level)
    for column, row, prefab in level.map_cells():
        if not level.is_player(prefab):
            parts = prepare(world, prefab, Position(*_centre(level, column, row)), Lasting())
            strengthen(parts, Strength(health=party.health * party.count))
            spawn_prepared(world, parts)
    for fixture in level.fixtures:
        spawn_wave(world, fixture.wave(arena.side), 1, Lasting(), exact=True)
    line_up(world, start)


def _start(world: World, level: ArenaLevel) -> tuple[float, float]:
    if Position in level.player.recipe.parts:
        written = level.player.recipe.build_one(Position, world.random.random)
        return written.x, written.y
    starts = level.starts_on_map()
    return _centre(level, *starts[0]) if starts else (level.arena.width / 2, level.arena.height / 2)


def _centre(level: ArenaLevel, column: int, row: int) -> tuple[float, float]:
    return (column + 0.5) * level.cell_size, (row + 0.5) * level.cell_size
