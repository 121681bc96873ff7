"""`TilesCanvas`: the editor's canvas for Tiles, with the start and the goal side by side as in play."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from components.tiles.puzzle import GoalPicture
from components.tiles.table import Patch
from game.editor.arranging import numbers_at
from game.editor.model import EditorModel
from game.level import KeyPath
from game.modes.tiles.editing import GOAL, START, Stacks
from game.modes.tiles.level import MAX_PUZZLE_TILES, TilesLevel
from game.terminal import plain
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.editor.canvas import Command, Drag, EditorCanvas, Tool, draw_handles, known_color
from game.ui.layout import Point, Rect
from game.ui.modes.tiles.layout import around_all, rect_of
from game.ui.modes.tiles.palette import TilePalette
from game.ui.modes.tiles.puzzle import PuzzleRenderer, outline
from game.ui.theme import WHITE

_BOX = Tool("box", "R", "Drag out a tile.")
_SELECT = Tool("select", "V", "Drag a tile, or an edge of it.")
_TOOLS = (
    _BOX,
    _SELECT,
    Tool("fill", "G", "Click a tile to colour it."),
    Tool("raise", "U", "Click a tile to put it on top."),
    Tool("lower", "D", "Click a tile to put it at the bottom."),
    Tool("eraser", "E", "Click a tile to remove it."),
)
_COLORS = (
    "red",
    "orange",
    "yellow",
    "green",
    "cyan",
    "blue",
    "purple",
    "pink",
    "ivory",
    "sienna",
    "slategray",
    "navy",
)
_SNAP, _REACH_PIXELS = 10, 8
_LEAST_TABLE = Rect(0, 0, 400, 400)
# As shares of the table's width: the gap between the sides, and the height of a title or a listed tile.
_GAP, _ROW = 0.07, 0.075
_ROWS_FITTED = 5


class TilesCanvas(EditorCanvas):
    """Points of the goal are those of the start, moved right by `_offset`."""

    def __init__(self, app: App, model: EditorModel) -> None:
        super().__init__(app, model)
        self.stacks = Stacks(model)
        self._color, self._selected, self._pixel = _COLORS[0], -1, 1.0
        # The table keeps its size during a drag, or the goal would slide away under the pointer.
        self._held_table: Rect | None = None
        self._shown: tuple[int, list[Patch], Rect] = -1, [], _LEAST_TABLE
        self.choose_layer(self.layers()[-1])

    # Where things are

    def _patches(self) -> list[Patch]:
        if self._shown[0] != self.model.version:
            patches = [replace(each, color=known_color(each.color, "gray")) for each in self.stacks.patches()]
            width, height = numbers_at(self.model, ("size",), 2) or (960, 480)
            puzzle = self.stacks.has_goal or self.model.get(("generate",))
            least = _LEAST_TABLE if puzzle else Rect(0, 0, max(width, 1), max(height, 1))
            self._shown = self.model.version, patches, around_all([least, *map(rect_of, patches)])
        return self._shown[1]

    def _table(self, side: str = START) -> Rect:
        self._patches()
        table = self._held_table or self._shown[2]
        return table.moved(table.width * (1 + _GAP) * (side == GOAL), 0)

    def _offset(self, side: str) -> float:
        return self._table(side).x - self._table().x

    def _row_height(self) -> float:
        return self._table().width * _ROW * len(self.layers()) / 2

    def _rows(self, side: str) -> dict[int, Rect]:
        """The top of the stack as a list under the table, topmost first."""
        table, height = self._table(side), self._row_height()
        tiles = self.stacks.order(side)[::-1][:MAX_PUZZLE_TILES]
        height *= min(1, max(_ROWS_FITTED / max(len(tiles), 1), 0.7))
        top = table.bottom + self._row_height() * 1.2
        return {
            tile: Rect(table.x, top + row * height, table.width, height) for row, tile in enumerate(tiles)
        }

    def bounds(self) -> Rect:
        table, row = self._table(), self._row_height()
        room = Rect(table.x, table.y - row, table.width, table.height + row * (2.2 + _ROWS_FITTED))
        return around_all([room, self._table(self.layers()[-1]), *self._rows(START).values()])

    def place_of(self, path: KeyPath) -> Rect | None:
        match path:
            case ("tiles", int(tile), *_) if tile < len(self._patches()):
                return rect_of(self._patches()[tile])
            case ("tiles", *_):
                return self._table()
            case ("target", *_):
                return self._table(GOAL)
        return None

    def _side_at(self, point: Point) -> str:
        return (
            GOAL
            if self.stacks.has_goal and point[0] > (self._table().right + self._table(GOAL).x) / 2
            else START
        )

    def _tile_at(self, side: str, point: Point) -> int:
        """On the table or in the list. -1 for none."""
        x, y = point[0] - self._offset(side), point[1]
        under = (
            tile for tile in self.stacks.order(side)[::-1] if rect_of(self._patches()[tile]).contains(x, y)
        )
        listed = (tile for tile, row in self._rows(side).items() if row.contains(*point))
        return next(listed, next(under, -1))

    def describe(self, point: Point) -> str:
        tile = self._tile_at(self._side_at(point), point)
        return f"{self._patches()[tile].name}   {self._patches()[tile]}".strip() if tile >= 0 else ""

    # Showing

    def _palette(self) -> TilePalette:
        return TilePalette(self.context, [*(patch.color for patch in self._patches()), *_COLORS])

    def draw(self, canvas: Canvas, seen: Rect, pointer: Point | None) -> None:
        self._pixel, palette = canvas.pixel, self._palette()
        for side in (side for side in self.layers() if side not in self.hidden):
            self._draw_titles(canvas, side)
            self._draw_list(canvas, side, palette)
            with canvas.moved(self._offset(side), 0):
                self._draw_table(canvas, side, palette)
                if (
                    pointer
                    and self.tool != _BOX.name
                    and (tile := self._tile_at(self._side_at(pointer), pointer)) >= 0
                ):
                    outline(canvas, rect_of(self._patches()[tile]), WHITE, canvas.pixel)
                if self._chosen() in self.stacks.order(side):
                    outline(canvas, rect := rect_of(self._patches()[self._selected]), WHITE, 2 * canvas.pixel)
                    if side == self.layer and self.tool == _SELECT.name:
                        draw_handles(canvas, rect)

    def _draw_titles(self, canvas: Canvas, side: str) -> None:
        theme, table, row = canvas.theme, self._table(side), self._row_height()
        color = theme.accent if side == self.layer else theme.muted
        canvas.text(side, table.x, table.y - row * 0.65, size=row * 0.65, color=color, bold=True)
        canvas.rect(table, theme.background)
        canvas.rect(
            table.inset(-3 * canvas.pixel),
            color if side == self.layer else theme.line,
            border=1.5 * canvas.pixel,
        )
        level, words = self.model.level, "Topmost first. Drag to restack."
        if self.model.get(("generate",)):
            words = "Each seed draws a puzzle. Draw to make your own."
        elif isinstance(level, TilesLevel) and level.random_count:
            words = f"Play adds {level.random_count:,} random tiles under these."
        elif not self._patches():
            words = "Draw tiles that overlap."
        canvas.text(
            words, table.x, table.bottom + row * 0.7, size=row * 0.55, color=theme.muted, width=table.width
        )

    def _draw_table(self, canvas: Canvas, side: str, palette: TilePalette) -> None:
        patches, order = self._patches(), self.stacks.order(side)
        if len(patches) > MAX_PUZZLE_TILES:
            x, y, width, height = zip(
                *((r.cx, r.cy, r.width, r.height) for r in map(rect_of, patches)), strict=True
            )
            canvas.rects(x, y, width, height, [canvas.theme.color(patch.color) for patch in patches])
        elif patches:
            renderer = PuzzleRenderer(
                GoalPicture(patches=tuple(patches)), palette, self._table(), 1 / canvas.pixel
            )
            renderer.draw_tiles(canvas, order, relief=side == START)

    def _draw_list(self, canvas: Canvas, side: str, palette: TilePalette) -> None:
        theme, table = canvas.theme, self._table()
        for tile, row in self._rows(side).items():
            patch, style = self._patches()[tile], palette.of(self._patches()[tile].color)
            row = row.inset(0, row.height * 0.05)
            canvas.rect(row, theme.line if tile == self._chosen() else theme.surface, radius=row.height / 5)
            swatch, room = row.inset(row.height * 0.16).cut_left(row.height * 0.68, gap=row.height / 3)
            canvas.rect(swatch, style.fill, radius=row.height / 8)
            palette.draw_mark(canvas, style, swatch.inset(swatch.width / 7))
            name, bars = room.cut_left(room.width * 0.4)
            canvas.text(
                plain(patch.name or patch.color), name.x, row.cy, size=row.height * 0.6, width=name.width
            )
            scale = bars.width / table.width
            bar = Rect(bars.x + (patch.x - table.x) * scale, bars.y, patch.width * scale, bars.height)
            canvas.rect(bar.inset(0, bar.height / 5).within(bars), style.on_dark, radius=row.height / 10)

    def draw_brush(self, canvas: Canvas, brush: str, rect: Rect) -> None:
        palette = self._palette()
        canvas.rect(rect.inset(2), palette.of(brush).fill, radius=5)
        palette.draw_mark(canvas, palette.of(brush), rect.inset(10))

    # Choosing

    def layers(self) -> Sequence[str]:
        return (START, GOAL) if self.stacks.has_goal else (START,)

    def tools(self) -> Sequence[Tool]:
        return _TOOLS

    def brushes(self) -> Sequence[str]:
        return list(dict.fromkeys((*_COLORS, *(patch.color for patch in self._patches()))))

    def brush(self) -> str:
        return self._color

    def choose_brush(self, brush: str) -> None:
        """With the select tool, it colours the selected tile."""
        self._color = brush
        if self.tool == _SELECT.name and self._chosen() >= 0:
            self.stacks.paint(self._selected, brush)
        elif self.tool != "fill":
            self.tool = _BOX.name

    def commands(self) -> Sequence[Command]:
        afresh, tile = Command("Start afresh", "trash", self._start_afresh), self._chosen()
        if not self.stacks.has_goal:
            return [afresh, Command("Add a goal", "target", self._add_goal)]
        words = (
            "Put in the goal" if tile >= 0 and tile not in self.stacks.order(GOAL) else "Leave out of goal"
        )
        return [
            afresh,
            Command(words, "target", partial(self.stacks.toggle_in_goal, tile), enabled=tile >= 0),
        ]

    def _start_afresh(self) -> None:
        self.stacks.start_afresh()
        self.layer, self.tool, self.wants_fit = GOAL, _BOX.name, True

    def _add_goal(self) -> None:
        self.stacks.add_goal()
        self.wants_fit = True

    def _chosen(self) -> int:
        return self._selected if self._selected < len(self._patches()) else -1

    def _choose(self, tile: int) -> None:
        self._selected, self.model.selected = tile, ("tiles", tile) if tile >= 0 else ()

    # Editing

    def press(self, point: Point, *, erase: bool) -> Drag | None:
        self.choose_layer(side := self._side_at(point))
        self._held_table, tile = self._table(), self._tile_at(side, point)
        listed = any(row.contains(*point) for row in self._rows(side).values())
        tool = "eraser" if erase else self.tool
        if tool == _BOX.name and not listed:
            return self._draw_out(side, point)
        if tool == _SELECT.name and not listed and any(edges := self._edges_at(side, point)):
            return self._reshape(point, edges)
        self._choose(tile)
        if tile < 0:
            return None
        if tool == "eraser":
            self.delete()
        elif tool == "fill":
            self.stacks.paint(tile, self._color)
        elif tool in ("raise", "lower"):
            self._choose(self.stacks.restack(side, tile, len(self._patches()) * (tool == "raise")))
        else:
            return self._restack(side) if listed else self._reshape(point, (True,) * 4)
        return None

    def release(self) -> None:
        self._held_table = None

    def _draw_out(self, side: str, start: Point) -> Drag:
        """The tile appears once the drag has a width and a height."""
        table, offset, tile = self._table(), self._offset(side), -1

        def corner(point: Point) -> Rect:
            x, y = (
                min(max(point[0] - offset, table.x), table.right),
                min(max(point[1], table.y), table.bottom),
            )
            return Rect(_snapped(x), _snapped(y), 0, 0)

        def drag(end: Point) -> None:
            nonlocal tile
            box = around_all([corner(start), corner(end)])
            if box.width and box.height:
                if tile < 0:
                    self._choose(tile := self.stacks.add(side, {**box._asdict(), "color": self._color}))
                self.stacks.set_box(tile, box)

        return drag

    def _edges_at(self, side: str, point: Point) -> tuple[bool, ...]:
        """Which of the selected tile's left, top, right and bottom edges the point is on."""
        if self._chosen() not in self.stacks.order(side):
            return ()
        box, reach = (
            rect_of(self._patches()[self._selected]).moved(self._offset(side), 0),
            _REACH_PIXELS * self._pixel,
        )
        if not box.inset(-reach).contains(*point):
            return ()
        (x, y), inner = point, box.inset(min(reach, box.width / 4), min(reach, box.height / 4))
        return x < inner.x, y < inner.y, x > inner.right, y > inner.bottom

    def _reshape(self, start: Point, edges: Sequence[bool]) -> Drag:
        """Moves some edges of the selected tile, or all four."""
        tile, box = self._selected, rect_of(self._patches()[self._selected])
        least = min(_SNAP, box.width, box.height)

        def drag(end: Point) -> None:
            across, down = (_snapped(to - at) for at, to in zip(start, end, strict=True))
            right, bottom = box.right + across * edges[2], box.bottom + down * edges[3]
            left = min(box.x + across, right - least) if edges[0] else box.x
            top = min(box.y + down, bottom - least) if edges[1] else box.y
            self.stacks.set_box(tile, (left, top, max(right - left, least), max(bottom - top, least)))

        return drag

    def _restack(self, side: str) -> Drag:
        first, count = next(iter(self._rows(side).values())), len(self.stacks.order(side))

        def drag(point: Point) -> None:
            place = count - 1 - int((point[1] - first.y) // first.height)
            self._choose(self.stacks.restack(side, self._selected, place))

        return drag

    def deselect(self) -> bool:
        was = self._chosen() >= 0
        self._choose(-1)
        return was

    def delete(self) -> None:
        if self._chosen() >= 0:
            self.stacks.remove(self._selected)
            self._choose(-1)

    def copy(self) -> dict[str, Any] | None:
        return {"tile": self.model.get(("tiles", self._selected), {})} if self._chosen() >= 0 else None

    def paste(self, copied: dict[str, Any], point: Point) -> None:
        self.layer, self.tool = self._side_at(point), _SELECT.name
        place = {"x": _snapped(point[0] - self._offset(self.layer)), "y": _snapped(point[1])}
        self._choose(self.stacks.add(self.layer, copied["tile"] | place))


def _snapped(length: float) -> int:
    return round(length / _SNAP) * _SNAP
