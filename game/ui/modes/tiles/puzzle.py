"""Draws a puzzle: its tiles, the goal beside them, where the two differ, and the hint."""

import math

from components.tiles.puzzle import Click, GoalPicture
from game.ui.canvas import Canvas
from game.ui.layout import Rect
from game.ui.modes.tiles.layout import rect_of
from game.ui.modes.tiles.palette import TilePalette
from game.ui.theme import BLACK, WHITE, Color, faded
from systems.tiles.puzzle import Region

_MARKS_ACROSS = 20
_SHADOW, _PULSES_A_SECOND = 4, 1.2


class PuzzleRenderer:
    """Draws in the level's coordinates. `_pixel` is the size of one screen pixel in them."""

    def __init__(self, picture: GoalPicture, palette: TilePalette, area: Rect, zoom: float) -> None:
        self._picture, self._palette, self._pixel = picture, palette, 1 / zoom
        # If the tiles lie on a grid, the pattern is aligned to it, so that no edge cuts a mark in two.
        grid = math.gcd(*(int(side) for patch in picture.patches for side in rect_of(patch)))
        pitch = max(area.width, area.height) / _MARKS_ACROSS
        self._pitch = grid / round(grid / pitch) if grid > 0.6 * pitch else pitch

    def draw_tiles(self, canvas: Canvas, order: list[int], relief: float) -> None:
        """Edges and shadows show which tile lies on which. Without `relief`, only the picture is left."""
        rects = tuple(rect_of(self._picture.patches[tile]) for tile in order)
        for place, (tile, rect) in enumerate(zip(order, rects, strict=True)):
            patch, drop = self._picture.patches[tile], _SHADOW * self._pixel
            if relief:
                canvas.rect(Rect(rect.x + drop, rect.bottom, rect.width, drop), faded(BLACK, 0.2 * relief))
                canvas.rect(
                    Rect(rect.right, rect.y + drop, drop, rect.height - drop), faded(BLACK, 0.2 * relief)
                )
            self.draw_tile(canvas, rect, patch.color, rects[place + 1 :])
            if relief:
                canvas.rect(rect, faded(self._palette.of(patch.color).edge, 0.8 * relief), border=self._pixel)

    def draw_tile(self, canvas: Canvas, rect: Rect, color: str, covers: tuple[Rect, ...] = ()) -> None:
        self._palette.draw_patterned(canvas, rect, color, self._pitch, covers)

    def draw_goal(self, canvas: Canvas) -> None:
        self.draw_tiles(canvas, list(self._picture.target), relief=0)

    def dim_all_but(self, canvas: Canvas, regions: list[Region], every: list[Region]) -> None:
        for region in every:
            for left, top, right, bottom in () if region in regions else region.boxes:
                canvas.rect(Rect(left, top, right - left, bottom - top), faded(canvas.theme.sunken, 0.8))

    def draw_hint(self, canvas: Canvas, click: Click, icon: str, seconds: float) -> None:
        pixel, pulse = self._pixel, math.sin(seconds * _PULSES_A_SECOND * math.tau)
        outline(canvas, rect_of(self._picture.patches[click.tile]), canvas.theme.accent, 3 * pixel)
        canvas.circle(click.x, click.y, (21 + 3 * pulse) * pixel, faded(WHITE, 0.9), border=2 * pixel)
        canvas.circle(click.x, click.y, 15 * pixel, canvas.theme.ink)
        canvas.icon(icon, click.x, click.y, 17 * pixel, canvas.theme.accent)


def outline(canvas: Canvas, rect: Rect, color: Color, width: float) -> None:
    """An outline with a dark lining, so that it shows on any colour."""
    canvas.rect(rect, faded(BLACK, 0.55), border=width * 1.6)
    canvas.rect(rect, color, border=width)
