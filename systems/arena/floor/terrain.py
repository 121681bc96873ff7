"""An index of the floor: which kind of tile lies under a point, and what it does."""

import numpy as np

from components import Position, Team
from components.arena.combat import Blast, Bullet, Solid, Touch
from components.arena.floor import Floor, FloorKind, Ground
from components.arena.roles import Pickup
from systems.core.storage.crowd import Crowd
from systems.core.storage.memo import read_only
from systems.core.storage.table import Floats, Ints, Mask
from systems.core.world import World

# Enemies walk round a hazard if that is less than this many times as far as through it.
_HAZARD_COST = 12


@read_only
class Terrain:
    """Each array has an item for each number in `Floor.cells`."""

    def __init__(self, world: World) -> None:
        floor, kinds = world.constant(Floor), world.columns(FloorKind)
        self._cell_size = floor.cell_size
        # A border of empty cells stands for everywhere off the floor.
        self._cells = np.pad(floor.cells, 1)
        numbers = kinds[FloorKind].number.astype(np.int64)

        def by_number(values: Floats | Ints, usual: float = 0.0) -> Floats:
            table = np.full(len(floor.stacks), usual)
            table[numbers] = values
            return table

        self.entity = by_number(kinds.ids).astype(np.int64)
        self.speed = by_number(np.where(kinds.has(Ground), kinds[Ground].speed, 1.0), 1.0)
        self.health = by_number(kinds[Touch].health)
        self.touches = by_number(kinds[Touch].points).astype(np.bool_) | (self.health != 0)
        # The code of the team that it spares, or else one that no team has.
        self.spares = by_number(np.where(kinds.has(Team), kinds[Team].name, -1.0), -1.0)

    def numbers_at(self, x: Floats, y: Floats) -> Ints:
        rows, columns = self._cells.shape
        row = (np.floor(y / self._cell_size) + 1).clip(0, rows - 1).astype(np.int64)
        column = (np.floor(x / self._cell_size) + 1).clip(0, columns - 1).astype(np.int64)
        return self._cells[row, column].astype(np.int64)

    def under(self, bodies: Crowd) -> Ints:
        """A body stands on the one tile under its centre, however many it overlaps."""
        return self.numbers_at(bodies[Position].x, bodies[Position].y)

    def hurts(self, team: float) -> Mask:
        """Which numbers are hazards to the team with this code."""
        hurts: Mask = (self.health < 0) & (self.spares != team)
        return hurts

    def node_costs(
        self, shape: tuple[int, ...], spacing: float, team: float, hazard: int = _HAZARD_COST
    ) -> Ints:
        """What entering each node of a grid costs a body of the team with this code, in plain steps."""
        costs = np.where(self.hurts(team), hazard, np.maximum(np.rint(1 / self.speed), 1)).astype(np.int64)
        y, x = np.arange(shape[0])[:, None] * spacing, np.arange(shape[1])[None, :] * spacing
        # A node on the line between tiles takes the worst of them.
        near = (-spacing / 4, spacing / 4)
        worst: Ints = np.maximum.reduce(
            [costs[self.numbers_at(x + dx, y + dy)] for dx in near for dy in near]
        )
        return worst


def terrain_of(world: World) -> Terrain | None:
    """None if the floor is only a picture, or there is none."""
    return world.index(Terrain, FloorKind) if world.query(FloorKind) else None


def on_hazard(world: World, x: Floats, y: Floats) -> Mask:
    """Which of these points lie on a tile that hurts anyone."""
    if (terrain := terrain_of(world)) is None:
        return np.zeros(np.shape(x), np.bool_)
    return np.less(terrain.health[terrain.numbers_at(x, y)], 0)


def walkers(world: World, *kinds: type) -> Crowd:
    """The bodies on the floor that have these components."""
    return world.columns(Position, *kinds, without=(Solid, Bullet, Blast, Pickup))
