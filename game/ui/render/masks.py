"""Keeps glyphs and icons in one texture, each drawn at the exact size in pixels at which it is shown."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from game.ui.render.fonts import Face, font, glyph, is_figure, printable
from game.ui.render.icons import draw_icon
from game.ui.render.quads import MASK, MASK_ATLAS_SIZE, QuadBatch, Quads

LARGEST_MASK = 320
KEPT_LINES = 2048
# Small letters are drawn at thirds of a pixel, which keeps the gaps between them even.
PHASES = 3
SMALL_TYPE = 32


class Mask(NamedTuple):
    """Where a picture is in the atlas, and where its corner lies from the pen."""

    u: int
    v: int
    width: int
    height: int
    left: int = 0
    top: int = 0


class MaskAtlas:
    """Fills shelf by shelf, and starts again when it is full."""

    def __init__(self, batch: QuadBatch) -> None:
        self._batch = batch
        self._masks: dict[tuple[object, ...], Mask] = {}
        self._lines: dict[tuple[object, ...], Quads] = {}
        self._x = self._y = self._shelf_height = 0
        self._restarts = 0

    def line(self, text: str, face: Face, size: float, spacing: float) -> Quads:
        """The quads of a line that starts at (0, 0) on its baseline. They are kept: change only a copy."""
        key = (text, face, size, spacing)
        quads = self._lines.get(key)
        if quads is None:
            if len(self._lines) >= KEPT_LINES:
                self._lines.clear()
            restarts = self._restarts
            quads = self._lay_out(text, face, size, spacing)
            if restarts != self._restarts:
                quads = self._lay_out(text, face, size, spacing)
            self._lines[key] = quads
        return quads

    def icon(self, name: str, size: int) -> Mask:
        key = (name, size)
        if key not in self._masks:
            self._masks[key] = self._store(draw_icon(name, size))
        return self._masks[key]

    def _lay_out(self, text: str, face: Face, size: float, spacing: float) -> Quads:
        phases = PHASES if size < SMALL_TYPE else 1
        rows, pen = [], 0.0
        text = printable(text)
        tabular = is_figure(text)
        for character in text:
            file, room, indent = glyph(character, face, tabular)
            if character != " ":
                x, phase = divmod(round((pen + indent * size) * phases), phases)
                u, v, width, height, left, top = self._glyph(character, file, size, phase / phases)
                box = (x + left + width / 2, top + height / 2, width / 2, height / 2)
                rows.append((*box, 0, MASK, 0, 0, u, v, 0, 0, 0, 0, 0, 0))
            pen += (room + spacing) * size
        return np.array(rows, np.float32).reshape(-1, 16)

    def _glyph(self, character: str, file: str, size: float, shift: float) -> Mask:
        key = (character, file, size, shift)
        if key not in self._masks:
            # Drawing large and shrinking keeps the letters' true shapes, which hinting would bend.
            over = PHASES if size < SMALL_TYPE else 1
            typeface = font(file, size * over)
            left, top, right, bottom = (
                int(edge // over) for edge in typeface.getbbox(character, anchor="ls")
            )
            image = Image.new("L", ((right - left + 2) * over, (bottom - top + 1) * over))
            pen = (round((shift - left) * over), -top * over)
            ImageDraw.Draw(image).text(pen, character, fill=255, font=typeface, anchor="ls")
            self._masks[key] = self._store(image.reduce(over))._replace(left=left, top=top)
        return self._masks[key]

    def _store(self, image: Image.Image) -> Mask:
        width, height = image.size
        if self._x + width > MASK_ATLAS_SIZE:
            self._x, self._y, self._shelf_height = 0, self._y + self._shelf_height, 0
        if self._y + height > MASK_ATLAS_SIZE:
            self._start_again()
        mask = Mask(self._x, self._y, width, height)
        self._batch.masks.write(image.tobytes(), viewport=(self._x, self._y, width, height))
        self._x += width
        self._shelf_height = max(self._shelf_height, height)
        return mask

    def _start_again(self) -> None:
        self._batch.flush()
        self._masks.clear()
        self._lines.clear()
        self._x = self._y = self._shelf_height = 0
        self._restarts += 1
