"""`Painter`: the painting tools, which work alike on every layer."""

from collections.abc import Callable, Iterable
from typing import Any

from game.editor import grid
from game.editor.grid import Box, Cell, Rows
from game.editor.layers import Layer

# Called with the pointer's cell when its button goes down, and each time that it has moved.
Stroke = Callable[[Cell], None]


class Painter:
    """A tool is a method from the cell that was pressed to a `Stroke`.

    A stroke edits the document at each call, starting again from the rows as they were. So there is no
    preview to draw: the canvas always shows the document.
    """

    def __init__(self, layer: Layer) -> None:
        self.layer = layer
        self.brush = next(iter(layer.brushes()), "")
        self.selection: Box | None = None
        # What the selection covers since it was moved or pasted, and the rows that this gave.
        self._covered: tuple[Rows, Rows] = ((), ())

    def pencil(self, start: Cell, brush: str) -> Stroke:
        path = [start]

        def trail(end: Cell) -> list[Cell]:
            path.extend(grid.line(path[-1], end))
            return path

        return self._shape(brush, trail)

    def line(self, start: Cell, brush: str) -> Stroke:
        return self._shape(brush, lambda end: grid.line(start, end))

    def box(self, start: Cell, brush: str) -> Stroke:
        return self._shape(brush, lambda end: Box.between(start, self._inside(end)).cells())

    def frame(self, start: Cell, brush: str) -> Stroke:
        return self._shape(brush, lambda end: Box.between(start, self._inside(end)).outline())

    def eraser(self, start: Cell, brush: str) -> Stroke:
        return self.pencil(start, "")

    def fill(self, start: Cell, brush: str) -> Stroke:
        if self.layer.is_single(brush):
            return self.pencil(start, brush)

        def stroke(cell: Cell) -> None:
            if cell == start and grid.bounds(rows := self.layer.rows()).contains(*cell):
                self.layer.write(grid.flooded(rows, cell, self.layer.character(brush)))

        return stroke

    def pick(self, start: Cell, brush: str) -> Stroke:
        def stroke(cell: Cell) -> None:
            self.brush = self.brush_at(cell) or self.brush

        return stroke

    def select(self, start: Cell, brush: str) -> Stroke:
        """Selects a box of cells, or moves the selection if it starts inside it."""
        box, rows = self.selection, self.layer.rows()

        def stretch(end: Cell) -> None:
            self.selection, self._covered = Box.between(self._inside(start), self._inside(end)), ((), ())

        if box is None or not box.contains(*start):
            return stretch
        stamp, under = grid.cropped(rows, box, self.layer.empty), self._without(box)
        return lambda end: self._lay(under, stamp, box.moved(end[0] - start[0], end[1] - start[1]))

    def brush_at(self, cell: Cell) -> str:
        [character] = grid.cropped(self.layer.rows(), Box(*cell, 1, 1), self.layer.empty)
        return self.layer.legend().get(character, "")

    def select_all(self) -> None:
        self.selection, self._covered = grid.bounds(self.layer.rows()), ((), ())

    def delete(self) -> None:
        if self.selection:
            self.layer.write(self._without(self.selection))
            self.selection = None

    def copy(self) -> dict[str, Any] | None:
        if self.selection is None:
            return None
        rows, legend = grid.cropped(self.layer.rows(), self.selection, self.layer.empty), self.layer.legend()
        used = {each: legend[each] for each in sorted(set("".join(rows))) if each in legend}
        return {"layer": self.layer.title, "rows": rows, "legend": used}

    def paste(self, copied: dict[str, Any], at: Cell) -> None:
        """Each brush takes this level's character for it."""
        legend, layer = copied["legend"], self.layer
        table = {
            ord(each): layer.character(legend.get(each, "")) for each in sorted(set("".join(copied["rows"])))
        }
        stamp, under = [row.translate(table) for row in copied["rows"]], layer.rows()
        for character in table.values():
            if layer.is_single(layer.legend().get(character, "")):
                under = [row.replace(character, layer.empty) for row in under]
        self._lay(under, stamp, grid.bounds(stamp).moved(*self._inside(at)))

    def _lay(self, under: Rows, stamp: Rows, box: Box) -> None:
        rows = grid.stamped(under, stamp, (box.column, box.row))
        self.layer.write(rows)
        self.selection, self._covered = box, (under, rows)

    def _without(self, box: Box) -> Rows:
        under, laid = self._covered
        rows = self.layer.rows()
        return under if laid == rows else grid.painted(rows, box.cells(), self.layer.empty)

    def _inside(self, cell: Cell) -> Cell:
        columns, rows = self.layer.size()
        return min(max(cell[0], 0), columns - 1), min(max(cell[1], 0), rows - 1)

    def _shape(self, brush: str, cells: Callable[[Cell], Iterable[Cell]]) -> Stroke:
        layer, rows = self.layer, self.layer.rows()

        def stroke(end: Cell) -> None:
            single = layer.is_single(brush)
            inside = [each for each in ([end] if single else cells(end)) if bounds.contains(*each)]
            if inside:
                character = layer.character(brush)
                start = rows
                if single:
                    others = {
                        ord(each): layer.empty for each, of in layer.legend().items() if layer.is_single(of)
                    }
                    start = [row.translate(others) for row in rows]
                layer.write(grid.painted(start, inside, character))

        bounds = grid.bounds(rows)
        return stroke
