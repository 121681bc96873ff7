"""A Siege level's map and building ground, as layers for the editor."""

from collections.abc import Callable

from components.siege.rules import LARGEST_GROUND
from game.arena.layers import MapLayer, cell_size
from game.editor.arranging import numbers_at
from game.editor.grid import Box, Cell
from game.editor.layers import Layer
from game.editor.model import EditorModel
from game.editor.painting import Stroke
from game.modes.siege.ground import CORE, LEAST_SIDE, PLAIN_GROUND, ROCK, WALL
from game.modes.siege.level import USUAL_CELLS


class SiegeMapLayer(MapLayer):
    def usual_size(self) -> tuple[float, float]:
        return USUAL_CELLS[0] * cell_size(self.model), USUAL_CELLS[1] * cell_size(self.model)


class GroundLayer(Layer):
    """It lies on the map, in the middle unless `ground_at` says where."""

    sides = (LEAST_SIDE, LARGEST_GROUND)
    has_own_size = True

    def __init__(self, model: EditorModel, arena_cells: Callable[[], tuple[int, int]]) -> None:
        super().__init__(model, "Ground", ("ground",), {WALL: "wall", CORE: "core", ROCK: "rock"})
        self._arena_cells = arena_cells

    def written(self) -> list[str]:
        return super().written() or list(PLAIN_GROUND)

    def origin(self) -> Cell:
        (columns, rows), (width, height) = self._arena_cells(), self.size()
        column, row = numbers_at(self.model, ("ground_at",), 2) or (
            (columns - width) // 2,
            (rows - height) // 2,
        )
        return int(column), int(row)

    def put_at(self, column: int, row: int) -> None:
        """As near as fits in the arena."""
        (columns, rows), (width, height) = self._arena_cells(), self.size()
        corner = max(min(column, columns - width), 0), max(min(row, rows - height), 0)
        if corner != self.origin():
            self.model.set(("ground_at",), corner)

    def mover(self, start: Cell) -> Stroke:
        """`start` and the stroke's cells are the arena's."""
        column, row = self.origin()
        return lambda end: self.put_at(column + end[0] - start[0], row + end[1] - start[1])

    def resizer(self) -> Callable[[Box], None]:
        cut, (column, row) = super().resizer(), self.origin()

        def resize(box: Box) -> None:
            cut(box)
            self.put_at(column + box.column, row + box.row)

        return resize

    def follower(self) -> Callable[[Box], None]:
        """Keeps it where it is on the map, while the map is resized."""
        column, row = self.origin()
        return lambda box: self.put_at(column - box.column, row - box.row)
