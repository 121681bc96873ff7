"""Textures on the GPU: small ones share an atlas, and each large one is a separate texture, a sheet.

Colours there are multiplied by alpha. Otherwise the colour under clear pixels would blend into a halo.
"""

from hashlib import sha256
from typing import NamedTuple
from weakref import WeakKeyDictionary, WeakValueDictionary

from arcade import ArcadeContext, Texture
from arcade.gl import Texture2D
from PIL import Image
from pyglet import gl

from game.ui.textures import texture_of

ATLAS_SIZE = 2048
SHRINK_LIMIT = 1.9

# Equal images share one place in the atlas.
_STORED: WeakValueDictionary[object, Texture] = WeakValueDictionary()


class Sheet(NamedTuple):
    pixels: Texture2D
    opaque: bool


class Images:
    """Growing the atlas stalls a frame, so what is large enough to fill it is kept out of it."""

    def __init__(self, context: ArcadeContext) -> None:
        self._context = context
        context.atlas_size = ATLAS_SIZE, ATLAS_SIZE
        self._halves: WeakKeyDictionary[Texture, Texture] = WeakKeyDictionary()
        self._ids: WeakKeyDictionary[Texture, int] = WeakKeyDictionary()
        # The atlas frees a texture that nothing refers to.
        self._in_atlas: WeakKeyDictionary[Texture, Texture] = WeakKeyDictionary()
        self._sheets: WeakKeyDictionary[Texture, Sheet] = WeakKeyDictionary()

    def fitted(self, texture: Texture, width: float, height: float) -> Texture:
        """The texture, or a halved copy: drawn at under half its size it would alias."""
        widest, tallest = SHRINK_LIMIT * max(width, 4), SHRINK_LIMIT * max(height, 4)
        while texture.width > widest and texture.height > tallest:
            texture = self._halves.get(texture) or self._halve(texture)
        return texture

    def atlas_id(self, texture: Texture) -> int:
        found = self._ids.get(texture)
        return self._add_to_atlas(texture) if found is None else found

    def sheet(self, texture: Texture) -> Sheet:
        return self._sheets.get(texture) or self._make_sheet(texture)

    def _halve(self, texture: Texture) -> Texture:
        half = self._halves[texture] = texture_of(texture.image.reduce(2))
        return half

    def _add_to_atlas(self, texture: Texture) -> int:
        image = _premultiplied(texture.image)
        pixels = image.size, sha256(image.tobytes()).digest()
        stored = self._in_atlas[texture] = _STORED.setdefault(pixels, texture_of(image))
        self._ids[texture], _ = self._context.default_atlas.add(stored)
        return self._ids[texture]

    def _make_sheet(self, texture: Texture) -> Sheet:
        context, image = self._context, texture.image
        edge = context.CLAMP_TO_EDGE
        pixels = context.texture((1, 1), wrap_x=edge, wrap_y=edge)
        # Filled by a raw GL call to get the window's own byte order, which software
        # rendering copies three times as fast.
        desktop = context.gl_api == "opengl"  # type: ignore[attr-defined]
        order, packing = (gl.GL_BGRA, "BGRA") if desktop else (gl.GL_RGBA, "RGBA")
        opaque = image.getchannel("A").getextrema()[0] == 255
        data = (image if opaque else _premultiplied(image)).tobytes("raw", packing)
        pixels.use(context.default_texture_unit)
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA, *image.size, 0, order, gl.GL_UNSIGNED_BYTE, data)
        sheet = self._sheets[texture] = Sheet(pixels, opaque)
        return sheet


def _premultiplied(image: Image.Image) -> Image.Image:
    """Still labelled RGBA, which is all that arcade takes."""
    return Image.frombytes("RGBA", image.size, image.convert("RGBa").tobytes())
