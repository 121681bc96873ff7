"""Keeps glyphs and icons in one texture, each drawn at the exact size in pixels at which it is shown."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.ui.render.fonts import Face, font, glyph, is_figure, printable
from game.ui.render.icons import draw_icon
from game.ui.render.quads import MASK, MASK_ATLAS_SIZE, QUAD, Paint, QuadBatch, Quads

LARGEST_MASK = 320
KEPT_LINES = 2048
# Small glyphs are drawn at three subpixel offsets, which keeps the gaps between them even.
PHASES = 3
SMALL_TYPE = 32

Coverage = NDArray[np.uint8]
# How a line is set: its face, its size in pixels, and the spacing of its letters as a share of that.
Style = tuple[Face, float, float]


class Glyph(NamedTuple):
    """A glyph's bitmaps, one per subpixel phase, side by side from (u, v); and their offset from the pen."""

    u: int
    v: int
    width: int
    height: int
    left: int
    top: int


class MaskAtlas:
    """A shelf-packed atlas, which is cleared when it is full."""

    def __init__(self, batch: QuadBatch) -> None:
        self._batch = batch
        self._glyphs: dict[tuple[str, str, float], Glyph] = {}
        self._icons: dict[tuple[str, int], tuple[int, int]] = {}
        self._lines: dict[tuple[str, Style], Quads] = {}
        self._placed: dict[tuple[str, Style, int, int, Paint], bytes] = {}
        self._x = self._y = self._shelf_height = 0
        self._restarts = 0

    def line(self, text: str, style: Style, x: int, y: int, paint: Paint) -> bytes:
        """The quads of a line whose baseline starts at this pixel."""
        key = (text, style, x, y, paint)
        placed = self._placed.get(key)
        if placed is None:
            quads = self.line_at_origin(text, style).copy()
            quads[:, :2] += np.array((x, y), np.float32)
            quads[:, 12:] = paint
            if len(self._placed) >= KEPT_LINES:
                self._placed.clear()
            placed = self._placed[key] = quads.tobytes()
        return placed

    def icon(self, name: str, size: int) -> tuple[int, int]:
        """Its corner in the atlas."""
        return self._icons.get((name, size)) or self._add_icon(name, size)

    def _add_icon(self, name: str, size: int) -> tuple[int, int]:
        corner = self._icons[name, size] = self._store(np.asarray(draw_icon(name, size)))
        return corner

    def line_at_origin(self, text: str, style: Style) -> Quads:
        quads = self._lines.get((text, style))
        if quads is None:
            if len(self._lines) >= KEPT_LINES:
                self._lines.clear()
            restarts = self._restarts
            quads = self._lay_out(text, style)
            if restarts != self._restarts:
                quads = self._lay_out(text, style)
            self._lines[text, style] = quads
        return quads

    def _lay_out(self, text: str, style: Style) -> Quads:
        face, size, spacing = style
        quads, pen, phases = [], 0.0, _phases(size)
        text = printable(text)
        tabular = is_figure(text)
        for character in text:
            file, room, indent = glyph(character, face, tabular)
            if character != " ":
                x, phase = divmod(round((pen + indent * size) * phases), phases)
                key = (character, file, size)
                u, v, width, height, left, top = self._glyphs.get(key) or self._add_glyph(*key)
                box = (x + left + width / 2, top + height / 2, width / 2, height / 2)
                quads.append(QUAD.pack(*box, 0, MASK, 0, 0, u + phase * width, v, 0, 0, 0, 0, 0, 0))
            pen += (room + spacing) * size
        return np.frombuffer(b"".join(quads), np.float32).reshape(-1, 16)

    def _add_glyph(self, character: str, file: str, size: float) -> Glyph:
        pictures, left, top = _draw_glyph(character, file, size)
        height, _, width = pictures.shape
        u, v = self._store(pictures.reshape(height, -1))
        added = self._glyphs[character, file, size] = Glyph(u, v, width, height, left, top)
        return added

    def _store(self, picture: Coverage) -> tuple[int, int]:
        height, width = picture.shape
        if self._x + width > MASK_ATLAS_SIZE:
            self._x, self._y, self._shelf_height = 0, self._y + self._shelf_height, 0
        if self._y + height > MASK_ATLAS_SIZE:
            self._start_again()
        corner = self._x, self._y
        self._batch.masks.write(picture.tobytes(), viewport=(*corner, width, height))
        self._x += width
        self._shelf_height = max(self._shelf_height, height)
        return corner

    def _start_again(self) -> None:
        self._batch.flush()
        for kept in (self._glyphs, self._icons, self._lines, self._placed):
            kept.clear()
        self._x = self._y = self._shelf_height = 0
        self._restarts += 1


def _phases(size: float) -> int:
    return PHASES if size < SMALL_TYPE else 1


def _draw_glyph(character: str, file: str, size: float) -> tuple[Coverage, int, int]:
    """A glyph's coverage by row, phase and column, and its offset from the pen.

    Drawing large and shrinking keeps the letter's true shape, which hinting would bend. One large drawing
    serves every phase: each shrinks it from a different column.
    """
    over = _phases(size)
    ink, (x, y) = font(file, size * over).getmask2(character, "L", anchor="ls")
    across, down = ink.size
    (left, x), (top, y) = divmod(x, over), divmod(y, over)
    width, height = (x + across) // over + 2, (y + down) // over + 1
    large = np.zeros((height * over, over, width * over), np.uint16)
    drawing = np.frombuffer(bytes(ink), np.uint8).reshape(down, across)
    for phase in range(over):
        large[y : y + down, phase, x + phase : x + phase + across] = drawing
    rows = large.reshape(height, over, over, -1).sum(axis=1, dtype=np.uint16)
    sums = sum((rows[..., column::over] for column in range(1, over)), rows[..., ::over])
    return ((sums + over**2 // 2) // over**2).astype(np.uint8), left, top
