"""The player's ground: all that no lasting wall seals off from them."""

import numpy as np

from components import Health, Position
from components.arena import Arena
from components.behaviour import Climbs
from components.combat import Solid
from components.player import Player
from systems.flow_field import goal_node, joined_to, node_spacing, open_nodes
from systems.storage.table import Floats, Mask
from systems.walls import walls_of
from systems.world import World

# A larger arena is not searched, because that would hold up the game.
_MOST_NODES = 512 * 512


class _Regions:
    """The stretches of joined ground found so far. Each follows from the walls, so none is state."""

    def __init__(self, world: World) -> None:
        self.open: dict[bool, Mask] = {}
        self.found: dict[bool, list[Mask]] = {False: [], True: []}


def sealed_off(world: World, arena: Arena, x: Floats, y: Floats, *, climbs: bool = False) -> Mask:
    """Which places have no way to the player. A wall that can be broken or climbed seals nothing."""
    walls, spacing = walls_of(world), node_spacing(arena)
    ground = _players_ground(world, arena, climbs) if len(walls) else None
    if ground is None:
        return np.zeros(len(x), np.bool_)
    x, y = walls.off_the_thin(x, y, spacing)
    row = np.clip((y / spacing).astype(np.int64), 0, ground.shape[0] - 2)
    column = np.clip((x / spacing).astype(np.int64), 0, ground.shape[1] - 2)
    corners = [ground[row + down, column + across] for down in (0, 1) for across in (0, 1)]
    sealed: Mask = ~np.logical_or.reduce(corners)
    return sealed


def _players_ground(world: World, arena: Arena, climbs: bool) -> Mask | None:
    players, walls, spacing = world.columns(Player, Position), walls_of(world), node_spacing(arena)
    if not len(players) or arena.width * arena.height > _MOST_NODES * spacing * spacing:
        return None
    climbs = climbs or bool(players.has(Climbs)[0])
    seals = ~world.crowd(walls.ids).has(Health) & ~(walls.low & climbs)
    if not seals.any():
        return None
    regions = world.index(_Regions, Solid)
    if climbs not in regions.open:
        regions.open[climbs] = open_nodes(arena, walls, seals)
    free, found = regions.open[climbs], regions.found[climbs]
    x, y = walls.off_the_thin(players[Position].x, players[Position].y, spacing)
    start = goal_node(~free, spacing, (float(x[0]), float(y[0])))
    if not free[start]:
        return None
    if not any(region[start] for region in found):
        found.append(joined_to(free, start))
    return next(region for region in found if region[start])
