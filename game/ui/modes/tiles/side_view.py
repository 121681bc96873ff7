"""The stack seen from the side: a bar for each tile, as wide as it is, at its height in the stack."""

import math

from components.tiles.table import Patch
from game.terminal import plain
from game.ui.canvas import Canvas
from game.ui.layout import Point, Rect
from game.ui.modes.tiles.paints import Paints
from game.ui.modes.tiles.places import footer_of, title_of
from game.ui.modes.tiles.scene import Scene
from game.ui.theme import WHITE, faded
from game.wording import counted

_MOST_ROWS, _TALLEST_ROW, _NAMES = 30, 34, 104
_SLIDE_RATE = 16


class SideView:
    """It only shows. A stack too tall for it is cut down to the tiles under the pointer, or to its top."""

    def __init__(self, panel: Rect, area: Rect, paints: Paints) -> None:
        self._panel, self._area, self._paints = panel, area, paints
        top, bottom = title_of(panel).bottom + 4, footer_of(panel).y - 4
        self._room = Rect(panel.x + 12, top, panel.width - 24, bottom - top)
        self._bars = self._room.inset(4, 0).cut_left(_NAMES)[1]
        # Each tile's row, and the height at which it is drawn on its way there.
        self._rows: dict[int, Rect] = {}
        self._heights: dict[int, float] = {}

    def update(self, seconds: float, still: bool) -> None:
        left = 0 if still else math.exp(-_SLIDE_RATE * seconds)
        heights = self._heights
        self._heights = {
            tile: row.y + (heights.get(tile, row.y) - row.y) * left for tile, row in self._rows.items()
        }

    def tile_at(self, pointer: Point | None) -> int | None:
        return next((tile for tile, row in self._rows.items() if pointer and row.contains(*pointer)), None)

    def draw(self, canvas: Canvas, scene: Scene, point: Point | None, chosen: int | None) -> None:
        """`point` is the pointer's place on the table, and `chosen` the tile that it is on or names."""
        theme, under = canvas.theme, scene.under(point)
        whole = len(scene) <= _MOST_ROWS
        tiles = scene.top(_MOST_ROWS) if whole or not under else under[:_MOST_ROWS]
        self._lay_out(tiles, slide=whole)
        canvas.panel(self._panel)
        title, footer = title_of(self._panel), footer_of(self._panel)
        canvas.label("Side view", title.x, title.cy)
        canvas.text("top", title.right, title.cy, size=theme.caption, color=theme.faint, align="right")
        for tile, patch in zip(tiles, scene.patches(tiles), strict=True):
            row = self._rows[tile]._replace(y=self._heights.get(tile, self._rows[tile].y))
            if tile == chosen or tile in under:
                canvas.rect(row.inset(0, 1), theme.line if tile == chosen else theme.raised, radius=5)
            self._draw_row(canvas, row, patch, scene.name_of(tile), tile in scene.buried)
        if point and tiles and self._area.contains(*point):
            x = self._across(point[0])
            canvas.line(x, self._room.y, x, self._rows[tiles[-1]].bottom, faded(WHITE, 0.7))
        words = _summary(scene, len(under), whole)
        canvas.text(words, footer.x, footer.cy, size=theme.small, color=theme.muted, width=footer.width)

    def _lay_out(self, tiles: list[int], slide: bool) -> None:
        room = self._room
        height = min(_TALLEST_ROW, room.height / max(1, len(tiles)))
        self._rows = {
            tile: Rect(room.x, room.y + place * height, room.width, height)
            for place, tile in enumerate(tiles)
        }
        if not slide:
            self._heights = {}

    def _draw_row(self, canvas: Canvas, row: Rect, patch: Patch, name: str, buried: bool) -> None:
        theme, paint = canvas.theme, self._paints.of(patch.color)
        swatch = Rect.around(row.x + 13, row.cy, *[min(18, row.height - 3)] * 2)
        canvas.rect(swatch, paint.fill, radius=4)
        self._paints.draw_mark(canvas, paint, swatch.inset(swatch.width / 7))
        size, color = min(theme.small, row.height * 0.72), theme.faint if buried else theme.text
        canvas.text(plain(name), row.x + 28, row.cy, size=size, color=color, width=_NAMES - 28)
        left, right = self._across(patch.x), self._across(patch.x + patch.width)
        bar = Rect.around((left + right) / 2, row.cy, max(3, right - left), min(14, row.height - 5))
        canvas.rect(bar, paint.on_dark, radius=3, border=2 if buried else 0)

    def _across(self, x: float) -> float:
        return self._bars.x + (x - self._area.x) / self._area.width * self._bars.width


def _summary(scene: Scene, under: int, whole: bool) -> str:
    if not whole:
        return f"{under:,} here, of {len(scene):,}" if under else f"The top {_MOST_ROWS} of {len(scene):,}"
    return counted(len(scene), "tile") + (f", {len(scene.buried)} buried (hollow)" if scene.buried else "")
