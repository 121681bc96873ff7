"""Puts tiles on the table, and reads them back."""

import numpy as np

from components import Position, Shape
from components.core.commands import Press
from components.core.layer import Layer
from components.core.limits import MAX_ENTITIES
from components.core.progress import Progress
from components.pointer.stack import Stacked
from components.tiles.table import Patch, Tabletop, Tile, Toolbox
from systems.core.event import Event
from systems.core.rng import Rng
from systems.core.storage.crowd import Crowd
from systems.core.system import System
from systems.core.world import World
from systems.judging import MoveMade
from systems.pointer.stacking import above_all, below_all


class TileAdded(Event):
    entity: int
    patch: Patch
    on_top: bool


class TableCleared(Event):
    tiles: int


class TableFull(Event):
    """No tile was added, because the table holds as many as a game can."""


class Adding(System):
    """The actions "add_top" and "add_bottom" add a random tile there."""

    def process(self) -> None:
        world = self.world
        for action in _pressed(world, "add_top", "add_bottom"):
            if len(world.columns(Tile)) >= MAX_ENTITIES:
                world.emit(TableFull())
                continue
            patch, on_top = random_patch(world.constant(Tabletop), world.random), action == "add_top"
            entity = lay(world, patch, above_all(world) if on_top else below_all(world))
            world.emit(TileAdded(entity, patch, on_top))
            count_move(world)


class Clearing(System):
    """The action "clear" removes every tile."""

    def process(self) -> None:
        world = self.world
        if _pressed(world, "clear") and (tiles := world.columns(Tile).ids.tolist()):
            take_away(world, tiles)
            world.emit(TableCleared(len(tiles)))
            count_move(world)


def _pressed(world: World, *buttons: str) -> list[str]:
    actions = [press.action for press in world.events(Press) if press.action in buttons]
    return [action for action in actions if action in world.constant(Toolbox).buttons]


def random_patch(table: Tabletop, dice: Rng) -> Patch:
    """A tile that lies wholly on the table."""
    lengths = table.longest_side - table.shortest_side + 1
    width = min(table.width, table.shortest_side + dice.below(lengths))
    height = min(table.height, table.shortest_side + dice.below(lengths))
    x, y = dice.below(table.width - width + 1), dice.below(table.height - height + 1)
    return Patch(x, y, width, height, dice.choice(table.colors))


def lay(world: World, patch: Patch, layer: Layer) -> int:
    centre = Position(patch.x + patch.width / 2, patch.y + patch.height / 2)
    tile = Tile(patch.color, name=patch.name)
    return world.spawn(centre, Shape.box(patch.width, patch.height), layer, Stacked(), tile)


def take_away(world: World, tiles: list[int]) -> None:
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
