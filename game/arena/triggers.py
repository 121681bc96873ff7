"""An arena level's areas and triggers, as they are written."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Literal, Self

from components.arena.places import ArenaEvent, PlaceAction, WaveAction
from components.arena.stages import Area
from components.core.triggers import MAX_ACTIONS, GoalCondition, Trigger
from components.declare import Field
from game.arena.parts import CellIndex, Pixels, Placement

_Cells = Annotated[int, Field(ge=1, le=1_000_000)]
_Length = Annotated[float, Field(gt=0, le=1_000_000)]


@dataclass(frozen=True, kw_only=True)
class CellArea:
    """An area in cells of the map."""

    cells: Annotated[
        tuple[CellIndex, CellIndex, _Cells, _Cells],
        Field(description="`[column, row, columns, rows]`. The top left cell is column 0, row 0."),
    ]


WrittenArea = tuple[Pixels, Pixels, _Length, _Length] | CellArea


def in_pixels(area: WrittenArea, cell_size: float) -> Area:
    if not isinstance(area, CellArea):
        return area
    left, top, width, height = (cells * cell_size for cells in area.cells)
    return left, top, width, height


@dataclass(frozen=True, kw_only=True)
class ArenaAction(PlaceAction):
    """One thing that a trigger does. Give exactly one key."""

    spawn: Annotated[
        Placement | None,
        Field(description="Brings things in. Enemies go when a new stage clears the arena; the rest stay."),
    ] = None


@dataclass(frozen=True, kw_only=True)
class ArenaTrigger(Trigger):
    """Does something when something happens. Others see what it did in the next tick."""

    when: Annotated[  # type: ignore[assignment]
        Literal["start"] | ArenaEvent | GoalCondition,
        Field(description="The start of the game, an event, or the moment when a condition becomes true."),
    ]
    do: Annotated[tuple[ArenaAction, ...], Field(min_length=1, max_length=MAX_ACTIONS)]

    def located(self, areas: Mapping[str, Area], cell_size: float) -> Self:
        """The same, with each spawn's place in pixels."""
        do = (
            replace(each, spawn=each.spawn.located(areas, cell_size)) if each.spawn else each
            for each in self.do
        )
        return replace(self, do=tuple(do))

    def in_play(self, side: str) -> Trigger:
        """The same, with each spawn as a wave."""
        do = tuple(WaveAction(wave=each.spawn.wave(side)) if each.spawn else each for each in self.do)
        return replace(self, do=do)  # type: ignore[arg-type]
