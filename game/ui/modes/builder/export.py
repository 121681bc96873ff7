"""A picture as a PNG: cropped to its pieces, on a clear background."""

import math
from collections.abc import Callable
from functools import lru_cache
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw

from components import Position, Shape
from components.core.body import Point
from game.modes.builder.pictures import pictures_folder, resting_copies, write_numbered
from game.ui.modes.builder.piece_shapes import PAINT, boxes_of
from game.ui.theme import Color
from systems import World
from systems.geometry.shapes import bounds

# Pixels of the image for each of the table's; and how much larger a piece is drawn, for smooth edges.
SCALE, _OVERSAMPLING = 2, 3
MARGIN = 16


def export_png(world: World, color_named: Callable[[str], Color]) -> Path:
    """Writes a new file among the pictures. Raises `ValueError` if there is no picture, or `OSError`."""
    copies = resting_copies(world)
    if not copies:
        raise ValueError("Make a picture first.")
    lefts, tops, rights, bottoms = zip(
        *(bounds(position, shape) for _, position, shape in copies), strict=True
    )
    left, top = min(lefts) - MARGIN, min(tops) - MARGIN
    size = round((max(rights) + MARGIN - left) * SCALE), round((max(bottoms) + MARGIN - top) * SCALE)
    image, stamp_of = Image.new("RGBA", size), lru_cache(maxsize=64)(_stamp)
    for copy, position, shape in copies:
        stamp = stamp_of(shape.minos, shape.width, shape.angle, color_named(copy.name))
        x, y = (position.x - left) * SCALE - stamp.width / 2, (position.y - top) * SCALE - stamp.height / 2
        image.alpha_composite(stamp, (round(x), round(y)))
    png = BytesIO()
    image.save(png, "PNG")
    return write_numbered(pictures_folder(), "image", ".png", lambda _: png.getvalue())


def _stamp(minos: tuple[Point, ...], mino_size: float, angle: float, color: Color) -> Image.Image:
    """One piece, with its position in the middle."""
    shape, scale = Shape.polyomino(minos, mino_size), SCALE * _OVERSAMPLING
    half = math.ceil(math.hypot(*bounds(Position(), shape)[2:])) + 1
    image = Image.new("RGBA", (2 * half * scale, 2 * half * scale))
    draw = ImageDraw.Draw(image)
    for box in boxes_of(Position(half, half), shape, color):
        x, y, width, height, radius = (box[:5] * scale).tolist()
        corners = x - width / 2, y - height / 2, x + width / 2, y + height / 2
        draw.rounded_rectangle(corners, radius, tuple(box[PAINT].astype(int).tolist()))
    return image.rotate(angle).reduce(_OVERSAMPLING)
