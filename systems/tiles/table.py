"""Spawns, removes and reads the tiles on the table, and counts moves."""

import numpy as np

from components import Position, Shape
from components.core.commands import Press
from components.core.layer import Layer
from components.core.progress import Progress
from components.pointer.stack import Stacked
from components.tiles.table import Patch, Tabletop, Tile, Toolbox
from systems.core.rng import Rng
from systems.core.storage.crowd import Crowd
from systems.core.world import World
from systems.judging import MoveMade


def pressed_buttons(world: World, *buttons: str) -> list[str]:
    actions = [press.action for press in world.events(Press) if press.action in buttons]
    return [action for action in actions if action in world.constant(Toolbox).buttons]


def random_patch(table: Tabletop, rng: Rng) -> Patch:
    """A tile that lies wholly on the table."""
    lengths = table.longest_side - table.shortest_side + 1
    width = min(table.width, table.shortest_side + rng.below(lengths))
    height = min(table.height, table.shortest_side + rng.below(lengths))
    x, y = rng.below(table.width - width + 1), rng.below(table.height - height + 1)
    return Patch(x, y, width, height, rng.choice(table.colors))


def spawn_tile(world: World, patch: Patch, layer: Layer) -> int:
    centre = Position(patch.x + patch.width / 2, patch.y + patch.height / 2)
    tile = Tile(patch.color, name=patch.name)
    return world.spawn(centre, Shape.box(patch.width, patch.height), layer, Stacked(), tile)


def remove_tiles(world: World, tiles: list[int]) -> None:
    for tile in tiles:
        world.despawn(tile)
    world.single(Progress).count("removed", len(tiles))


def count_move(world: World) -> None:
    world.single(Progress).count("moves")
    world.emit(MoveMade())


def moves_made(world: World) -> int:
    return int(world.single(Progress).counts.get("moves", 0))


def lowest_first(world: World) -> Crowd:
    tiles = world.columns(Tile)
    return tiles.where(np.argsort(tiles[Layer].z, kind="stable"))


def patches_of(tiles: Crowd) -> list[Patch]:
    position, shape = tiles[Position], tiles[Shape]
    boxes = np.stack([position.x - shape.width / 2, position.y - shape.height / 2, shape.width, shape.height])
    colors = map(tiles.text, tiles[Tile].color.tolist())
    return list(map(Patch, *boxes.astype(np.int64).tolist(), colors))
