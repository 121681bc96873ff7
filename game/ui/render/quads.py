"""Gathers everything that a frame shows as quads, and draws them in order in a few calls.

A quad is sixteen floats, in the target's pixels from its top left:
  box     centre x, centre y, half width, half height
  style   radians counter-clockwise, kind, how far it fades out downward, 1 if it is light
  detail  SHAPE: corner radius, border, blur, 1 for only the bottom right quarter of a box twice the size.
          MASK: its corner in the atlas. IMAGE: its texture's id.
  color   red, green, blue, alpha, 0 to 255
A TRIANGLE has its three corners in `box` and at the start of `detail`.
"""

from __future__ import annotations

import struct
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np
from arcade import Texture
from arcade.gl import BufferDescription
from numpy.typing import NDArray

from game.ui.textures import texture_of

if TYPE_CHECKING:
    from arcade import ArcadeContext
    from arcade.gl import Program

MIXED, SHAPE, MASK, IMAGE, TRIANGLE = -1, 0, 1, 2, 3
# The program for triangles paints every pixel alike, which also suits a box with sharp edges.
FLAT = TRIANGLE
QUAD = struct.Struct("16f")
QUADS_PER_CALL = 4096
MASK_ATLAS_SIZE = IMAGE_ATLAS_SIZE = 2048
SHRINK_LIMIT = 1.9

Quads = NDArray[np.float32]


class QuadBatch:
    """The graphics card's side of a `Canvas`."""

    def __init__(self, context: ArcadeContext) -> None:
        self.context = context
        # Growing the atlas redraws all that is in it, which would stall a frame in the middle of play.
        context.atlas_size = IMAGE_ATLAS_SIZE, IMAGE_ATLAS_SIZE
        self.size = (1, 1)
        self.masks = context.texture((MASK_ATLAS_SIZE, MASK_ATLAS_SIZE), components=1)
        self._pending = bytearray()
        self._only = MIXED
        self._halves: WeakKeyDictionary[Texture, Texture] = WeakKeyDictionary()
        self._programs: dict[int, Program] = {}
        self._vertices = context.buffer(reserve=QUADS_PER_CALL * 4 * QUAD.size, usage="stream")
        corners = np.arange(QUADS_PER_CALL)[:, None] * 4 + np.array([0, 1, 2, 2, 1, 3])
        self._geometry = context.geometry(
            [BufferDescription(self._vertices, "4f 4f 4f 4f", ["box", "style", "detail", "color"])],
            index_buffer=context.buffer(data=corners.astype(np.uint32).tobytes()),
        )

    def add(self, quads: bytes, only: int = MIXED) -> None:
        """Queues quads. `only` asks for the cheap program of one kind, which is worth a call of its own."""
        if only != self._only:
            self.flush()
            self._only = only
        self._pending += quads

    def texture_id(self, texture: Texture, width: float, height: float) -> int:
        """Of the texture, or of a smaller copy: one that is drawn at under half its size would sparkle."""
        while texture.width > SHRINK_LIMIT * max(width, 4) and texture.height > SHRINK_LIMIT * max(height, 4):
            if texture not in self._halves:
                self._halves[texture] = texture_of(texture.image.reduce(2))
            texture = self._halves[texture]
        atlas = self.context.default_atlas
        if not atlas.has_texture(texture):
            self.flush()
            atlas.add(texture)
        return atlas.get_texture_id(texture)

    def flush(self) -> None:
        if not self._pending:
            return
        quads = np.frombuffer(bytes(self._pending), np.float32).reshape(-1, 16)
        self._pending.clear()
        program = self._prepare()
        for start in range(0, len(quads), QUADS_PER_CALL):
            part = quads[start : start + QUADS_PER_CALL]
            self._vertices.orphan(size=4 * part.nbytes)
            self._vertices.write(np.repeat(part, 4, axis=0).tobytes())
            self._geometry.render(program, mode=self.context.TRIANGLES, vertices=len(part) * 6)

    def _prepare(self) -> Program:
        context = self.context
        context.enable(context.BLEND)
        context.blend_func = context.ONE, context.ONE_MINUS_SRC_ALPHA
        self.masks.use(0)
        context.default_atlas.texture.use(1)
        context.default_atlas.use_uv_texture(2)
        if self._only not in self._programs:
            self._programs[self._only] = self._compile(self._only)
        program = self._programs[self._only]
        program["target_size"] = self.size
        return program

    def _compile(self, only: int) -> Program:
        source = Path(__file__).with_name("quad")
        program = self.context.program(
            vertex_shader=source.with_suffix(".vert").read_text(encoding="utf-8"),
            fragment_shader=source.with_suffix(".frag").read_text(encoding="utf-8"),
            defines={"ONLY": str(only)},
        )
        for unit, name in enumerate(("masks", "images", "image_corners")):
            program.set_uniform_safe(name, unit)
        return program
