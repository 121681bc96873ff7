"""Mirrors a copy."""

from components import Position, Shape
from components.builder.pieces import Copy, PieceSet
from components.core.commands import Press
from systems.core.event import Event
from systems.core.system import System
from systems.pointer.dragging import note_change, pointed_at
from systems.rotation import Turned


class Flipped(Event):
    """A `Turned` follows it, so that snapping and binning treat a flip like a turn."""

    entity: int


class Flipping(System):
    """If the level allows, "flip" mirrors the copy in hand or under the pointer about that mino."""

    def process(self) -> None:
        world = self.world
        for press in world.events(Press):
            allowed = press.action == "flip" and world.constant(PieceSet).flip
            if allowed and (found := pointed_at(world, press.player, Copy)):
                self._flip(found[0], found[1][0])

    def _flip(self, entity: int, mirror_x: float) -> None:
        world = self.world
        position, shape, copy = world.get(entity, Position), world.get(entity, Shape), world.get(entity, Copy)
        position.x = 2 * mirror_x - position.x
        shape.minos = tuple((0.0 - x, y) for x, y in shape.minos)
        shape.angle = -shape.angle % 360
        copy.flipped = not copy.flipped
        note_change(world, entity)
        world.emit(Flipped(entity))
        world.emit(Turned(entity))
