"""Which enemies a line's blast would hit."""

import numpy as np

from components import Health, Position, Shape
from components.arena.roles import Enemy
from components.core.prefab import Prefabs
from components.siege.rules import Masonry
from systems.arena.factory import default_shape
from systems.core.storage.crowd import Crowd
from systems.core.world import World
from systems.siege.castles import well_of
from systems.siege.survey import WallLine


def blast_reach(world: World) -> float:
    """Pixels from the middle of a line."""
    parts = world.constant(Prefabs)[world.constant(Masonry).blast].build(lambda: 0.5)
    shape = next((part for part in parts if isinstance(part, Shape)), None)
    shape = shape or default_shape([type(part) for part in parts], well_of(world).cell_size)
    return shape.radius + shape.width / 2


def enemies_near(world: World, line: WallLine, reach: float, seat: int = 0) -> Crowd:
    well, enemies = well_of(world, seat), world.columns(Enemy, Position, Health)
    (left, top), (right, bottom) = well.centre_of(*line.cells[0]), well.centre_of(*line.cells[-1])
    x, y = enemies[Position].x, enemies[Position].y
    across, down = x - np.clip(x, left, right), y - np.clip(y, top, bottom)
    return enemies.where(across * across + down * down < reach * reach)
