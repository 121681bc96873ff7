"""What lies under a point."""

import numpy as np

from components import Position, Shape
from components.core.layer import Layer
from systems.core.world import World
from systems.geometry.shapes import part_at


def stack_at(world: World, x: float, y: float, *kinds: type) -> list[int]:
    """The entities with all of `kinds` that cover the point, topmost first: by `Layer`, then newest."""
    crowd = world.columns(Position, Shape, *kinds)
    position, shape = crowd[Position], crowd[Shape]
    near_x = np.abs(x - position.x) <= shape.radius + shape.width / 2
    near_y = np.abs(y - position.y) <= shape.radius + shape.height / 2
    near = crowd.where((near_x & near_y) | (shape.minos > 0) | (shape.angle != 0))
    by_height = near.ids[np.argsort(near[Layer].z, kind="stable")]
    return [
        entity
        for entity in reversed(by_height.tolist())
        if part_at(world.get(entity, Position), world.get(entity, Shape), x, y)
    ]
