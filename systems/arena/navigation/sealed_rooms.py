"""Finds the places that unbreakable walls seal off from the player, so that nothing spawns there."""

import numpy as np

from components import Health, Position
from components.arena.behaviour import Climbs
from components.arena.combat import Solid
from components.arena.player import Player
from components.arena.roles import Arena
from systems.arena.navigation.flow_field import goal_node, joined_to, node_spacing, open_nodes
from systems.arena.navigation.walls import Walls, walls_of
from systems.core.storage.memo import read_only
from systems.core.storage.table import Floats, Mask
from systems.core.world import World

# A larger arena is not searched, because that would hold up the game.
_MOST_NODES = 512 * 512


class _Regions:
    """A cache of connected regions. Each can be rebuilt from the walls, so none is game state."""

    def __init__(self, arena: Arena, walls: Walls, seals: Mask) -> None:
        self.shut = ~open_nodes(arena, walls, seals)
        # Each region's nodes, and the squares between nodes that have no corner in it.
        self._found: list[tuple[Mask, Mask]] = []

    def squares_apart_from(self, start: tuple[int, int]) -> Mask:
        for region, apart in self._found:
            if region[start]:
                return apart
        region = joined_to(~self.shut, start)
        self._found.append((region, ~(region[:-1, :-1] | region[:-1, 1:] | region[1:, :-1] | region[1:, 1:])))
        return self._found[-1][1]


@read_only
class _Surveys:
    """The regions for those who climb and for those who do not, among the walls as they stand."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._regions: dict[bool, _Regions | None] = {}

    def regions(self, arena: Arena, walls: Walls, climbs: bool) -> _Regions | None:
        """None if no wall seals anything."""
        if climbs not in self._regions:
            seals = ~self._world.crowd(walls.ids).has(Health) & ~(walls.low & climbs)
            self._regions[climbs] = _Regions(arena, walls, seals) if seals.any() else None
        return self._regions[climbs]


def sealed_off(
    world: World, arena: Arena, x: Floats, y: Floats, *, climbs: bool = False, player: int = 0
) -> Mask:
    """Which places have no way to any player, or to this one. What can be broken or climbed seals nothing."""
    walls, spacing = walls_of(world), node_spacing(arena)
    players = [player] if player else [entity for entity, _ in world.query(Player, Position)]
    masks = [_apart_from(world, arena, each, climbs) for each in players] if len(walls) else []
    aparts = [mask for mask in masks if mask is not None]
    if not aparts:
        return np.zeros(len(x), np.bool_)
    x, y = walls.off_thin_walls(x, y, spacing)
    row = (y / spacing).clip(0.0, aparts[0].shape[0] - 1.0).astype(np.int64)
    column = (x / spacing).clip(0.0, aparts[0].shape[1] - 1.0).astype(np.int64)
    sealed: Mask = np.logical_and.reduce([apart[row, column] for apart in aparts])
    return sealed


def _apart_from(world: World, arena: Arena, player: int, climbs: bool) -> Mask | None:
    position, walls, spacing = world.get(player, Position), walls_of(world), node_spacing(arena)
    if arena.width * arena.height > _MOST_NODES * spacing * spacing:
        return None
    climbs = climbs or world.has(player, Climbs)
    if (regions := world.index(_Surveys, Solid).regions(arena, walls, climbs)) is None:
        return None
    start = goal_node(regions.shut, spacing, walls.point_off_thin_walls((position.x, position.y), spacing))
    return None if regions.shut[start] else regions.squares_apart_from(start)
