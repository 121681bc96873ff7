"""The things and areas that have a place in an arena, and the editor's tools for them."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple

from game.arena.layers import cell_size, make_exit_the_goal
from game.editor.grid import Box, Cell
from game.editor.model import EditorModel
from game.editor.painting import Stroke
from game.level import KeyPath

# In cells: x, y, width and height.
Extent = tuple[float, float, float, float]


class Thing(NamedTuple):
    """A placement, the player or an area. `numbers` are written at `place`, `per_cell` of them to a cell."""

    path: KeyPath
    place: KeyPath
    numbers: tuple[float, ...]
    per_cell: float
    # "" for a named area.
    prefab: str

    @property
    def is_area(self) -> bool:
        return len(self.numbers) == 4

    @property
    def extent(self) -> Extent:
        x, y, *size = (number / self.per_cell for number in self.numbers)
        if size:
            return x, y, size[0], size[1]
        return (x, y, 1, 1) if self.place[-1] == "cell" else (x - 0.5, y - 0.5, 1, 1)

    def touches(self, box: Box) -> bool:
        x, y, width, height = self.extent
        if not self.is_area:
            return box.contains(math.floor(x + 0.5), math.floor(y + 0.5))
        return -width < x - box.column < box.columns and -height < y - box.row < box.rows

    def shifted(self, across: int, down: int, first: int = 0) -> list[float]:
        """Its numbers when it is moved by some cells or, with `first` 2, when an area grows by them."""
        numbers, least = list(self.numbers), self.per_cell if first else 0
        for index, cells in enumerate((across, down), first):
            number = max(numbers[index] + cells * self.per_cell, least) if cells else numbers[index]
            numbers[index] = int(number) if number == int(number) else round(number, 6)
        return numbers


def things(model: EditorModel) -> list[Thing]:
    """Areas first, so that what stands in one is drawn over it and picked before it."""
    return _things(model, model.version)


@lru_cache(maxsize=1)
def _things(model: EditorModel, version: int) -> list[Thing]:
    cell, found = cell_size(model), []
    for path, prefab, places in _candidates(model):
        for steps, per_cell in zip(places, (1.0, cell, cell), strict=False):
            numbers = model.get(place := (*path, *steps))
            if isinstance(numbers, dict):
                numbers = [numbers.get("x"), numbers.get("y")]
            if isinstance(numbers, list) and len(numbers) in (2, 4) and all(map(_is_number, numbers)):
                found.append(Thing(path, place, tuple(numbers), per_cell, prefab))
                break
    return sorted(found, key=lambda thing: -thing.extent[2] * thing.extent[3] * thing.is_area)


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and abs(value) < 1e9


def _candidates(model: EditorModel) -> Iterator[tuple[KeyPath, str, tuple[KeyPath, ...]]]:
    """Each with the keys that may place it: in cells, and then in pixels."""
    for name in model.get(("areas",), {}):
        yield ("areas", name), "", (("cells",), ())
    stages = range(len(model.get(("stages",), [])))
    lists: list[KeyPath] = [("fixtures",), *(("stages", number, "spawn") for number in stages)]
    paths: list[KeyPath] = [(*each, index) for each in lists for index in range(len(model.get(each, [])))]
    for number in range(len(model.get(("triggers",), []))):
        actions = range(len(model.get(("triggers", number, "do"), [])))
        paths += [("triggers", number, "do", index, "spawn") for index in actions]
    for path in (*paths, ("player",)):
        prefab = model.get((*path, "prefab"), "player" if path == ("player",) else "thing")
        yield path, prefab, (("cell",), ("position",), ("area",))


class Arranger:
    """Tools, as a `Painter`'s are. Things move by whole cells, so one set off the grid keeps its offset."""

    def __init__(self, model: EditorModel, size: Callable[[], tuple[int, int]]) -> None:
        self.model = model
        self.brush = "crate"
        # The box that is being dragged out to select with.
        self.band: Box | None = None
        self._selected: list[KeyPath] = []
        self._size = size

    @property
    def selection(self) -> list[Thing]:
        return [thing for thing in things(self.model) if thing.path in self._selected]

    def choose(self, paths: list[KeyPath]) -> None:
        self._selected = paths
        self.model.selected = paths[0] if len(paths) == 1 else ()

    def at(self, cell: Cell) -> Thing | None:
        return next(
            (thing for thing in reversed(things(self.model)) if thing.touches(Box(*cell, 1, 1))), None
        )

    def place(self, start: Cell, brush: str) -> Stroke:
        if not Box(0, 0, *self._size()).contains(*start):
            return lambda cell: None
        make_exit_the_goal(self.model, brush)
        self.choose([self._append({"prefab": brush, "cell": start})])
        return self._move(start)

    def area(self, start: Cell, brush: str) -> Stroke:
        path = ("areas", self._free_name("area"))

        def stroke(end: Cell) -> None:
            self.model.set(path, {"cells": Box.between(self._inside(start), self._inside(end))})
            self.choose([path])

        return stroke

    def eraser(self, start: Cell, brush: str) -> Stroke:
        def stroke(cell: Cell) -> None:
            # A drag passes over areas, which would otherwise go with whatever stands in them.
            if (thing := self.at(cell)) and (cell == start or not thing.is_area):
                self.choose([thing.path])
                self.delete()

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
            self.choose([each.path for each in things(self.model) if each.touches(band)])

        return stroke

    def select_all(self) -> None:
        self.choose([thing.path for thing in things(self.model)])

    def delete(self) -> None:
        # From the end of each list, so that the other indexes stay right.
        for thing in sorted(self.selection, key=lambda each: each.path, reverse=True):
            match thing.path:
                case ("player",):
                    self.model.remove(thing.place)
                case ("triggers", *_):
                    self.model.remove(thing.path[:-1])
                case _:
                    self.model.remove(thing.path)
        self.choose([])

    def copy(self) -> dict[str, Any] | None:
        copied = [
            {"path": thing.path, "value": self.model.get(thing.path)}
            for thing in self.selection
            if thing.path != ("player",)
        ]
        return {"layer": "Things", "things": copied} if copied else None

    def paste(self, copied: dict[str, Any], at: Cell) -> None:
        """A stage's spawn goes back to that stage if the level has it. The top left lands on `at`."""
        pasted: list[KeyPath] = []
        for each in copied["things"]:
            path, value = tuple(each["path"]), each["value"]
            if path[0] == "areas":
                pasted.append(path := ("areas", self._free_name(path[1])))
                self.model.set(path, value)
            elif path[0] == "stages" and self.model.get(path[:2]) is not None:
                pasted.append(self._append(value, path[:-1]))
            else:
                timing = ("after", "every", "times", "limit")
                pasted.append(self._append({key: item for key, item in value.items() if key not in timing}))
        self.choose(pasted)
        if extents := [thing.extent for thing in self.selection]:
            left, top = (round(min(extent[axis] for extent in extents)) for axis in (0, 1))
            self._move((left, top))(at)

    def _move(self, start: Cell, moved: list[Thing] | None = None, first: int = 0) -> Stroke:
        chosen = moved or self.selection
        last = start

        def stroke(cell: Cell) -> None:
            nonlocal last
            if (end := self._inside(cell)) != last:
                last = end
                for thing in chosen:
                    self.model.set(thing.place, thing.shifted(end[0] - start[0], end[1] - start[1], first))

        return stroke

    def _append(self, value: Any, path: KeyPath = ("fixtures",)) -> KeyPath:
        path = (*path, len(self.model.get(path, [])))
        self.model.insert(path, value)
        return path

    def _free_name(self, wanted: str) -> str:
        names = (wanted if number == 1 else f"{wanted}_{number}" for number in count(1))
        return next(name for name in names if self.model.get(("areas", name)) is None)

    def _inside(self, cell: Cell) -> Cell:
        columns, rows = self._size()
        return min(max(cell[0], 0), columns - 1), min(max(cell[1], 0), rows - 1)
