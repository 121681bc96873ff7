"""`GridCanvas`: the base of every canvas that paints layers of cells."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from arcade import Texture
from numpy.typing import ArrayLike

from game.editor import grid
from game.editor.grid import Box, Cell
from game.editor.layers import Layer
from game.editor.model import EditorModel
from game.editor.painting import Painter, Stroke
from game.level import MAX_GRID, KeyPath
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.editor.canvas import Drag, EditorCanvas, Tool
from game.ui.layout import Point, Rect
from game.ui.theme import WHITE, Color, faded
from systems.core.storage.table import Floats

PENCIL = Tool("pencil", "B", "Drag to paint.")
ERASER = Tool("eraser", "E", "Drag to erase.")
SELECT = Tool("select", "V", "Drag to select, then to move.")
RESIZE = Tool("resize", "T", "Drag a handle.")
_SHAPES = (
    PENCIL,
    Tool("line", "L", "Drag from end to end."),
    Tool("frame", "O", "Drag out the walls of a room."),
    Tool("box", "R", "Drag from corner to corner."),
    Tool("fill", "G", "Click inside a region."),
)
_PAINTING = (*_SHAPES, ERASER, Tool("pick", "I", "Click a cell to take its brush."), SELECT)
# In cells smaller than this many pixels, grid lines and trimmings would only hide the level.
LEAST_DETAIL_PIXELS = 9


class Look(NamedTuple):
    """How a brush is drawn: a picture, or else a plain box. Its size is in cells."""

    texture: Texture | None
    color: Color = WHITE
    width: float = 1.0
    height: float = 1.0
    under: Look | None = None

    def draw(self, canvas: Canvas, x: ArrayLike, y: ArrayLike, cell: float) -> None:
        """Draws any number of it, by their centres."""
        if self.under:
            self.under.draw(canvas, x, y, cell)
        if self.texture:
            canvas.images(self.texture, x, y, self.width * cell, self.height * cell, colors=self.color)
        else:
            canvas.rects(x, y, self.width * cell, self.height * cell, self.color)


class GridCanvas(EditorCanvas):
    """A subclass gives the layers, top first, and writes `look`. The first layer sets the size."""

    resizable = True

    def __init__(self, app: App, model: EditorModel, layers: Sequence[Layer]) -> None:
        super().__init__(app, model)
        self.painters = {layer.title: Painter(layer) for layer in layers}
        self.main = layers[0]
        self.choose_layer(self.main.title)

    def look(self, layer: Layer, brush: str) -> Look | None:
        """None for a brush that the level does not know."""
        raise NotImplementedError

    def cell_size(self) -> float:
        return 40.0

    def draw_backdrop(self, canvas: Canvas, seen: Rect) -> None:
        canvas.rect(self.bounds(), canvas.theme.surface)

    def draw_above(self, canvas: Canvas, seen: Rect) -> None:
        """Draws over the layers."""

    @property
    def painter(self) -> Painter | None:
        """None on a layer that a subclass has added, and that has no cells."""
        return self.painters.get(self.layer)

    def cell_at(self, point: Point) -> Cell:
        return math.floor(point[0] / self.cell_size()), math.floor(point[1] / self.cell_size())

    def rect_of(self, cells: Sequence[float]) -> Rect:
        """A `Box` in the level's coordinates."""
        return Rect(*(number * self.cell_size() for number in cells))

    # Showing

    def bounds(self) -> Rect:
        return self.rect_of(Box(0, 0, *self.main.size()))

    def draw(self, canvas: Canvas, seen: Rect, pointer: Point | None) -> None:
        theme, whole = canvas.theme, self.bounds()
        self.draw_backdrop(canvas, seen)
        for title, painter in reversed(self.painters.items()):
            # What lies over the present layer is dimmed, so that the paint shows.
            above = self.painter is not None and list(self.painters).index(title) < list(self.painters).index(
                self.layer
            )
            with canvas.opacity(0.55 if above else 1):
                self.draw_layer(canvas, painter.layer, seen)
        self._draw_grid(canvas, whole.within(seen))
        canvas.rect(whole.inset(-canvas.pixel), theme.faint, border=canvas.pixel)
        self.draw_above(canvas, seen)
        if self.painter and self.painter.selection:
            self.draw_selection(canvas, self.rect_of(self.painter.selection))
        if self.tool == RESIZE.name:
            for x, y in ((whole.right, whole.cy), (whole.cx, whole.bottom), (whole.right, whole.bottom)):
                self.draw_handle(canvas, x, y)
        elif pointer and whole.contains(*pointer):
            self._draw_cursor(canvas, self.rect_of(Box(*self.cell_at(pointer), 1, 1)))

    def draw_layer(self, canvas: Canvas, layer: Layer, seen: Rect) -> None:
        """One call for each character in sight, however many cells hold it."""
        (left, top), (right, bottom) = self.cell_at((seen.x, seen.y)), self.cell_at((seen.right, seen.bottom))
        left, top, cell, legend = max(left - 1, 0), max(top - 1, 0), self.cell_size(), layer.legend()
        rows = [row[left : max(right + 2, 0)] for row in layer.rows()[top : max(bottom + 2, 0)]]
        text = "".join(rows)
        codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
        for character in sorted(set(text) - {layer.empty, " "}):
            row, column = np.divmod(np.flatnonzero(codes == ord(character)), len(rows[0]))
            x, y = (column + left + 0.5) * cell, (row + top + 0.5) * cell
            self.draw_cells(canvas, layer, legend.get(character, ""), x, y)

    def draw_cells(self, canvas: Canvas, layer: Layer, brush: str, x: Floats, y: Floats) -> None:
        """Draws all the cells that hold one brush, by their centres."""
        look = self.look(layer, brush) or Look(None, faded(canvas.theme.danger, 0.6))
        look.draw(canvas, x, y, self.cell_size())

    def _draw_grid(self, canvas: Canvas, area: Rect) -> None:
        cell, color = self.cell_size(), faded(WHITE, 0.09)
        if cell / canvas.pixel >= LEAST_DETAIL_PIXELS and area.width and area.height:
            x = np.arange(math.ceil(area.x / cell), area.right / cell) * cell
            y = np.arange(math.ceil(area.y / cell), area.bottom / cell) * cell
            canvas.rects(x, area.cy, canvas.pixel, area.height, color)
            canvas.rects(area.cx, y, area.width, canvas.pixel, color)

    def _draw_cursor(self, canvas: Canvas, cell: Rect) -> None:
        layer = self.painter.layer if self.painter else self.main
        if self.paints() and (look := self.look(layer, self.brush())):
            with canvas.opacity(0.6):
                look.draw(canvas, cell.cx, cell.cy, cell.width)
        canvas.rect(cell, WHITE, border=1.5 * canvas.pixel)

    def paints(self) -> bool:
        """Whether the present tool uses the brush."""
        return any(tool.name == self.tool for tool in _SHAPES)

    @staticmethod
    def draw_selection(canvas: Canvas, rect: Rect) -> None:
        canvas.rect(rect, faded(WHITE, 0.14))
        canvas.rect(rect, WHITE, border=2 * canvas.pixel)

    @staticmethod
    def draw_handle(canvas: Canvas, x: float, y: float) -> None:
        canvas.circle(x, y, 7 * canvas.pixel, canvas.theme.ink)
        canvas.circle(x, y, 5 * canvas.pixel, WHITE)

    def draw_brush(self, canvas: Canvas, brush: str, rect: Rect) -> None:
        if look := self.look(self.painter.layer if self.painter else self.main, brush):
            look.draw(canvas, rect.cx, rect.cy, rect.width / max(look.width, look.height))

    def place_of(self, path: KeyPath) -> Rect | None:
        for painter in self.painters.values():
            layer = painter.layer
            match path[len(layer.path) :] if path[: len(layer.path)] == layer.path else None:
                case (int(row), int(column)):
                    return self.rect_of(Box(column, row, 1, 1))
                case (int(row),):
                    return self.rect_of(Box(0, row, layer.size()[0], 1))
        return None

    def describe(self, point: Point) -> str:
        cell, (columns, rows) = self.cell_at(point), self.main.size()
        if self.tool == RESIZE.name or not self.bounds().contains(*point):
            return f"{columns} by {rows} cells"
        return f"{cell[0]}, {cell[1]}   {self.painter.brush_at(cell) if self.painter else ''}".strip()

    # Choosing

    def layers(self) -> Sequence[str]:
        return list(self.painters)

    def tools(self) -> Sequence[Tool]:
        return (*_PAINTING, RESIZE) if self.resizable else _PAINTING

    def brushes(self) -> Sequence[str]:
        return self.painter.layer.brushes() if self.painter else ()

    def brush(self) -> str:
        return self.painter.brush if self.painter else ""

    def choose_brush(self, brush: str) -> None:
        if self.painter:
            self.painter.brush = brush
            self.tool = self.tool if self.paints() else PENCIL.name

    # Editing

    def press(self, point: Point, *, erase: bool) -> Drag | None:
        stroke = self.stroke(self.cell_at(point), erase=erase)
        return lambda point: stroke(self.cell_at(point))

    def stroke(self, start: Cell, *, erase: bool) -> Stroke:
        if self.tool == RESIZE.name and not erase:
            return self._resize(start)
        tool = ERASER.name if erase and not self.paints() else self.tool
        if tool != SELECT.name:
            self.deselect()
        stroke: Stroke = getattr(self.painter, tool)(start, "" if erase else self.brush())
        return stroke

    def _resize(self, start: Cell) -> Stroke:
        """The sides that are near the pointer move with it. Away from both, the corner does."""
        layers = [
            each.layer for each in self.painters.values() if each.layer is self.main or each.layer.written()
        ]
        before, size = [layer.rows() for layer in layers], self.main.size()
        near = [at >= side - max(1, side // 8) for at, side in zip(start, size, strict=True)]

        def stroke(end: Cell) -> None:
            columns, rows = (
                min(max(side + (to - at) * (moves or not any(near)), 1), MAX_GRID)
                for side, at, to, moves in zip(size, start, end, near, strict=True)
            )
            for layer, old in zip(layers, before, strict=True):
                layer.write(grid.cropped(old, Box(0, 0, columns, rows), layer.empty))

        return stroke

    def select_all(self) -> None:
        self.tool = SELECT.name
        if self.painter:
            self.painter.select_all()

    def deselect(self) -> bool:
        if self.painter is None or self.painter.selection is None:
            return False
        self.painter.selection = None
        return True

    def delete(self) -> None:
        if self.painter:
            self.painter.delete()

    def copy(self) -> dict[str, Any] | None:
        return self.painter.copy() if self.painter else None

    def paste(self, copied: dict[str, Any], point: Point) -> None:
        self.painters[copied["layer"]].paste(copied, self.cell_at(point))
        self.layer, self.tool = copied["layer"], SELECT.name
