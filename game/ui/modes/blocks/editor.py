"""`BlocksCanvas`: the editor's canvas for a well, with its hold to the left and its queue to the right."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from components.well.well import Well
from game.editor.layers import Layer
from game.editor.model import EditorModel
from game.level import KeyPath
from game.modes.blocks.editing import GARBAGE, BoardLayer
from game.modes.blocks.level import BlocksLevel
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.editor.canvas import ERASER, Choice, Command, Drag, Tool
from game.ui.editor.grid_canvas import GridCanvas, Look
from game.ui.layout import Point, Rect
from game.ui.modes.blocks.minos import Minos
from game.ui.modes.blocks.well import draw_well_frame
from game.ui.theme import WHITE
from systems.blocks.polyomino import Polyomino, polyominoes
from systems.core.storage.table import Floats

QUEUE, HOLD = "Queue", "Hold"
_CELL, _PREVIEW_CELL = 28, 20
_SLOT_WIDTH, _SLOT_HEIGHT, _TITLE, _EDGE, _GAP = 100, 62, 38, 12, 22
_SLOTS_DOWN, _MOST_COLUMNS_FITTED = 8, 4
_TOOLS = {
    QUEUE: (Tool("select", "V", "Add from the palette. Drag to reorder."), ERASER),
    HOLD: (Tool("select", "V", "Choose the held piece from the palette."), ERASER),
}


class BlocksCanvas(GridCanvas):
    def __init__(self, app: App, model: EditorModel) -> None:
        self.board = BoardLayer(model)
        super().__init__(app, model, [self.board])

    def cell_size(self) -> float:
        return _CELL

    def _minos(self) -> Minos:
        return Minos(self.board.rules, self.context)

    def _kinds(self) -> dict[str, Polyomino]:
        return polyominoes(self.board.rules, Well(10, 20, self.board.rules.hidden_rows))

    # Where things are

    def _hold_panel(self) -> Rect:
        width = _SLOT_WIDTH + 2 * _EDGE
        return Rect(-_GAP - width, 0, width, _TITLE + _SLOT_HEIGHT + _EDGE)

    def _slot(self, index: int) -> Rect:
        column, row = divmod(index, _SLOTS_DOWN)
        x = self.grid_rect().right + _GAP + _EDGE + column * _SLOT_WIDTH
        return Rect(x, _TITLE + row * _SLOT_HEIGHT, _SLOT_WIDTH, _SLOT_HEIGHT)

    def _queue_panel(self) -> Rect:
        """With a slot to spare, for the next piece to be added."""
        count, left = len(self.board.queue()), self.grid_rect().right + _GAP
        width = self._slot(count).right + _EDGE - left
        return Rect(left, 0, width, self._slot(min(count, _SLOTS_DOWN - 1)).bottom + _EDGE)

    def _index_at(self, point: Point) -> int:
        first = self._slot(0)
        row = min(max(int((point[1] - first.y) // _SLOT_HEIGHT), 0), _SLOTS_DOWN - 1)
        return max(int((point[0] - first.x) // _SLOT_WIDTH), 0) * _SLOTS_DOWN + row

    def bounds(self) -> Rect:
        left, queue = self._hold_panel().x, self._queue_panel()
        right = min(queue.right, self._slot(_SLOTS_DOWN * _MOST_COLUMNS_FITTED).x)
        return Rect(left, 0, right - left, max(self.grid_rect().height, queue.height))

    def place_of(self, path: KeyPath) -> Rect | None:
        match path:
            case ("queue", int(index)):
                before = self.model.get(("queue",), "")[:index]
                return self._slot(index - before.count(" ") - before.count(","))
            case ("queue" | "refill",):
                return self._queue_panel()
            case ("hold",):
                return self._hold_panel()
            case ("width" | "height",):
                return self.grid_rect()
        return super().place_of(path)

    # Showing

    def draw_backdrop(self, canvas: Canvas, seen: Rect) -> None:
        draw_well_frame(canvas, self.grid_rect(), _CELL)

    def look(self, layer: Layer, brush: str) -> Look | None:
        return Look(self.app.textures.get("mino"), self._minos().color(layer.character(brush or GARBAGE)))

    def draw_cells(self, canvas: Canvas, layer: Layer, brush: str, x: Floats, y: Floats) -> None:
        if brush:
            minos = self._minos()
            minos.draw(canvas, x, y, minos.kinds[layer.character(brush)], _CELL)
        else:
            canvas.rects(x, y, _CELL, _CELL, canvas.theme.danger)

    def draw_above(self, canvas: Canvas, seen: Rect) -> None:
        level = self.model.level
        if isinstance(level, BlocksLevel) and (start := level.starting_piece()):
            centres = [
                ((column + 0.5) * _CELL, (row + 0.5) * _CELL) for column, row in start[0].cells(start[1])
            ]
            self._minos().piece(canvas, centres, start[0].letter, _CELL, WHITE, 0.08)
        if HOLD not in self.hidden:
            held, room = self.model.get(("hold",)), self._draw_panel(canvas, self._hold_panel(), HOLD)
            if isinstance(held, str):
                self._draw_piece(canvas, held, room)
            else:
                words = "Empty" if (self.board.rules.hold if held is None else held) else "No hold"
                canvas.text(words, room.cx, room.cy, color=canvas.theme.faint, align="center")
        if QUEUE not in self.hidden:
            self._draw_panel(canvas, self._queue_panel(), QUEUE)
            queue = self.board.queue()
            for index in range(
                self._index_at((seen.x, 0)), min(len(queue), self._index_at((seen.right, 1e9)) + 1)
            ):
                self._draw_piece(canvas, queue[index], self._slot(index))
            spare = self._slot(len(queue)).inset(6)
            canvas.rect(spare, canvas.theme.line, radius=8, border=1.5)
            canvas.icon("plus", spare.cx, spare.cy, 18, canvas.theme.faint)

    def _draw_panel(self, canvas: Canvas, panel: Rect, title: str) -> Rect:
        room = canvas.panel(panel, title)
        if self.layer == title:
            canvas.rect(panel, canvas.theme.accent, radius=12, border=2)
        return room

    def _draw_piece(self, canvas: Canvas, written: str, room: Rect) -> None:
        if name := self.board.piece_named(written):
            self._minos().preview(canvas, self._kinds()[name], room.inset(0, 4), _PREVIEW_CELL)
        else:
            canvas.text("?", room.cx, room.cy, color=canvas.theme.danger, bold=True, align="center")

    def draw_brush(self, canvas: Canvas, brush: str, rect: Rect) -> None:
        if self.layer in _TOOLS:
            self._minos().preview(canvas, self._kinds()[brush], rect.inset(-7, 0), 13)
        else:
            super().draw_brush(canvas, brush, rect.inset(3))

    def draw_cursor(self, canvas: Canvas, cell: Rect) -> None:
        if self.painter:
            super().draw_cursor(canvas, cell)

    # Choosing

    def layers(self) -> Sequence[str]:
        return [*super().layers(), QUEUE, HOLD]

    def tools(self) -> Sequence[Tool]:
        return _TOOLS.get(self.layer) or super().tools()

    def brushes(self) -> Sequence[str]:
        return list(self.board.rules.pieces) if self.layer in _TOOLS else super().brushes()

    def choose_brush(self, brush: str) -> None:
        if self.layer == QUEUE:
            self.board.write_queue([*self.board.queue(), brush])
        elif self.layer == HOLD:
            self.model.set(("hold",), brush)
        super().choose_brush(brush)

    def choices(self) -> Sequence[Choice]:
        if self.layer != QUEUE:
            return ()
        options = {True: "Then random pieces", False: "Then no more"}
        return [
            Choice(
                "After the queue",
                options,
                self.model.get(("refill",), True),
                partial(self.model.set, ("refill",)),
            )
        ]

    def commands(self) -> Sequence[Command]:
        if self.layer == HOLD:
            return [Command("No hold", "cross", partial(self.model.set, ("hold",), False))]
        return [Command("Empty the queue", "trash", partial(self.board.write_queue, ()))] * (
            self.layer == QUEUE
        )

    # Editing

    def press(self, point: Point, *, erase: bool) -> Drag | None:
        """A press on the well, the hold or the queue goes to that layer."""
        places = {HOLD: self._hold_panel(), QUEUE: self._queue_panel(), self.board.title: self.grid_rect()}
        layer = next((title for title, rect in places.items() if rect.contains(*point)), None)
        if layer and layer != self.layer:
            self.choose_layer(layer)
            self.tool = self.tools()[0].name
        erase |= self.tool == ERASER.name and not self.painter
        if layer == HOLD and erase and isinstance(self.model.get(("hold",)), str):
            self.model.set(("hold",), True)
        if layer == QUEUE:
            return self._rearrange(self._index_at(point), erase=erase)
        return super().press(point, erase=erase) if self.painter else None

    def _rearrange(self, index: int, *, erase: bool) -> Drag | None:
        others = self.board.queue()
        if index >= len(others):
            return None
        piece = others.pop(index)
        if erase:
            self.board.write_queue(others)
            return None
        return lambda point: self.board.write_queue(
            [*others[: (at := self._index_at(point))], piece, *others[at:]]
        )
