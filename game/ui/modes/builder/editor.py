"""`BuilderCanvas`: the editor's canvas for a silhouette, with the stock on a shelf above it."""

from __future__ import annotations

from collections.abc import Sequence

from components import Position
from components.builder.pieces import Cells
from components.pointer.handling import SnapGrid
from game.editor import grid
from game.editor.arranging import Thing
from game.editor.grid import Cell
from game.editor.layers import Layer
from game.editor.model import EditorModel
from game.editor.painting import Stroke
from game.level import KeyPath
from game.modes.builder.editing import FILLED, LaidPieces, SilhouetteLayer
from game.modes.builder.standard_pieces import STANDARD_PIECES
from game.terminal import plain
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.editor.arranging_canvas import ArrangingCanvas
from game.ui.editor.canvas import Choice, Command, Drag, Tool, known_color
from game.ui.editor.grid_canvas import Look
from game.ui.layout import Point, Rect
from game.ui.modes.builder.piece_shapes import boxes_of, draw_boxes
from game.ui.modes.builder.table import TargetRenderer
from game.ui.theme import Color, faded, mix
from systems.builder.polyominoes import cells_of, shape_of, size_of

STAMP = Tool("stamp", "S", "Click to add the piece.")
_CELL = 40
_MOST_ACROSS = 12


class BuilderCanvas(ArrangingCanvas):
    arranger: LaidPieces

    def __init__(self, app: App, model: EditorModel) -> None:
        self.silhouette = SilhouetteLayer(model)
        self.stock = self.silhouette.stock
        super().__init__(app, model, [self.silhouette], LaidPieces(model, self.silhouette.size))
        self._target: tuple[object, TargetRenderer] | None = None

    def _color(self, name: str) -> Color:
        return self.context.theme.color(known_color(self.stock.kinds().get(name, ((), ""))[1], "gray"))

    # The shelf

    def _slots(self) -> dict[str, Rect]:
        """They grow with the grid, so that they can be read when all of it is in sight."""
        names, whole = list(self.stock.kinds()), self.grid_rect()
        across = min(max(len(names), 7), _MOST_ACROSS)
        width = max(whole.width, whole.height * 1.4, 560) / across
        top = -width * (0.35 + 1.2 * -(-len(names) // across))
        left = whole.cx - width * min(len(names), across) / 2
        return {
            name: Rect(left + index % across * width, top + index // across * width * 1.2, width, width * 1.2)
            for index, name in enumerate(names)
        }

    def _shelf(self) -> Rect:
        """With room for its heading."""
        slots = list(self._slots().values()) or [Rect(0, -120, 80, 96)]
        heading, right = slots[0].width * 0.4, max(slot.right for slot in slots)
        return Rect(
            slots[0].x, slots[0].y - heading, right - slots[0].x, slots[-1].bottom - slots[0].y + heading
        )

    def bounds(self) -> Rect:
        shelf, whole = self._shelf(), self.grid_rect()
        width = max(shelf.width, whole.width)
        return Rect(whole.cx - width / 2, shelf.y, width, whole.bottom - shelf.y)

    def _draw_shelf(self, canvas: Canvas) -> None:
        theme, shelf, counts = canvas.theme, self._shelf(), self.stock.counts()
        canvas.rect(shelf, theme.surface, radius=shelf.height / 14)
        for index, (name, slot) in enumerate(self._slots().items()):
            size, left = slot.width * 0.17, counts[name]
            if not index:
                words = "Stock: click for more, right click for fewer"
                canvas.text(
                    words,
                    shelf.cx,
                    shelf.y + size * 1.4,
                    size=size,
                    color=theme.muted,
                    align="center",
                    width=shelf.width,
                )
            color = mix(theme.surface, self._color(name), 0.25 if left == 0 else 1)
            self._draw_piece(
                canvas, self.stock.kinds()[name][0], slot.cut_top(slot.width * 0.9)[0].inset(size / 2), color
            )
            words = "any" if left is None else f"\N{MULTIPLICATION SIGN}{left:,}"
            ink = theme.faint if left == 0 else theme.text
            canvas.text(
                words,
                slot.cx,
                slot.bottom - size * 1.3,
                size=size * 1.2,
                color=ink,
                bold=True,
                align="center",
            )

    @staticmethod
    def _draw_piece(canvas: Canvas, cells: Cells, room: Rect, color: Color) -> None:
        size = min(room.width, room.height) / max(*size_of(cells), 4)
        draw_boxes(canvas, boxes_of(Position(room.cx, room.cy), shape_of(cells, size), color))

    # Showing

    def draw_backdrop(self, canvas: Canvas, seen: Rect) -> None:
        self._draw_shelf(canvas)
        if self.model.get(("generate",)):
            whole, words = self.grid_rect(), "Each seed draws a puzzle. Draw here to make your own."
            canvas.text(
                words, whole.cx, whole.cy, color=canvas.theme.muted, align="center", width=whole.width
            )

    def draw_layer(self, canvas: Canvas, layer: Layer, seen: Rect) -> None:
        rows = [row.replace("x", "X") for row in layer.rows()]
        if self._target is None or self._target[0] != rows:
            self._target = (
                rows,
                TargetRenderer(
                    rows, SnapGrid(0, 0, _CELL, (0, 0, 0, 0)), far=len(rows) * len(rows[0]) > 10_000
                ),
            )
        self._target[1].draw(canvas, won=False)

    def draw_thing(self, canvas: Canvas, thing: Thing) -> None:
        with canvas.moved(0, 0, _CELL):
            draw_boxes(canvas, boxes_of(*self.arranger.laid()[thing], self._color(thing.prefab)))

    def look(self, layer: Layer, brush: str) -> Look | None:
        return Look(None, self.context.theme.line, 0.92, 0.92)

    def draw_brush(self, canvas: Canvas, brush: str, rect: Rect) -> None:
        if kind := self.stock.kinds().get(brush):
            self._draw_piece(canvas, kind[0], rect.inset(-3), self._color(brush))
        else:
            canvas.rect(rect.inset(6), canvas.theme.line, radius=4)
            canvas.rect(rect.inset(6), canvas.theme.muted, radius=4, border=2)

    def draw_cursor(self, canvas: Canvas, cell: Rect) -> None:
        if self.tool != STAMP.name:
            super().draw_cursor(canvas, cell)
        elif name := self._stamp():
            cells = self.silhouette.stamp_cells(name, self.cell_at((cell.cx, cell.cy)))
            color = self._color(name) if self.silhouette.has_room(cells) else faded(canvas.theme.faint, 0.45)
            for each in cells:
                canvas.rect(self.rect_of((*each, 1, 1)).inset(2), faded(color, 0.8), radius=5)

    def place_of(self, path: KeyPath) -> Rect | None:
        if path[:1] in (("stock",), ("pieces",)):
            return self._slots().get(str(path[1:2] and path[1]), self._shelf())
        return super().place_of(path)

    def describe(self, point: Point) -> str:
        if name := self._slot_at(point):
            return plain(name)
        area, counts = "".join(self.silhouette.written()).upper().count("X"), self.stock.counts()
        minos = sum(len(cells) * (counts[name] or 0) for name, (cells, _) in self.stock.kinds().items())
        stock = "" if None in counts.values() else f", {minos:,} in stock"
        return f"{super().describe(point).removesuffix(FILLED).strip()}   {area:,} cells to cover{stock}"

    # Choosing

    def _stamp(self) -> str:
        """The piece that the stamp has. It is the one that would be laid."""
        names = self.arranger.brushes()
        return self.arranger.brush if self.arranger.brush in names else next(iter(names), "")

    def tools(self) -> Sequence[Tool]:
        return super().tools() if self.arranging else (*super().tools(), STAMP)

    def brushes(self) -> Sequence[str]:
        return [*[FILLED] * (not self.arranging), *self.arranger.brushes()]

    def group_of(self, brush: str) -> str:
        return "" if self.arranging else "Draw freely" if brush == FILLED else "Stamp a piece, and stock it"

    def brush(self) -> str:
        return self._stamp() if self.tool == STAMP.name else super().brush()

    def choose_brush(self, brush: str) -> None:
        if self.arranging or brush == FILLED:
            super().choose_brush(brush)
        else:
            self.arranger.brush, self.tool, self.silhouette.turns = brush, STAMP.name, 0

    def choices(self) -> Sequence[Choice]:
        # A level's own pieces would be lost by a change of set.
        if isinstance(written := self.model.get(("pieces",)), dict):
            return ()
        sets = {name: name.title() for name in STANDARD_PIECES}
        return [Choice("Set of pieces", sets, str(written).lower(), self.stock.choose_set)]

    def commands(self) -> Sequence[Command]:
        if self.arranging:
            chosen, flips = bool(self.arranger.selection), self.model.get(("flip",), False)
            return [
                Command("Turn", "turn", self.arranger.turn, "Q", chosen),
                Command("Flip", "flip", self.arranger.flip, "W", chosen and flips),
            ]
        selected = bool(self.painter and self.painter.selection)
        return [
            Command("Start afresh", "trash", self._start_afresh),
            Command("Make it a piece", "plus", self._make_piece)
            if selected
            else Command("Turn the stamp", "turn", self._turn_stamp, "Q", self.tool == STAMP.name),
        ]

    def _start_afresh(self) -> None:
        self.silhouette.start_afresh()
        self.deselect()
        self.tool, self.wants_fit = STAMP.name, True

    def _turn_stamp(self) -> None:
        self.silhouette.turns += 1

    def _make_piece(self) -> None:
        if self.painter and (box := self.painter.selection):
            rows = [row.upper() for row in grid.cropped(self.silhouette.rows(), box, ".")]
            self.arranger.brush = self.stock.add_kind(cells_of(rows))
            self.deselect()

    # Editing

    def _slot_at(self, point: Point) -> str:
        return next((name for name, slot in self._slots().items() if slot.contains(*point)), "")

    def press(self, point: Point, *, erase: bool) -> Drag | None:
        if name := self._slot_at(point):
            self.stock.change(name, -1 if erase else 1)
            return None
        return super().press(point, erase=erase)

    def stroke(self, start: Cell, *, erase: bool) -> Stroke:
        if self.tool != STAMP.name or erase:
            return super().stroke(start, erase=erase)
        if name := self._stamp():
            self.silhouette.stamp(name, start)
        return lambda cell: None
