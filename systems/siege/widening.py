"""The building ground grows."""

from dataclasses import replace

from components.pointer.handling import SnapGrid
from components.siege.rules import LARGEST_GROUND
from components.well.well import Well
from systems.arena.navigation.placement import arena_of
from systems.core.event import Event
from systems.core.world import World


class GroundWidened(Event):
    cells: int


def widen_ground(world: World, cells: int) -> None:
    """Adds this many cells on every side, or as many as the arena has room for."""
    (ground, (well,)), arena = world.query(Well)[0], arena_of(world)
    size = well.cell_size
    right, bottom = well.left + well.width * size, well.top + well.height * size
    room = int(min(well.left, well.top, arena.width - right, arena.height - bottom) // size)
    cells = min(cells, room, (LARGEST_GROUND - max(well.width, well.height)) // 2)
    if cells <= 0:
        return
    wider = replace(
        well,
        width=well.width + 2 * cells,
        height=well.height + 2 * cells,
        left=well.left - cells * size,
        top=well.top - cells * size,
    )
    # Removing the well first drops every index of its cells.
    world.remove(ground, Well)
    world.add(ground, wider, snap_grid_of(wider))
    world.emit(GroundWidened(cells))


def snap_grid_of(well: Well) -> SnapGrid:
    left, top, size = well.left, well.top, well.cell_size
    return SnapGrid(left, top, size, (left, top, left + well.width * size, top + well.height * size))
