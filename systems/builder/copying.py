"""Clicking a model makes a copy of it."""

from collections import Counter

from components import Position
from components.builder.pieces import MAX_COPIES, Copy, Model, PieceSet
from components.builder.table import Bands
from components.core.commands import ButtonDown
from components.core.layer import Layer
from components.pointer.handling import Draggable, Turnable
from systems.builder.polyominoes import shape_of
from systems.core.event import Event
from systems.core.system import System
from systems.core.world import World
from systems.pointer.dragging import pointer_of, top_layer
from systems.pointer.picking import stack_at


class OutOfStock(Event):
    """The player has clicked a model that has no copies left."""

    entity: int


class Copying(System):
    """A left press on a model lays a copy on it, for `Dragging` to pick up, if the stock allows."""

    def process(self) -> None:
        world = self.world
        for press in world.events(ButtonDown):
            stack = stack_at(world, *pointer_of(world, press.player), Layer) if press.button == "left" else []
            if not stack or (model := world.find(stack[0], Model)) is None:
                continue
            if stock_left(world)[model.name] == 0 or len(world.query(Copy)) >= MAX_COPIES:
                world.emit(OutOfStock(stack[0]))
            else:
                position = world.get(stack[0], Position)
                spawn_copy(world, Copy(model.name, fresh=True), Position(position.x, position.y))


def spawn_copy(world: World, copy: Copy, position: Position, angle: float = 0.0) -> int:
    pieces = world.constant(PieceSet)
    shape = shape_of(pieces.named(copy.name).cells, world.single(Bands).mino_size, copy.flipped)
    shape.angle = angle
    return world.spawn(copy, position, shape, top_layer(world), Draggable(), Turnable(pieces.turn_degrees))


def stock_left(world: World) -> dict[str, int | None]:
    """How many more copies each model can give. None is no limit."""
    out = Counter(copy.name for _, (copy,) in world.query(Copy))
    return {
        model.name: None if model.stock is None else model.stock - out[model.name]
        for _, (model,) in world.query(Model)
    }


def lowest_first(world: World, kind: type) -> list[int]:
    return [
        entity for _, entity in sorted((layer.z, entity) for entity, (layer, _) in world.query(Layer, kind))
    ]
