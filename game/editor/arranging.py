"""`Arranger`: the tools for what has a place of its own in a level, and not a cell of a layer."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from game.editor.clipboard import NOTHING_TO_PASTE
from game.editor.grid import Box, Cell
from game.editor.model import EditorModel
from game.editor.painting import Stroke
from game.level import KeyPath

# In cells: x, y, width and height.
Extent = tuple[float, float, float, float]


class Thing(NamedTuple):
    """Something placed, or an area. `numbers` are written at `place`, `per_cell` of them to a cell."""

    path: KeyPath
    place: KeyPath
    numbers: tuple[float, ...]
    per_cell: float
    # "" for a named area.
    prefab: str
    # In cells, for what is placed by its top left corner.
    size: tuple[float, float] | None = None
    # The lowest that its place can be.
    least: float = 0

    @property
    def is_area(self) -> bool:
        return len(self.numbers) == 4

    @property
    def extent(self) -> Extent:
        x, y, *written = (number / self.per_cell for number in self.numbers)
        if size := written or self.size:
            return x, y, size[0], size[1]
        return (x, y, 1, 1) if self.place[-1] == "cell" else (x - 0.5, y - 0.5, 1, 1)

    def touches(self, box: Box) -> bool:
        x, y, width, height = self.extent
        if not (self.is_area or self.size):
            return box.contains(math.floor(x + 0.5), math.floor(y + 0.5))
        return -width < x - box.column < box.columns and -height < y - box.row < box.rows

    def shifted(self, across: int, down: int, first: int = 0) -> list[float]:
        """Its numbers when it is moved by some cells or, with `first` 2, when an area grows by them."""
        numbers, least = list(self.numbers), self.per_cell if first else self.least
        for index, cells in enumerate((across, down), first):
            number = max(numbers[index] + cells * self.per_cell, least) if cells else numbers[index]
            numbers[index] = int(number) if number == int(number) else round(number, 6)
        return numbers


def numbers_at(model: EditorModel, path: KeyPath, *counts: int) -> tuple[float, ...]:
    """The list of that many numbers that is written there, or else none."""
    value = model.get(path)
    value = [value.get("x"), value.get("y")] if isinstance(value, dict) else value
    fits = isinstance(value, list) and len(value) in counts
    return tuple(value) if fits and all(isinstance(n, int | float) and abs(n) < 1e9 for n in value) else ()


class Arranger:
    """Tools, as a `Painter`'s are. Things move by whole cells, so one set off the grid keeps its offset."""

    title = "Things"

    def __init__(self, model: EditorModel, size: Callable[[], tuple[int, int]]) -> None:
        self.model = model
        self.brush = next(iter(self.brushes()), "")
        # The box that is being dragged out to select with.
        self.band: Box | None = None
        self._selected: list[KeyPath] = []
        self._size = size

    def brushes(self) -> Sequence[str]:
        return ()

    def things(self) -> Sequence[Thing]:
        """Those that show, lowest first."""
        raise NotImplementedError

    def anchored(self) -> Sequence[Thing]:
        """Those that must move with the grid when its left or top edge does."""
        return self.things()

    @property
    def selection(self) -> list[Thing]:
        return [thing for thing in self.things() if thing.path in self._selected]

    def choose(self, paths: list[KeyPath]) -> None:
        self._selected = paths
        self.model.selected = paths[0] if len(paths) == 1 else ()

    def at(self, cell: Cell) -> Thing | None:
        return next((thing for thing in reversed(self.things()) if thing.touches(Box(*cell, 1, 1))), None)

    def eraser(self, start: Cell, brush: str) -> Stroke:
        last: Cell | None = None

        def stroke(cell: Cell) -> None:
            nonlocal last
            # A drag passes over areas, which would otherwise go with whatever stands in them.
            if cell != last and (thing := self.at(cell)) and (cell == start or not thing.is_area):
                self.choose([thing.path])
                self.delete()
            last = cell

        return stroke

    def select(self, start: Cell, brush: str) -> Stroke:
        """Moves what it starts on, stretches a selected area by its last cell, or selects in a box."""
        if thing := self.at(start):
            x, y, width, height = thing.extent
            if thing.path not in self._selected:
                self.choose([thing.path])
            elif thing.is_area and start == (math.ceil(x + width) - 1, math.ceil(y + height) - 1):
                return self._move(start, [thing], first=2)
            return self._move(start)

        def stroke(end: Cell) -> None:
            self.band = band = Box.between(start, end)
            self.choose([each.path for each in self.things() if each.touches(band)])

        return stroke

    def select_all(self) -> None:
        self.choose([thing.path for thing in self.things()])

    def delete(self) -> None:
        # From the end of each list, so that the other indexes stay right.
        for thing in sorted(self.selection, key=lambda each: each.path, reverse=True):
            self.model.remove(self._removed_with(thing))
        self.choose([])

    def _removed_with(self, thing: Thing) -> KeyPath:
        return thing.path

    def copy(self) -> dict[str, Any] | None:
        copied = [{"path": thing.path, "value": self.model.get(thing.path)} for thing in self.selection]
        return {"layer": self.title, "things": copied} if copied else None

    def paste(self, copied: dict[str, Any], at: Cell) -> None:
        """The top left of what is pasted lands on `at`."""
        added = (self._add_copy(tuple(each["path"]), each["value"]) for each in copied["things"])
        self.choose([path for path in added if path])
        if placed := [thing for thing in self.anchored() if thing.path in self._selected]:
            left, top = (round(min(thing.extent[axis] for thing in placed)) for axis in (0, 1))
            self._move((left, top), placed)(at)

    def _add_copy(self, path: KeyPath, value: Any) -> KeyPath:
        """Returns where it now is, or () if it is left out."""
        raise ValueError(NOTHING_TO_PASTE)

    def resizer(self) -> Callable[[Box], None]:
        """A function that keeps everything in place as the grid is cut or grown to a box of its cells."""
        shift = self._shifter(self.anchored())
        return lambda box: shift(-box.column, -box.row)

    def _shifter(self, moved: Sequence[Thing], first: int = 0) -> Callable[[int, int], None]:
        last = 0, 0

        def shift(across: int, down: int) -> None:
            nonlocal last
            if (across, down) != last:
                last = across, down
                self.model.set_each({thing.place: thing.shifted(across, down, first) for thing in moved})

        return shift

    def _move(self, start: Cell, moved: Sequence[Thing] | None = None, first: int = 0) -> Stroke:
        shift = self._shifter(self.selection if moved is None else moved, first)

        def stroke(cell: Cell) -> None:
            column, row = cell if cell == start else self._inside(cell)
            shift(column - start[0], row - start[1])

        return stroke

    def _append(self, value: Any, path: KeyPath) -> KeyPath:
        path = (*path, len(self.model.get(path, [])))
        self.model.insert(path, value)
        return path

    def _inside(self, cell: Cell) -> Cell:
        columns, rows = self._size()
        return min(max(cell[0], 0), columns - 1), min(max(cell[1], 0), rows - 1)
