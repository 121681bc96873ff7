"""A supersampled canvas that gives every picture the same outline and light."""

from collections.abc import Callable, Iterator

import numpy as np
from PIL import Image, ImageColor

from assets.painting.palette import INK
from assets.painting.shapes import Field, SdfShape, polar

SUPERSAMPLING = 2
OUTLINE = 2.4

Pictures = Iterator[tuple[str, Image.Image]]


def rgb(color: str) -> Field:
    return np.array(ImageColor.getrgb(color), np.float32) / 255


def ramp(values: Field, start: float, end: float) -> Field:
    """Rises smoothly from 0 where `values` is `start` to 1 where it is `end`."""
    share = np.clip((values - start) / (end - start), 0, 1)
    return np.asarray(share * share * (3 - 2 * share))


class ArtCanvas:
    """A square 100 units wide, from -50 to 50, whatever its size in pixels. Later strokes lie on top."""

    def __init__(self, size: int, lean: float = 0) -> None:
        """`lean` rotates everything painted, in degrees."""
        side = size * SUPERSAMPLING
        self._unit = 100 / side
        places = (np.arange(side, dtype=np.float32) + 0.5 - side / 2) * self._unit
        self.x: Field = places[None, :]
        self.y: Field = places[:, None]
        if lean:
            cos, sin = polar(1, lean)
            self.x, self.y = self.x * cos + self.y * sin, self.y * cos - self.x * sin
        self._premultiplied = np.zeros((3, side, side), np.float32)
        self._alpha = np.zeros((side, side), np.float32)

    def part(self, figure: SdfShape, color: str, outline: float = OUTLINE, depth: float = 4) -> None:
        """Paints a solid shape: outlined, lit from the top left, and shaded `depth` units from its edge."""
        distance = figure.distance(self.x, self.y)
        if outline:
            self.wash(self._cover(distance - outline), INK)
        shadow = ramp(figure.distance(self.x + depth * 0.6, self.y + depth * 0.8), -depth * 0.6, depth * 0.2)
        light = ramp(figure.distance(self.x - depth * 0.4, self.y - depth * 0.5), -depth * 0.4, depth * 0.2)
        base = rgb(color)[:, None, None]
        # Shading keeps greys grey, so that a tintable picture takes any colour cleanly.
        shaded = base + (base**1.5 * 0.66 - base) * shadow + (1 - base) * 0.4 * light * (1 - shadow)
        self._lay(self._cover(distance), shaded)

    def flat(self, figure: SdfShape, color: str, opacity: float = 1, outline: float = 0) -> None:
        """A marking, with no shading."""
        distance = figure.distance(self.x, self.y)
        if outline:
            self.wash(self._cover(distance - outline) * opacity, INK)
        self.wash(self._cover(distance) * opacity, color)

    def glow(self, figure: SdfShape, color: str, reach: float, opacity: float = 1) -> None:
        """Light that fades out `reach` units from the figure, and before the picture's edge can cut it."""
        inside = ramp(np.maximum(np.abs(self.x), np.abs(self.y)), 50, 42)
        self.wash(np.clip(1 - figure.distance(self.x, self.y) / reach, 0, 1) ** 2 * inside * opacity, color)

    def wash(self, cover: Field, color: str) -> None:
        """Blends in a colour. `cover` is its opacity at each point."""
        self._lay(cover, rgb(color)[:, None, None])

    def image(self, clear: str = INK) -> Image.Image:
        """The finished image. Transparent pixels get the colour `clear`, which shows at scaled edges."""
        alpha = _reduced(self._alpha)
        color = np.stack([_reduced(channel) for channel in self._premultiplied], axis=-1)
        color = (color + rgb(clear) * 1e-3) / (alpha[..., None] + 1e-3)
        return Image.fromarray(np.rint(np.dstack([color, alpha]).clip(0, 1) * 255).astype(np.uint8))

    def _cover(self, distance: Field) -> Field:
        return np.clip(0.5 - distance / self._unit, 0, 1)

    def _lay(self, cover: Field, color: Field) -> None:
        self._premultiplied += (color - self._premultiplied) * cover
        self._alpha += (1 - self._alpha) * cover


def _reduced(channel: Field) -> Field:
    return np.asarray(Image.fromarray(channel).reduce(SUPERSAMPLING))


def stills(size: int, *painters: Callable[[ArtCanvas], None], prefix: str = "", clear: str = INK) -> Pictures:
    """One square picture from each painter, named after it."""
    for paint in painters:
        canvas = ArtCanvas(size)
        paint(canvas)
        yield prefix + paint.__name__, canvas.image(clear)
