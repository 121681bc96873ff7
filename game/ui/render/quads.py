"""Gathers everything that a frame shows as quads, and draws them in order in a few calls.

A quad is sixteen floats, in the target's pixels from its top left:
  box     centre x, centre y, half width, half height
  style   radians counter-clockwise, kind, how far it fades out downward, 1 if it is light
  detail  SHAPE: corner radius, border, blur, 1 for only the bottom right quarter of a box twice the size.
          MASK: its corner in the atlas. IMAGE: its texture's id, 1 for sharp pixels, 1 for a tile.
          SHEET: nothing.
  color   red, green, blue, alpha, 0 to 255
A TRIANGLE has its three corners in `box` and at the start of `detail`.
"""

import struct
from pathlib import Path
from typing import NamedTuple

import numpy as np
from arcade import ArcadeContext, Texture
from arcade.gl import BufferDescription, Program, Texture2D
from numpy.typing import NDArray
from PIL import Image

from game.ui.render.images import Images
from game.ui.textures import texture_of

MIXED, SHAPE, MASK, IMAGE, TRIANGLE, SHEET = -1, 0, 1, 2, 3, 4
# The triangle shader paints every pixel alike, which also suits a box with sharp edges.
FLAT = TRIANGLE
# The sheet shader copies a texture as it is: untinted and opaque.
COPY = SHEET
# The image shader, with the extra work of keeping enlarged pixels square.
SHARP = 5
QUAD = struct.Struct("16f")
MASK_ATLAS_SIZE = 2048
_SAMPLERS = ("masks", "images", "image_corners")

Quads = NDArray[np.float32]
Paint = tuple[float, float, float, float]
# Left, bottom, width and height, in pixels.
Scissor = tuple[float, float, float, float]


class Brush(NamedTuple):
    """How a run of quads is drawn.

    Args:
        only: The kind of every quad in the run, if they share one. Each kind has a cheaper shader.
        opaque: Whether they hide all that is behind them, and so need no blending.
        sheet: The image that they show, if it is not in the atlas.
    """

    only: int = MIXED
    opaque: bool = False
    sheet: Texture2D | None = None


ANY, SHAPES, IMAGES, WASH, SOLID = Brush(), Brush(SHAPE), Brush(IMAGE), Brush(FLAT), Brush(FLAT, opaque=True)
SHARP_IMAGES = Brush(SHARP)
BRUSHES = (ANY, SHAPES, IMAGES, SHARP_IMAGES, WASH, SOLID, Brush(COPY, opaque=True))


class QuadBatch:
    """Collects the quads of a `Canvas`, and sends them to the GPU.

    Nothing is drawn until `flush`, at the end of the frame. A new glyph or image is thus written to a
    texture that no drawing is using, and the driver does not have to stop and finish that first.
    """

    def __init__(self, context: ArcadeContext) -> None:
        self.context = context
        self.size = (1, 1)
        self.masks = context.texture((MASK_ATLAS_SIZE, MASK_ATLAS_SIZE), components=1)
        self.images = Images(context)
        self._blank = texture_of(Image.new("RGBA", (4, 4)))
        self._pending = bytearray()
        # Where each run starts among the pending quads, and how it is drawn.
        self._runs: list[tuple[int, Brush, Scissor]] = []
        self._brush: Brush | None = None
        self._scissor: Scissor = (0, 0, 1, 1)
        # A freed texture loses its place in the atlas, so references are held until the quads are drawn.
        self._held: list[Texture] = []
        self._programs: dict[int, Program] = {}
        self._vertices = context.buffer(reserve=4 * QUAD.size, usage="stream")
        self._corners = context.buffer(data=_corners_of(4096))
        self._geometry = context.geometry(
            [BufferDescription(self._vertices, "4f 4f 4f 4f", ["box", "style", "detail", "color"])],
            index_buffer=self._corners,
        )

    def add(self, quads: bytes, brush: Brush = ANY) -> None:
        if brush is not self._brush and brush != self._brush:
            self._brush = brush
            self._runs.append((len(self._pending) // QUAD.size, brush, self._scissor))
        self._pending += quads

    def clip(self, scissor: Scissor) -> None:
        if scissor != self._scissor:
            self._scissor, self._brush = scissor, None

    def texture_id(self, texture: Texture, width: float, height: float) -> int:
        """Its place in the atlas, to be drawn at this size."""
        self._held.append(texture)
        return self.images.atlas_id(self.images.fitted(texture, width, height))

    def flush(self) -> None:
        quads, runs = np.frombuffer(self._pending, np.float32).reshape(-1, 16), self._runs
        self._pending, self._runs, self._brush = bytearray(), [], None
        if len(quads):
            self._upload(quads)
            self._draw(runs, len(quads))
        self._held.clear()

    def warm_up(self, brush: Brush) -> None:
        """Queues an empty quad, so that the driver compiles the brush's shader before its first real use."""
        sheet = self.images.sheet(self._blank).pixels if brush.only == COPY else None
        self.add(bytes(QUAD.size), brush._replace(sheet=sheet))

    def _upload(self, quads: Quads) -> None:
        self._vertices.orphan(size=4 * quads.nbytes)
        self._vertices.write(np.repeat(quads, 4, axis=0).data)
        if self._corners.size < len(quads) * 6 * 4:
            corners = _corners_of(2 * len(quads))
            self._corners.orphan(size=len(corners))
            self._corners.write(corners)

    def _draw(self, runs: list[tuple[int, Brush, Scissor]], count: int) -> None:
        context, target = self.context, self.context.active_framebuffer
        context.blend_func = context.ONE, context.ONE_MINUS_SRC_ALPHA
        self.masks.use(0)
        context.default_atlas.use_uv_texture(2)
        for only in {brush.only for _, brush, _ in runs}:
            if only not in self._programs:
                self._programs[only] = self._compile(only)
            self._programs[only]["target_size"] = self.size
        # The window's own framebuffer takes points, which it scales to pixels and rounds down.
        ratio = context.window.get_pixel_ratio() if target.is_default else None
        ends = [start for start, _, _ in runs[1:]] + [count]
        clipped_to = None
        for (start, brush, scissor), end in zip(runs, ends, strict=True):
            if scissor != clipped_to:
                clipped_to = scissor
                target.scissor = tuple((edge + 0.01) / ratio if ratio else int(edge) for edge in scissor)
            (context.disable if brush.opaque else context.enable)(context.BLEND)
            if brush.only in (IMAGE, SHARP, COPY):
                (brush.sheet or context.default_atlas.texture).use(1)
            self._geometry.render(
                self._programs[brush.only],
                mode=context.TRIANGLES,
                first=start * 6,
                vertices=(end - start) * 6,
            )
        context.enable(context.BLEND)
        target.scissor = None

    def _compile(self, only: int) -> Program:
        source = Path(__file__).with_name("quad")
        program = self.context.program(
            vertex_shader=source.with_suffix(".vert").read_text(encoding="utf-8"),
            fragment_shader=source.with_suffix(".frag").read_text(encoding="utf-8"),
            defines={"ONLY": str(only)},
        )
        for unit, name in enumerate(_SAMPLERS):
            program.set_uniform_safe(name, unit)
        return program


def _corners_of(quads: int) -> bytes:
    """Two triangles for each, as indexes of its four vertices."""
    return bytes((np.arange(quads)[:, None] * 4 + np.array([0, 1, 2, 2, 1, 3])).astype(np.uint32).data)
