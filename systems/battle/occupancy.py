"""The index behind `world.grid`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from components.battle.compass import Cell
from components.battle.field import DEFAULT_FIELD, Battlefield
from components.battle.robot import Robot
from components.core.body import Health, Position, Team
from systems.battle.picture import Picture

if TYPE_CHECKING:
    from systems.core.world import World


class WorldOccupancy:
    """Each cell's queue. Anyone may move an entity, so every look-up first checks that none has."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._built_from: list[bytes] = []
        self._queues: dict[Cell, tuple[int, ...]] = {}

    @property
    def field(self) -> Battlefield:
        return self._world.constant(Battlefield, DEFAULT_FIELD)

    def queues(self) -> dict[Cell, tuple[int, ...]]:
        crowd = self._world.columns(Position, Health, Team)
        columns = (crowd[Position].x, crowd[Position].y, crowd[Health].current > 0, crowd[Robot].arrived)
        now = [repr(self.field).encode(), *(array.tobytes() for array in (crowd.ids, *columns))]
        if now != self._built_from:
            self._built_from, self._queues = now, self._build()
        return self._queues

    def despawn(self, entity: int) -> None:
        self._world.despawn(entity)

    def _build(self) -> dict[Cell, tuple[int, ...]]:
        picture = Picture(self._world)
        arrays = (picture.crowd.ids, picture.column, picture.row)
        queues: dict[Cell, list[int]] = {}
        for entity, column, row in zip(*(array[picture.queue].tolist() for array in arrays), strict=True):
            queues.setdefault(Cell(column, row), []).append(entity)
        return {cell: tuple(ids) for cell, ids in queues.items()}
