"""The sandbox button that clears the table."""

from components.tiles.table import Tile
from systems.core.event import Event
from systems.core.system import System
from systems.tiles.table import count_move, pressed_buttons, remove_tiles


class TableCleared(Event):
    tiles: int


class Clearing(System):
    """The action "clear" removes every tile."""

    def process(self) -> None:
        world = self.world
        if pressed_buttons(world, "clear") and (tiles := world.columns(Tile).ids.tolist()):
            remove_tiles(world, tiles)
            world.emit(TableCleared(len(tiles)))
            count_move(world)
