"""The things and areas of an arena, and the editor's tools for them."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import Any

from game.arena.layers import ENEMIES, cell_size, group_of, make_exit_the_goal, placeable
from game.editor.arranging import Arranger, Thing, numbers_at
from game.editor.grid import Box, Cell
from game.editor.model import EditorModel
from game.editor.painting import Stroke
from game.level import KeyPath

# What gives a spawn its random places, and what times it.
_SCATTERING, _TIMING = ("area", "rim", "side"), ("after", "every", "times", "limit")
_CARDS_ACROSS = 4


def things(model: EditorModel) -> list[Thing]:
    """Areas first, so that what stands in one is drawn over it and picked before it."""
    return _survey(model, model.version)[0]


@lru_cache(maxsize=1)
def _survey(model: EditorModel, version: int) -> tuple[list[Thing], list[tuple[KeyPath, str]]]:
    """The things with a place, and the path and prefab of those without."""
    cell, found, loose = cell_size(model), [], []
    for path, prefab, places in _candidates(model):
        for steps, per_cell in zip(places, (1.0, cell, cell), strict=False):
            if numbers := numbers_at(model, place := (*path, *steps), 2, 4):
                found.append(Thing(path, place, numbers, per_cell, prefab))
                break
        else:
            loose += [(path, prefab)] if prefab and path != ("player",) and model.get(path, {}) else []
    return sorted(found, key=lambda thing: -thing.extent[2] * thing.extent[3] * thing.is_area), loose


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


class ArenaArranger(Arranger):
    """It shows one stage. A spawn with no place is a card above the arena: a `Thing` with a `size`."""

    def __init__(self, model: EditorModel, size: Callable[[], tuple[int, int]]) -> None:
        super().__init__(model, size)
        self.brush = "crate"
        self._stage = 0

    @property
    def stage(self) -> int:
        """From 0."""
        return min(self._stage, max(len(self.model.get(("stages",), [])) - 1, 0))

    def choose_stage(self, stage: int) -> None:
        self._stage = stage

    def brushes(self) -> Sequence[str]:
        return placeable(self.model)

    def things(self) -> Sequence[Thing]:
        return [*(thing for thing in things(self.model) if self._shows(thing.path)), *self.cards()]

    def anchored(self) -> Sequence[Thing]:
        return things(self.model)

    def cards(self) -> list[Thing]:
        loose = [each for each in _survey(self.model, self.model.version)[1] if self._shows(each[0])]
        columns = self._size()[0]
        width, height = max(columns // _CARDS_ACROSS, 1), max(round(columns / 14), 1)
        return [
            Thing(path, (*path, "cell"), (column * width, -(row + 1) * height), 1, prefab, (width, height))
            for index, (path, prefab) in enumerate(loose)
            for row, column in [divmod(index, _CARDS_ACROSS)]
        ]

    def _shows(self, path: KeyPath) -> bool:
        return path[0] != "stages" or path[1] == self.stage

    def place(self, start: Cell, brush: str) -> Stroke:
        """An enemy joins the stage that shows. Anything else lasts through every stage."""
        if not Box(0, 0, *self._size()).contains(*start):
            return lambda cell: None
        make_exit_the_goal(self.model, brush)
        stage = ("stages", self.stage)
        staged = group_of(self.model, brush) == ENEMIES and self.model.get(stage) is not None
        path = (*stage, "spawn") if staged else ("fixtures",)
        self.choose([self._append({"prefab": brush, "cell": start}, path)])
        return self._move(start)

    def area(self, start: Cell, brush: str) -> Stroke:
        path = ("areas", self._free_name("area"))

        def stroke(end: Cell) -> None:
            self.model.set(path, {"cells": Box.between(self._inside(start), self._inside(end))})
            self.choose([path])

        return stroke

    def _move(self, start: Cell, moved: Sequence[Thing] | None = None, first: int = 0) -> Stroke:
        """A card that is dragged into the arena takes that cell."""
        card = self.at(start) if moved is None else None
        if card is None or card.size is None:
            return super()._move(start, [each for each in moved or self.selection if not each.size], first)

        def stroke(cell: Cell) -> None:
            if Box(0, 0, *self._size()).contains(*cell):
                self.model.set(card.place, cell)
                for key in _SCATTERING:
                    self.model.reset((*card.path, key))

        return stroke

    def _removed_with(self, thing: Thing) -> KeyPath:
        if thing.path == ("player",):
            return thing.place
        return thing.path[:-1] if thing.path[0] == "triggers" else thing.path

    def _add_copy(self, path: KeyPath, value: Any) -> KeyPath:
        """A stage's spawn joins the stage that shows."""
        if path[0] == "areas":
            self.model.set(path := ("areas", self._free_name(str(path[1]))), value)
            return path
        if path[0] == "stages" and self.model.get(stage := ("stages", self.stage)) is not None:
            return self._append(value, (*stage, "spawn"))
        lasting = {key: item for key, item in value.items() if key not in (*_TIMING, "side")}
        return () if path == ("player",) else self._append(lasting, ("fixtures",))

    def _free_name(self, wanted: str) -> str:
        names = (wanted if number == 1 else f"{wanted}_{number}" for number in count(1))
        return next(name for name in names if self.model.get(("areas", name)) is None)
