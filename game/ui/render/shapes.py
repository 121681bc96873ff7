"""Draws shapes and images for `Canvas`, one at a time or from arrays."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from arcade import Texture
from numpy.typing import ArrayLike

from game.ui.layout import Point, Rect
from game.ui.render.quads import (
    ANY,
    COPY,
    IMAGE,
    IMAGES,
    QUAD,
    SHAPE,
    SHAPES,
    SHARP_IMAGES,
    SHEET,
    SOLID,
    TRIANGLE,
    WASH,
    Brush,
    Quads,
)
from game.ui.render.surface import Surface
from game.ui.textures import is_large
from game.ui.theme import WHITE, Color

# From this many pixels or quads, a cheaper shader is worth an extra draw call.
LARGE_AREA = 30_000
LARGE_CROWD = 64


class ShapeRenderer:
    """Angles are degrees counter-clockwise. A `border` draws only an outline, inside the edge."""

    def __init__(self, surface: Surface) -> None:
        self._surface, self._batch = surface, surface.batch

    def rect(
        self, rect: Rect, color: Color, *, radius: float = 0, border: float = 0, angle: float = 0
    ) -> None:
        if rect[2] <= 0 or rect[3] <= 0:
            return
        scale = self._surface.scale
        if angle:
            x, y, width, height = (
                self._surface.x + rect[0] * scale,
                self._surface.y + rect[1] * scale,
                rect[2] * scale,
                rect[3] * scale,
            )
        else:
            x, y, width, height = self._surface.to_pixels(rect)
        radius = min(radius * scale, width / 2, height / 2)
        border = max(1, round(border * scale)) if border else 0
        if not angle and width * height >= LARGE_AREA:
            self._large_rect(Rect(x, y, width, height), color, round(radius), border)
        else:
            self._shape(x + width / 2, y + height / 2, width / 2, height / 2, color, radius, border, angle)

    def circle(self, x: float, y: float, radius: float, color: Color, *, border: float = 0) -> None:
        scale = self._surface.scale
        size, border = radius * scale, max(1.0, border * scale) if border else 0
        self._shape(self._surface.x + x * scale, self._surface.y + y * scale, size, size, color, size, border)

    def line(self, x0: float, y0: float, x1: float, y1: float, color: Color, width: float = 1) -> None:
        """Thin level and upright lines are sharp; all others have round ends."""
        if width <= 2 and (x0 == x1 or y0 == y1):
            thick = max(1, round(width * self._surface.scale)) / self._surface.scale
            self.rect(
                Rect.around((x0 + x1) / 2, (y0 + y1) / 2, abs(x1 - x0) or thick, abs(y1 - y0) or thick), color
            )
            return
        scale = self._surface.scale
        half = max(0.5, width * scale / 2)
        x, y = self._surface.x + (x0 + x1) / 2 * scale, self._surface.y + (y0 + y1) / 2 * scale
        length, angle = math.hypot(x1 - x0, y1 - y0) * scale, math.degrees(math.atan2(y0 - y1, x1 - x0))
        self._shape(x, y, length / 2 + half, half, color, half, 0, angle)

    def lines(self, points: Sequence[Point], color: Color, width: float = 1) -> None:
        for start, end in pairwise(points):
            self.line(*start, *end, color, width)

    def arc(
        self, x: float, y: float, radius: float, start: float, end: float, color: Color, width: float = 2
    ) -> None:
        steps = max(1, math.ceil(abs(end - start) / 10))
        angles = (math.radians(start + (end - start) * step / steps) for step in range(steps + 1))
        self.lines([(x + radius * math.cos(a), y - radius * math.sin(a)) for a in angles], color, width)

    def polygon(self, points: Sequence[Point], color: Color) -> None:
        """Fills a convex outline. Its edges are not smoothed: draw `lines` over those that show."""
        first, *others = [
            (self._surface.x + x * self._surface.scale, self._surface.y + y * self._surface.scale)
            for x, y in points
        ]
        for second, third in pairwise(others):
            self._batch.add(
                QUAD.pack(*first, *second, 0, TRIANGLE, 0, 0, *third, 0, 0, *self._surface.paint(color))
            )

    def fade(self, rect: Rect, color: Color, toward: str = "down") -> None:
        """A gradient from `color` to nothing, toward "down", "up", "left" or "right"."""
        x, y, width, height = self._surface.to_pixels(rect)
        turns = ("down", "right", "up", "left").index(toward)
        size = (height / 2, width / 2) if turns % 2 else (width / 2, height / 2)
        style = (turns * math.pi / 2, SHAPE, 1, 0)
        quad = QUAD.pack(
            x + width / 2, y + height / 2, *size, *style, 0, 0, 0, 0, *self._surface.paint(color)
        )
        self._batch.add(quad, WASH if width * height >= LARGE_AREA else ANY)

    def glow(self, rect: Rect, color: Color, *, blur: float = 16, radius: float = 0) -> None:
        """A box whose edge is soft across `blur`: a halo or, in black, a shadow."""
        x, y, width, height = self._surface.to_pixels(rect)
        radius = min(max(radius, blur / 2) * self._surface.scale, width / 2, height / 2)
        self._shape(
            x + width / 2,
            y + height / 2,
            width / 2,
            height / 2,
            color,
            radius,
            blur=blur * self._surface.scale,
        )

    def image(self, texture: Texture, rect: Rect, *, color: Color = WHITE, angle: float = 0) -> None:
        if is_large(texture):
            self.images(texture, rect.cx, rect.cy, rect.width, rect.height, angle=angle, colors=color)
            return
        scale = self._surface.scale
        x, y, width, height = rect
        width, height = width * scale / 2, height * scale / 2
        box = (self._surface.x + x * scale + width, self._surface.y + y * scale + height, width, height)
        detail = (self._batch.texture_id(texture, abs(2 * width), abs(2 * height)), 0, 0, 0)
        quad = QUAD.pack(*box, math.radians(angle), IMAGE, 0, 0, *detail, *self._surface.paint(color))
        self._batch.add(quad, IMAGES)

    # Crowds. Each argument is an array or one value for all; `x` and `y` are centres; `colors` is
    # one colour or rows of four numbers from 0 to 255. `light` adds to what is behind instead of hiding it.

    def rects(
        self,
        x: ArrayLike,
        y: ArrayLike,
        width: ArrayLike,
        height: ArrayLike,
        colors: ArrayLike,
        *,
        angle: ArrayLike = 0,
        radius: ArrayLike = 0,
        border: float = 0,
        light: bool = False,
    ) -> None:
        quads = self._crowd(SHAPE, x, y, width, height, colors, angle, light)
        quads[:, 8] = np.minimum(np.multiply(radius, self._surface.scale), quads[:, 2:4].min(axis=1))
        quads[:, 9] = max(1.0, border * self._surface.scale) if border else 0
        plain = not border and not np.any(angle) and not np.any(radius)
        if plain:
            np.maximum(quads[:, 2:4], 0.5, out=quads[:, 2:4])
        else:
            quads[:, 10] = 1
        self._add_crowd(quads, WASH if plain else SHAPES)

    def circles(
        self,
        x: ArrayLike,
        y: ArrayLike,
        radius: ArrayLike,
        colors: ArrayLike,
        *,
        border: float = 0,
        light: bool = False,
    ) -> None:
        size = np.multiply(radius, 2)
        self.rects(x, y, size, size, colors, radius=radius, border=border, light=light)

    def images(
        self,
        texture: Texture | Sequence[Texture],
        x: ArrayLike,
        y: ArrayLike,
        width: ArrayLike,
        height: ArrayLike,
        *,
        angle: ArrayLike = 0,
        colors: ArrayLike = WHITE,
        which: ArrayLike = 0,
        light: bool = False,
        sharp: ArrayLike = False,
        tiles: bool = False,
    ) -> None:
        """With several textures, `which` holds each one's index among them. A negative width mirrors.

        Those that are `sharp` keep their pixels square when enlarged. `tiles` meet without a seam.
        """
        textures = texture if isinstance(texture, Sequence) else [texture]
        quads = self._crowd(IMAGE, x, y, width, height, colors, angle, light)
        if not len(quads):
            return
        if len(textures) > 1:
            chosen = np.broadcast_to(which, len(quads)).astype(np.intp)
            widest = np.zeros(len(textures), np.float32)
            np.maximum.at(widest, chosen, 2 * np.abs(quads[:, 2]))
            sizes = zip(textures, widest.tolist(), strict=True)
            ids = [self._batch.texture_id(each, size, 0) if size else 0 for each, size in sizes]
            quads[:, 8] = np.array(ids)[chosen]
        elif is_large(textures[0]) and not np.any(sharp):
            self._add_sheets(quads, textures[0])
            return
        else:
            quads[:, 8] = self._batch.texture_id(textures[0], 2 * float(np.abs(quads[:, 2]).max()), 0)
        quads[:, 9], quads[:, 10] = sharp, tiles
        self._batch.add(quads.tobytes(), SHARP_IMAGES if np.any(sharp) else IMAGES)

    def _crowd(
        self,
        kind: int,
        x: ArrayLike,
        y: ArrayLike,
        width: ArrayLike,
        height: ArrayLike,
        colors: ArrayLike,
        angle: ArrayLike,
        light: bool,
    ) -> Quads:
        quads = np.zeros((np.broadcast(x, y).size, 16), np.float32)
        if len(quads):
            quads[:, 0] = np.multiply(x, self._surface.scale) + self._surface.x
            quads[:, 1] = np.multiply(y, self._surface.scale) + self._surface.y
            quads[:, 2] = np.multiply(width, self._surface.scale / 2)
            quads[:, 3] = np.multiply(height, self._surface.scale / 2)
            quads[:, 4] = np.radians(angle)
            quads[:, 5], quads[:, 7], quads[:, 12:] = kind, light, colors
            quads[:, 15] *= self._surface.alpha
        return quads

    def _add_crowd(self, quads: Quads, brush: Brush) -> None:
        if len(quads):
            large = len(quads) >= LARGE_CROWD or 4 * abs(quads[:, 2] @ quads[:, 3]) >= LARGE_AREA
            self._batch.add(quads.tobytes(), brush if large else ANY)

    def _add_sheets(self, quads: Quads, texture: Texture) -> None:
        images = self._batch.images
        sheet = images.sheet(images.fitted(texture, *(2 * np.abs(quads[:, 2:4]).max(axis=0)).tolist()))
        plain = sheet.opaque and bool((quads[:, 12:] == 255).all()) and not quads[:, 7].any()
        quads[:, 5] = SHEET
        self._batch.add(quads.tobytes(), Brush(COPY if plain else IMAGE, plain, sheet.pixels))

    def _shape(
        self,
        x: float,
        y: float,
        half_width: float,
        half_height: float,
        color: Color,
        radius: float,
        border: float = 0,
        angle: float = 0,
        blur: float = 1,
    ) -> None:
        style = (math.radians(angle), SHAPE, 0, 0)
        quad = QUAD.pack(
            x, y, half_width, half_height, *style, radius, border, blur, 0, *self._surface.paint(color)
        )
        self._batch.add(quad, SHAPES if 4 * half_width * half_height >= LARGE_AREA else ANY)

    def _large_rect(self, pixels: Rect, color: Color, radius: int, border: float) -> None:
        """Draws in parts, so that only corners use the rounding shader and an outline skips its inside."""
        x, y, width, height = pixels
        radius = min(radius, int(width // 2), int(height // 2))
        paint = self._surface.paint(color)
        edge = border or radius
        corner = max(radius, edge)
        parts = [
            Rect(x + corner, y, width - 2 * corner, edge),
            Rect(x + corner, y + height - edge, width - 2 * corner, edge),
        ]
        if border:
            parts += [Rect(left, y + corner, edge, height - 2 * corner) for left in (x, x + width - edge)]
        else:
            parts.append(Rect(x, y + corner, width, height - 2 * corner))
        brush = ANY if border else SOLID if paint[3] == 255 else WASH
        for part in parts:
            box = (part.cx, part.cy, part.width / 2, part.height / 2)
            self._batch.add(QUAD.pack(*box, 0, SHAPE, 0, 0, 0, 0, 0, 0, *paint), brush)
        if corner:
            near, far_x, far_y = corner / 2, width - corner / 2, height - corner / 2
            for turns, (dx, dy) in enumerate(((far_x, far_y), (far_x, near), (near, near), (near, far_y))):
                box = (x + dx, y + dy, corner / 2, corner / 2)
                self._batch.add(
                    QUAD.pack(*box, turns * math.pi / 2, SHAPE, 0, 0, radius, border, 0, 1, *paint)
                )
