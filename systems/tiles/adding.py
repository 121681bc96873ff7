"""The sandbox buttons that add a random tile."""

from components.core.limits import MAX_ENTITIES
from components.tiles.table import Patch, Tabletop, Tile
from systems.core.event import Event
from systems.core.system import System
from systems.pointer.stacking import above_all, below_all
from systems.tiles.table import count_move, pressed_buttons, random_patch, spawn_tile


class TileAdded(Event):
    entity: int
    patch: Patch
    on_top: bool


class TableFull(Event):
    """No tile was added, because the table holds as many as a game can."""


class Adding(System):
    """The actions "add_top" and "add_bottom" add a random tile there."""

    def process(self) -> None:
        world = self.world
        for action in pressed_buttons(world, "add_top", "add_bottom"):
            if len(world.columns(Tile)) >= MAX_ENTITIES:
                world.emit(TableFull())
                continue
            patch, on_top = random_patch(world.constant(Tabletop), world.random), action == "add_top"
            entity = spawn_tile(world, patch, above_all(world) if on_top else below_all(world))
            world.emit(TileAdded(entity, patch, on_top))
            count_move(world)
