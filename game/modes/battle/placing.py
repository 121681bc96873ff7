"""Draws each army's side of the field, and the cells of its robots, from the seed."""

from collections.abc import Sequence

import numpy as np

from components.battle.army import Area
from components.battle.compass import Cell
from systems.battle.terrain import Terrain
from systems.core.rng import Rng
from systems.core.storage.table import Floats, Ints, Mask
from systems.geometry.shapes import cos_sin

# Armies with no area start on a ring of this radius, as a share of the field, with this many cells a robot.
_RING = 0.36
_ROOM = 2.2
_MOST_REGIONS = 12


def starting_cells(
    terrain: Terrain, rng: Rng, counts: Sequence[int], areas: Sequence[Area | None], fixed: Sequence[Cell]
) -> list[list[Cell]]:
    """For each army, as many cells as its count. Robots share a cell only when there are too few.

    Args:
        areas: Each army's own ground, if it has any. The others stand in a ring, in a drawn order.
        fixed: Where robots stand already. The ring is turned to keep away from them and from the areas.
    """
    grounds = {army: _open_in(terrain, area) for army, area in enumerate(areas) if area}
    if roaming := rng.shuffled(army for army, area in enumerate(areas) if counts[army] and not area):
        taken = [np.array([terrain.number(*cell) for cell in fixed], np.int64), *grounds.values()]
        grounds |= dict(
            zip(roaming, _ring(terrain, rng, [counts[army] for army in roaming], taken), strict=True)
        )
    result = []
    for army, count in enumerate(counts):
        ground = grounds[army] if count else np.empty(0, np.int64)
        chosen = np.resize(ground[rng.randoms(len(ground)).argsort(kind="stable")], count)
        result.append(list(map(Cell, *(axis.tolist() for axis in terrain.column_row(chosen)))))
    return result


def _open_in(terrain: Terrain, area: Area) -> Ints:
    left, top, width, height = area
    cells: Ints = terrain.number(np.arange(left, left + width), np.arange(top, top + height)[:, None]).ravel()
    return _kept(cells, terrain.open[cells])


def _kept(cells: Ints, wanted: Mask) -> Ints:
    """The wanted cells, or all if there are none."""
    return cells[wanted] if wanted.any() else cells


def _ring(terrain: Terrain, rng: Rng, counts: list[int], taken: list[Ints]) -> list[Ints]:
    occupied = np.concatenate(taken)
    cells = _main_region(terrain)
    cells = _kept(cells, ~terrain.marked(occupied)[cells])
    turns = rng.shuffled(range(0, 360, 15))
    rings = [_anchors(terrain, turn, len(counts)) for turn in turns[: len(turns) if len(occupied) else 1]]
    anchors = max(rings, key=lambda ring: min(_apart(terrain, occupied, at).min(initial=1e9) for at in ring))
    nearest, owner = np.full(len(cells), np.inf), np.zeros(len(cells), np.int64)
    for index, anchor in enumerate(anchors):
        apart = _apart(terrain, cells, anchor)
        owner[apart < nearest] = index
        nearest = np.minimum(nearest, apart)
    grounds = []
    for index, (anchor, count) in enumerate(zip(anchors, counts, strict=True)):
        own = _kept(cells, owner == index)
        grounds.append(own[_apart(terrain, own, anchor).argsort(kind="stable")[: int(count * _ROOM) + 1]])
    return grounds


def _anchors(terrain: Terrain, turn: int, count: int) -> list[tuple[float, float]]:
    columns, rows = terrain.field.columns, terrain.field.rows
    return [
        ((columns - 1) / 2 + cos * _RING * columns, (rows - 1) / 2 - sin * _RING * rows)
        for cos, sin in (cos_sin(turn + 360 * index // count) for index in range(count))
    ]


def _apart(terrain: Terrain, cells: Ints, point: tuple[float, float]) -> Floats:
    column, row = terrain.column_row(cells)
    across, down = column - point[0], row - point[1]
    squares: Floats = across * across + down * down
    return squares


def _main_region(terrain: Terrain) -> Ints:
    """The largest connected open region, so that nobody starts walled in."""
    rest = terrain.open.nonzero()[0]
    if not terrain.has_walls:
        return rest
    best = rest[:0] if len(rest) else np.array([terrain.number(0, 0)])
    for _ in range(_MOST_REGIONS):
        if len(rest) <= len(best):
            break
        inside = terrain.region(int(rest[len(rest) // 2]))[rest]
        best, rest = max(best, rest[inside], key=len), rest[~inside]
    return best
