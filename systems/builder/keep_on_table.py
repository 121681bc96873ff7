"""Keeps dropped copies on screen."""

from components import Position, Shape
from components.builder.table import Bands
from systems.core.system import System
from systems.geometry.shapes import bounds, part_centres
from systems.pointer.dragging import Dropped


class KeepOnTable(System):
    """A copy that is dropped out of sight, to the left, to the right or above, comes back to that edge."""

    def process(self) -> None:
        for drop in self.world.events(Dropped):
            bands = self.world.single(Bands)
            position, shape = self.world.get(drop.entity, Position), self.world.get(drop.entity, Shape)
            if not in_sight(bands, position, shape):
                left, top, right, _ = bounds(position, shape)
                position.x += max(0.0, -left) - max(0.0, right - bands.width)
                position.y += max(0.0, -top)


def in_sight(bands: Bands, position: Position, shape: Shape) -> bool:
    return any(0 <= x < bands.width and y >= 0 for x, y in part_centres(position, shape))
