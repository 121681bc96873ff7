"""The index behind `world.grid`. `World` imports this module, so it imports no other part of Battle."""

from typing import Protocol, TypeVar

import numpy as np

from components.battle.compass import Cell
from components.battle.field import DEFAULT_FIELD, Battlefield
from components.battle.robot import Robot
from components.core.body import Health, Position, Team
from systems.core.storage.crowd import Crowd

A = TypeVar("A")


class _World(Protocol):
    """The part of `World` that the index uses."""

    def constant(self, kind: type[A], default: A | None = None) -> A: ...
    def columns(self, *kinds: type) -> Crowd: ...
    def despawn(self, entity: int) -> None: ...


class WorldOccupancy:
    """Each cell's queue. Anyone may move an entity, so every look-up first checks that none has."""

    def __init__(self, world: _World) -> None:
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
            self._built_from, self._queues = now, self._build(crowd)
        return self._queues

    def despawn(self, entity: int) -> None:
        self._world.despawn(entity)

    def _build(self, crowd: Crowd) -> dict[Cell, tuple[int, ...]]:
        field = self.field
        crowd = crowd.where(crowd[Health].current > 0)
        columns = np.floor((crowd[Position].x - field.left) / field.cell_size).astype(np.int64)
        rows = np.floor((crowd[Position].y - field.top) / field.cell_size).astype(np.int64)
        order = np.lexsort((crowd[Robot].arrived, columns, rows))
        arrays = (array[order].tolist() for array in (crowd.ids, columns, rows))
        queues: dict[Cell, list[int]] = {}
        for entity, column, row in zip(*arrays, strict=True):
            if 0 <= column < field.columns and 0 <= row < field.rows:
                queues.setdefault(Cell(column, row), []).append(entity)
        return {cell: tuple(ids) for cell, ids in queues.items()}
