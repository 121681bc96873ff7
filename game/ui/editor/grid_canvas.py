"""`GridCanvas`: the base of every canvas that paints layers of cells."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from arcade import Texture
from numpy.typing import ArrayLike

from game.editor.grid import Box, Cell
from game.editor.layers import Layer
from game.editor.model import EditorModel
from game.editor.painting import Painter, Stroke
from game.editor.scene import centres
from game.level import KeyPath
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.editor.canvas import ERASER, SELECT, Drag, EditorCanvas, Tool, draw_handles, draw_selection
from game.ui.layout import Point, Rect
from game.ui.theme import WHITE, Color, faded
from systems.core.storage.table import Floats

PENCIL = Tool("pencil", "B", "Drag to paint.")
RESIZE = Tool("resize", "T", "Drag a handle.")
_SHAPES = (
    PENCIL,
    Tool("line", "L", "Drag from end to end."),
    Tool("frame", "O", "Drag out a hollow box."),
    Tool("box", "R", "Drag from corner to corner."),
    Tool("fill", "G", "Click inside a region."),
)
_PAINTING = (*_SHAPES, ERASER, Tool("pick", "I", "Click a cell to take its brush."), SELECT)
# In cells smaller than this many pixels, grid lines and trimmings would only hide the level.
LEAST_DETAIL_PIXELS = 9


class Look(NamedTuple):
    """How a brush is drawn: a picture, or else a box. Its size is in cells, and negative if mirrored."""

    texture: Texture | None
    color: Color = WHITE
    width: float = 1.0
    height: float = 1.0
    under: Look | None = None
    angle: float = 0

    def draw(self, canvas: Canvas, x: ArrayLike, y: ArrayLike, cell: float) -> None:
        """Draws any number of it, by their centres."""
        if self.under:
            self.under.draw(canvas, x, y, cell)
        if self.texture:
            canvas.images(
                self.texture, x, y, self.width * cell, self.height * cell, colors=self.color, angle=self.angle
            )
        else:
            canvas.rects(x, y, abs(self.width) * cell, abs(self.height) * cell, self.color)


class GridCanvas(EditorCanvas):
    """A subclass gives the layers, top first, and writes `look` or `draw_cells`. The first sets the size."""

    resizable = True
    # False if the backdrop has lines of its own.
    ruled = True

    def __init__(self, app: App, model: EditorModel, layers: Sequence[Layer]) -> None:
        super().__init__(app, model)
        self.painters = {layer.title: Painter(layer) for layer in layers}
        self.main = layers[0]
        self.choose_layer(self.main.title)

    def look(self, layer: Layer, brush: str) -> Look | None:
        """None for a brush that the level does not know."""
        return None

    def cell_size(self) -> float:
        return 40.0

    def draw_backdrop(self, canvas: Canvas, seen: Rect) -> None:
        canvas.rect(self.grid_rect(), canvas.theme.surface)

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

    def grid_rect(self) -> Rect:
        return self.rect_of(Box(0, 0, *self.main.size()))

    def layer_rect(self, layer: Layer) -> Rect:
        return self.rect_of(Box(*layer.origin(), *layer.size()))

    def bounds(self) -> Rect:
        return self.grid_rect()

    def draw(self, canvas: Canvas, seen: Rect, pointer: Point | None) -> None:
        whole = self.grid_rect()
        self.draw_backdrop(canvas, seen)
        self.draw_layers(canvas, seen)
        if self.ruled:
            self._draw_grid(canvas, whole.within(seen))
            canvas.rect(whole.inset(-canvas.pixel), canvas.theme.faint, border=canvas.pixel)
        self.draw_above(canvas, seen)
        if self.painter and self.painter.selection:
            draw_selection(canvas, self.rect_of(self.painter.selection.moved(*self.painter.layer.origin())))
        if self.tool == RESIZE.name:
            draw_handles(canvas, self.layer_rect(self._sized()))
        elif pointer and (self.layer_rect(self.painter.layer) if self.painter else whole).contains(*pointer):
            self.draw_cursor(canvas, self.rect_of(Box(*self.cell_at(pointer), 1, 1)))

    def draw_layers(self, canvas: Canvas, seen: Rect) -> None:
        above = False
        for title, painter in reversed(self.painters.items()):
            # What lies over the present layer is dimmed, so that the paint shows.
            with canvas.opacity(0.55 if above else 1):
                if title not in self.hidden:
                    self.draw_layer(canvas, painter.layer, seen)
            above |= title == self.layer

    def draw_layer(self, canvas: Canvas, layer: Layer, seen: Rect) -> None:
        """One call for each character in sight, however many cells hold it."""
        (left, top), (right, bottom) = (
            self._cell_in(layer, at) for at in (seen[:2], (seen.right, seen.bottom))
        )
        left, top, cell, legend = max(left - 1, 0), max(top - 1, 0), self.cell_size(), layer.legend()
        rows = [row[left : max(right + 2, 0)] for row in layer.rows()[top : max(bottom + 2, 0)]]
        corner = self.rect_of(Box(left, top, 1, 1).moved(*layer.origin()))
        for character, x, y in centres(rows, layer.empty + " "):
            self.draw_cells(
                canvas, layer, legend.get(character, ""), corner.x + x * cell, corner.y + y * cell
            )

    def _cell_in(self, layer: Layer, point: Point) -> Cell:
        return Box(*self.cell_at(point), 1, 1).moved(*(-cells for cells in layer.origin()))[:2]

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

    def draw_cursor(self, canvas: Canvas, cell: Rect) -> None:
        layer = self.painter.layer if self.painter else self.main
        if self.paints() and (look := self.look(layer, self.brush())):
            with canvas.opacity(0.6):
                look.draw(canvas, cell.cx, cell.cy, cell.width)
        canvas.rect(cell, WHITE, border=1.5 * canvas.pixel)

    def paints(self) -> bool:
        """Whether the present tool uses the brush."""
        return any(tool.name == self.tool for tool in _SHAPES)

    def draw_brush(self, canvas: Canvas, brush: str, rect: Rect) -> None:
        if look := self.look(self.painter.layer if self.painter else self.main, brush):
            look.draw(canvas, rect.cx, rect.cy, rect.width / max(abs(look.width), abs(look.height)))

    def place_of(self, path: KeyPath) -> Rect | None:
        for painter in self.painters.values():
            layer = painter.layer
            if cell := layer.first_cell_of(path):
                return self.rect_of(Box(*cell, 1, 1).moved(*layer.origin()))
            match path[len(layer.path) :] if path[: len(layer.path)] == layer.path else None:
                case (int(row), int(column)):
                    return self.rect_of(Box(column, layer.row_of(row), 1, 1).moved(*layer.origin()))
                case (int(row),):
                    return self.rect_of(Box(0, layer.row_of(row), layer.size()[0], 1).moved(*layer.origin()))
                case ():
                    return self.layer_rect(layer)
        return None

    def describe(self, point: Point) -> str:
        cell, (columns, rows) = self.cell_at(point), self._sized().size()
        if self.tool == RESIZE.name or not self.grid_rect().contains(*point):
            return f"{columns} by {rows} cells"
        brush = self.painter.brush_at(self._cell_in(self.painter.layer, point)) if self.painter else ""
        return f"{cell[0]}, {cell[1]}   {brush}".strip()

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
        self.hidden.discard(self.layer)
        if self.tool == RESIZE.name and not erase:
            return self._resize(point)
        layer = self.painter.layer if self.painter else self.main
        stroke = self.stroke(self._cell_in(layer, point), erase=erase)
        return lambda point: stroke(self._cell_in(layer, point))

    def stroke(self, start: Cell, *, erase: bool) -> Stroke:
        """Cells are counted from the present layer's top left."""
        tool = ERASER.name if erase and not self.paints() else self.tool
        if tool != SELECT.name:
            self.deselect()
        stroke: Stroke = getattr(self.painter, tool)(start, "" if erase else self.brush())
        return stroke

    def _sized(self) -> Layer:
        """The layer whose size the resize tool sets."""
        return self.painter.layer if self.painter and self.painter.layer.has_own_size else self.main

    def resizers(self) -> list[Callable[[Box], None]]:
        """All that follows the grid when it is cut or grown to a box of its present cells."""
        layers = (painter.layer for painter in self.painters.values())
        return [
            each.resizer()
            for each in layers
            if each is self.main or (each.written() and not each.has_own_size)
        ]

    def _resize(self, start: Point) -> Drag:
        """The sides that are near the pointer move with it. Away from all, the bottom right corner does."""
        self.deselect()
        layer, cell = self._sized(), self.cell_size()
        resizers = [layer.resizer()] if layer.has_own_size else self.resizers()
        size, (least, most), last = layer.size(), layer.sides, Box(0, 0, *layer.size())
        edges = [
            1 if at >= side - max(1, side // 8) else -1 if at < max(1, side // 8) else 0
            for at, side in zip(self._cell_in(layer, start), size, strict=True)
        ]
        edges = edges if any(edges) else [1, 1]

        def drag(end: Point) -> None:
            nonlocal start, last
            columns, rows = (
                min(max(side + round((to - at) / cell) * edge, least), most) if edge else side
                for side, at, to, edge in zip(size, start, end, edges, strict=True)
            )
            box = Box((size[0] - columns) * (edges[0] < 0), (size[1] - rows) * (edges[1] < 0), columns, rows)
            if box == last:
                return
            for resize in resizers:
                resize(box)
            if not layer.has_own_size:
                self.shift = (last.column - box.column) * cell, (last.row - box.row) * cell
                start = start[0] + self.shift[0], start[1] + self.shift[1]
            last = box

        return drag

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
        self.painters[copied["layer"]].paste(
            copied, self._cell_in(self.painters[copied["layer"]].layer, point)
        )
        self.layer, self.tool = copied["layer"], SELECT.name
