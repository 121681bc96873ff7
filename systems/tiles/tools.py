"""The five tools: choosing one, and what each does to the tile that a click reaches."""

from components.core.commands import Press
from components.core.layer import Layer
from components.tiles.table import ChosenTool, Patch, Tile, Tool, Toolbox
from systems.core.event import Event
from systems.core.system import System
from systems.core.world import World
from systems.judging import MoveMade
from systems.pointer.stacking import Reached, ReachedNothing, above_all, below_all
from systems.tiles.table import count_move, patches_of, remove_tiles


class ToolChosen(Event):
    tool: Tool


class ToolUsed(Event):
    """A click has changed these tiles, topmost first."""

    tool: Tool
    entities: tuple[int, ...]
    patches: tuple[Patch, ...]


class ToolChoosing(System):
    """The action of a tool's name chooses it, if the level allows it."""

    def process(self) -> None:
        world = self.world
        for press in world.events(Press):
            for tool in world.constant(Toolbox).tools:
                if tool == press.action and tool != world.single(ChosenTool).tool:
                    world.single(ChosenTool).tool = tool
                    world.emit(ToolChosen(tool))


class Highlighting(System):
    """Highlights add up, and all go at a click with any other tool. They count as no move."""

    def process(self) -> None:
        world = self.world
        for click in _clicks_with(world, "highlight"):
            if not (tile := world.get(click.entity, Tile)).highlighted:
                tile.highlighted = True
                _announce(world, [click.entity])
                world.emit(MoveMade())
        clicked = any(world.events(kind) for kind in (Reached, ReachedNothing))
        if clicked and world.single(ChosenTool).tool != "highlight":
            tiles = world.columns(Tile)[Tile]
            if tiles.highlighted.any():
                tiles.highlighted = False
                world.emit(MoveMade())


class Restacking(System):
    """Raise puts a tile above all others, and lower below them. If it is there already, that is no move."""

    def process(self) -> None:
        world = self.world
        for click in _clicks_with(world, "raise", "lower"):
            layer, heights = world.get(click.entity, Layer), world.columns(Tile)[Layer].z
            raising = world.single(ChosenTool).tool == "raise"
            if layer.z != (heights.max() if raising else heights.min()):
                layer.z = (above_all(world) if raising else below_all(world)).z
                _announce(world, [click.entity])
                count_move(world)


class Removing(System):
    """Remove takes the topmost tile under the pointer. Remove all takes every tile there."""

    def process(self) -> None:
        world = self.world
        for click in _clicks_with(world, "remove", "remove_all"):
            beneath = click.beneath if world.single(ChosenTool).tool == "remove_all" else ()
            tiles = [click.entity, *beneath]
            _announce(world, tiles)
            remove_tiles(world, tiles)
            count_move(world)


def _clicks_with(world: World, *tools: Tool) -> list[Reached]:
    clicks = world.events(Reached)
    return clicks if clicks and world.single(ChosenTool).tool in tools else []


def _announce(world: World, tiles: list[int]) -> None:
    patches = patches_of(world.crowd(tiles))
    world.emit(ToolUsed(world.single(ChosenTool).tool, tuple(tiles), tuple(patches)))
