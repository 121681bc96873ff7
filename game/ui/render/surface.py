"""The render target, with the current transform, clip rectangle and opacity."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from math import floor

from arcade import ArcadeContext
from arcade.gl import Framebuffer

from game.ui.layout import SCREEN, Camera, Rect
from game.ui.render.quads import Paint, QuadBatch
from game.ui.theme import Color

# Slightly over a half, so that an edge exactly between two pixels always rounds the same way.
HALF = 0.501


def letterbox(width: float, height: float) -> Camera:
    """Fits the logical screen into a window of this size."""
    return Camera.fit(SCREEN, Rect(0, 0, max(width, 1), max(height, 1)))


class Surface:
    """The state that every drawing call shares. The `with` blocks nest."""

    def __init__(self, context: ArcadeContext) -> None:
        self.batch = QuadBatch(context)
        # A point (px, py) lands on the target's pixel (x + px * scale, y + py * scale).
        self.scale, self.x, self.y = 1.0, 0.0, 0.0
        self._clip = SCREEN
        self.alpha = 1.0

    @contextmanager
    def frame(self, target: Framebuffer, size: tuple[int, int], background: Color) -> Iterator[None]:
        """Clears `target`, and draws the logical screen on it as large as fits."""
        fitted = letterbox(*size)
        self.scale, self.x, self.y = fitted.zoom, round(fitted.x), round(fitted.y)
        self.batch.size = size
        self._clip = Rect(0, 0, *size)
        with target.activate():
            target.clear(color=background)
            try:
                with self.clip(SCREEN):
                    yield
            finally:
                self.batch.flush()

    @contextmanager
    def clip(self, rect: Rect) -> Iterator[None]:
        """Hides whatever is drawn outside `rect`."""
        outer = self._clip
        self._scissor(self.to_pixels(rect).within(outer))
        try:
            yield
        finally:
            self._scissor(outer)

    @contextmanager
    def camera(self, camera: Camera) -> Iterator[None]:
        """Draws in the level's own coordinates."""
        with self.clip(camera.frame), self.moved(camera.x, camera.y, camera.zoom):
            yield

    def miniature(self, rect: Rect, area: Rect = SCREEN) -> AbstractContextManager[None]:
        """Draws `area` of a whole screen into `rect`."""
        return self.camera(Camera.fit(area, rect))

    @contextmanager
    def moved(self, dx: float, dy: float, zoom: float = 1.0) -> Iterator[None]:
        """Puts the origin at (dx, dy), and scales about it."""
        before = self.scale, self.x, self.y
        self.x += dx * self.scale
        self.y += dy * self.scale
        self.scale *= zoom
        try:
            yield
        finally:
            self.scale, self.x, self.y = before

    @contextmanager
    def opacity(self, opacity: float) -> Iterator[None]:
        before = self.alpha
        self.alpha *= min(1.0, max(0.0, opacity))
        try:
            yield
        finally:
            self.alpha = before

    def paint(self, color: Color) -> Paint:
        return color[0], color[1], color[2], color[3] * self.alpha

    def to_pixels(self, rect: Rect) -> Rect:
        """With its edges on whole pixels, so that they are sharp and neighbours meet without a seam."""
        x, y, width, height = rect
        left, top = self.x + x * self.scale, self.y + y * self.scale
        right, bottom = floor(left + width * self.scale + HALF), floor(top + height * self.scale + HALF)
        left, top = floor(left + HALF), floor(top + HALF)
        return Rect(left, top, max(right - left, width > 0), max(bottom - top, height > 0))

    def _scissor(self, pixels: Rect) -> None:
        self._clip = pixels
        self.batch.clip((pixels.x, self.batch.size[1] - pixels.bottom, pixels.width, pixels.height))
