"""`ArrangingCanvas`: a grid with one more layer on top, of things that are placed and moved."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from game.editor.arranging import Arranger, Thing
from game.editor.grid import Box, Cell
from game.editor.layers import Layer
from game.editor.model import EditorModel
from game.editor.painting import Stroke
from game.level import KeyPath
from game.terminal import plain
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.editor.canvas import ERASER, SELECT, Tool, draw_handle, draw_selection
from game.ui.editor.grid_canvas import GridCanvas
from game.ui.layout import Point, Rect
from game.ui.theme import Color, faded

PLACE = Tool("place", "B", "Click to put one down.")


class ArrangingCanvas(GridCanvas):
    """Each of `arranging_tools` is a method of the arranger. The first is the one that uses the brush."""

    arranging_tools: Sequence[Tool] = (PLACE, ERASER, SELECT)

    def __init__(self, app: App, model: EditorModel, layers: Sequence[Layer], arranger: Arranger) -> None:
        self.arranger = arranger
        super().__init__(app, model, layers)

    @property
    def arranging(self) -> bool:
        return self.layer == self.arranger.title

    # Showing

    def draw_thing(self, canvas: Canvas, thing: Thing) -> None:
        """Draws over the layers."""

    def name_of(self, thing: Thing) -> str:
        return thing.prefab

    def draw_above(self, canvas: Canvas, seen: Rect) -> None:
        if self.arranger.title in self.hidden:
            return
        for thing in self.arranger.things():
            if all(self.rect_of(thing.extent).within(seen)[2:]):
                self.draw_thing(canvas, thing)
        for thing in self.arranger.selection if self.arranging else ():
            draw_selection(canvas, rect := self.rect_of(thing.extent))
            if thing.is_area:
                draw_handle(canvas, rect.right - 7 * canvas.pixel, rect.bottom - 7 * canvas.pixel)
        if self.arranger.band:
            draw_selection(canvas, self.rect_of(self.arranger.band))

    @staticmethod
    def draw_area(canvas: Canvas, rect: Rect, name: str, color: Color) -> None:
        canvas.rect(rect, faded(color, 0.14))
        canvas.rect(rect, color, border=1.5 * canvas.pixel)
        name, size = plain(name), canvas.theme.caption * canvas.pixel
        tab = Rect(rect.x, rect.y, canvas.measure(name, size, bold=True) + size, size * 1.5).within(rect)
        canvas.rect(tab, color)
        ink = canvas.theme.ink
        canvas.text(name, tab.cx, tab.cy, size=size, color=ink, bold=True, align="center", width=tab.width)

    def place_of(self, path: KeyPath) -> Rect | None:
        things = (*self.arranger.things(), *self.arranger.anchored())
        thing = next((each for each in things if path[: len(each.path)] == each.path), None)
        return self.rect_of(thing.extent) if thing else super().place_of(path)

    def describe(self, point: Point) -> str:
        if self.arranging and (thing := self.arranger.at(self.cell_at(point))):
            where = super().describe(point) if self.grid_rect().contains(*point) else ""
            return f"{where}   {self.name_of(thing)}".strip()
        return super().describe(point)

    # Choosing

    def layers(self) -> Sequence[str]:
        return [self.arranger.title, *super().layers()]

    def tools(self) -> Sequence[Tool]:
        return self.arranging_tools if self.arranging else super().tools()

    def paints(self) -> bool:
        return self.tool == PLACE.name or super().paints()

    def brushes(self) -> Sequence[str]:
        return self.arranger.brushes() if self.arranging else super().brushes()

    def brush(self) -> str:
        return self.arranger.brush if self.arranging else super().brush()

    def choose_brush(self, brush: str) -> None:
        if self.arranging:
            self.arranger.brush, self.tool = brush, self.arranging_tools[0].name
        super().choose_brush(brush)

    # Editing

    def stroke(self, start: Cell, *, erase: bool) -> Stroke:
        if not self.arranging:
            return super().stroke(start, erase=erase)
        stroke: Stroke = getattr(self.arranger, ERASER.name if erase else self.tool)(start, self.brush())
        return stroke

    def resizers(self) -> list[Callable[[Box], None]]:
        return [*super().resizers(), self.arranger.resizer()]

    def release(self) -> None:
        self.arranger.band = None

    def select_all(self) -> None:
        super().select_all()
        if self.arranging:
            self.arranger.select_all()

    def deselect(self) -> bool:
        selected = self.arranging and bool(self.arranger.selection)
        self.arranger.choose([])
        return super().deselect() or selected

    def delete(self) -> None:
        self.arranger.delete() if self.arranging else super().delete()

    def copy(self) -> dict[str, Any] | None:
        return self.arranger.copy() if self.arranging else super().copy()

    def paste(self, copied: dict[str, Any], point: Point) -> None:
        if copied["layer"] != self.arranger.title:
            super().paste(copied, point)
            return
        self.arranger.paste(copied, self.cell_at(point))
        self.layer, self.tool = self.arranger.title, SELECT.name
