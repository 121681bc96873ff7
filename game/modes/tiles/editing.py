"""A Tiles level's start and goal, as the editor changes them."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from components.tiles.table import Patch
from game.editor.model import EditorModel
from game.level.wording import spelt_as_in
from game.modes.tiles.level import MAX_PUZZLE_TILES, MAX_SIDE

START, GOAL = "Start", "Goal"
_USUAL = Patch(0, 0, 100, 100, "red")
_BOX = ("x", "y", "width", "height")
_RANDOM_KEYS = ("random_tiles", "size", "sides", "colors")


class Stacks:
    """One set of tiles in two orders, lowest first. A tile is its index in `tiles`."""

    def __init__(self, model: EditorModel) -> None:
        self._model = model
        self._patches: tuple[int, list[Patch]] = -1, []

    @property
    def has_goal(self) -> bool:
        return isinstance(self._model.get(("target",)), list)

    def patches(self) -> list[Patch]:
        if self._patches[0] != self._model.version:
            self._patches = self._model.version, list(map(self._patch, range(len(self._written()))))
        return self._patches[1]

    def _written(self) -> list[Any]:
        return list(self._model.get(("tiles",), []))

    def _patch(self, tile: int) -> Patch:
        get = self._model.get
        x, y, width, height = (
            min(max(get(("tiles", tile, key), getattr(_USUAL, key)), -MAX_SIDE), MAX_SIDE) for key in _BOX
        )
        color, name = get(("tiles", tile, "color"), _USUAL.color), get(("tiles", tile, "name"), "")
        return Patch(x, y, max(width, 1), max(height, 1), color, name)

    def order(self, side: str) -> list[int]:
        names = [patch.name for patch in self.patches()]
        if side == START:
            return list(range(len(names)))
        wanted = (spelt_as_in(str(name), names) for name in self._model.get(("target",), []))
        return list(dict.fromkeys(names.index(name) for name in wanted if name in names))

    def add(self, side: str, written: dict[str, Any]) -> int:
        """On top of one side and under the other, so that the two differ. Returns the tile."""
        if self._model.get(("generate",)):
            self._model.remove(("generate",))
            self._model.set(("target",), [])
        if self.has_goal and len(self.patches()) >= MAX_PUZZLE_TILES:
            raise ValueError(f"A puzzle has at most {MAX_PUZZLE_TILES} tiles.")
        name = self._free_name(written.get("name") or written.get("color", _USUAL.color))
        tile = len(self.patches()) if side == START else 0
        self._model.insert(("tiles", tile), {"name": name} | written | {"name": name})
        if self.has_goal:
            self._model.insert(("target", len(self._model.get(("target",))) if side == GOAL else 0), name)
        return tile

    def _free_name(self, wanted: str) -> str:
        taken = {patch.name.casefold() for patch in self.patches()}
        names = (wanted[:20] if number == 1 else f"{wanted[:20]} {number}" for number in count(1))
        return next(name for name in names if name.casefold() not in taken)

    def remove(self, tile: int) -> None:
        if tile in self.order(GOAL):
            self._write_goal([each for each in self.order(GOAL) if each != tile])
        self._model.remove(("tiles", tile))

    def set_box(self, tile: int, box: Sequence[float]) -> None:
        for key, value in zip(_BOX, map(round, box), strict=True):
            if getattr(self.patches()[tile], key) != value:
                self._model.set(("tiles", tile, key), value)

    def paint(self, tile: int, color: str) -> None:
        """A tile that is named for its colour is renamed."""
        patch, goal = self.patches()[tile], self.order(GOAL)
        if patch.color == color:
            return
        self._model.set(("tiles", tile, "color"), color)
        if patch.name.rstrip(" 0123456789") == patch.color:
            self._model.set(("tiles", tile, "name"), self._free_name(color))
            if tile in goal:
                self._write_goal(goal)

    def restack(self, side: str, tile: int, place: int) -> int:
        """Returns which tile it is afterwards."""
        order = self.order(side)
        place = min(max(place, 0), len(order) - 1)
        if order.index(tile) == place:
            return tile
        if side == GOAL:
            order.remove(tile)
            self._write_goal([*order[:place], tile, *order[place:]])
            return tile
        written = self._written()[tile]
        self._model.remove(("tiles", tile))
        self._model.insert(("tiles", place), written)
        return place

    def _write_goal(self, order: Sequence[int]) -> None:
        self._model.set(("target",), [self.patches()[tile].name for tile in order])

    def toggle_in_goal(self, tile: int) -> None:
        """The player gets the tool to remove a tile that the goal leaves out."""
        order, tools = self.order(GOAL), self._model.get(("tools",), [])
        if not self.patches()[tile].name:
            self._name(tile)
        self._write_goal([each for each in order if each != tile] if tile in order else [*order, tile])
        if tile in order and tools and "remove" not in tools:
            self._model.insert(("tools", len(tools)), "remove")

    def _name(self, tile: int) -> None:
        self._model.set(("tiles", tile, "name"), self._free_name(self.patches()[tile].color))

    def add_goal(self) -> None:
        """Makes a sandbox a puzzle, whose goal is the start upside down."""
        if len(self.patches()) > MAX_PUZZLE_TILES:
            raise ValueError(f"A puzzle has at most {MAX_PUZZLE_TILES} tiles.")
        for tile, patch in enumerate(self.patches()):
            if not patch.name:
                self._name(tile)
        self._drop(*_RANDOM_KEYS, "generate")
        self._write_goal(self.order(START)[::-1])

    def start_afresh(self) -> None:
        self._drop(*_RANDOM_KEYS, "generate", "par", "description")
        self._model.set(("tiles",), [])
        self._model.set(("target",), [])

    def _drop(self, *keys: str) -> None:
        for key in keys:
            if self._model.get((key,)) is not None:
                self._model.remove((key,))
