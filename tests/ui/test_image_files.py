"""A designer's PNG keeps its colours and transparency, whatever its colour type and depth."""

import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from game.ui.png_colors import rgba_of

GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6


def png(kind, depth, pixels, **chunks):
    """One row. Pillow cannot write most of these."""
    bits = "".join(f"{sample:0{depth}b}" for pixel in pixels for sample in pixel)
    bits += "0" * (-len(bits) % 8)
    header = struct.pack(">IIBBBBB", len(pixels), 1, depth, kind, 0, 0, 0)
    row = zlib.compress(b"\0" + int(bits, 2).to_bytes(len(bits) // 8))
    data = b"\x89PNG\r\n\x1a\n"
    for name, body in {"IHDR": header, **chunks, "IDAT": row, "IEND": b""}.items():
        named = name.encode() + body
        data += struct.pack(">I", len(body)) + named + struct.pack(">I", zlib.crc32(named))
    return data


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "a.png").write_bytes(data)
        with Image.open(tmp_path / "a.png") as file:
            return np.asarray(rgba_of(file))[0].astype(int)

    return read


@pytest.mark.parametrize(
    ("kind", "depth"), [(GREY, 1), (GREY, 2), (GREY, 4), (GREY, 8), (GREY, 16), (RGB, 8), (RGB, 16)]
)
def test_exactly_the_transparent_colour_is_clear(read, kind, depth):
    top, channels = 2**depth - 1, 3 if kind == RGB else 1
    greys = sorted({0, 1, top // 3, top - 1, top})
    for key in [*greys, None]:
        chunks = {} if key is None else {"tRNS": struct.pack(">H", key) * channels}
        pixels = read(png(kind, depth, [[grey] * channels for grey in greys], **chunks))
        assert pixels[:, 3].tolist() == [0 if grey == key else 255 for grey in greys]
        assert pixels[:, 0] == pytest.approx([255 * grey / top for grey in greys], abs=1)


@pytest.mark.parametrize("depth", [1, 2, 4, 8])
@pytest.mark.parametrize("alphas", [[0], [255, 0], [128], [0, 0]])
def test_a_palette_keeps_its_alphas(read, depth, alphas):
    pixels = read(png(PALETTE, depth, [[0], [1]], PLTE=bytes([1, 2, 3, 4, 5, 6]), tRNS=bytes(alphas)))
    assert pixels.tolist() == [[1, 2, 3, alphas[0]], [4, 5, 6, [*alphas, 255][1]]]


@pytest.mark.parametrize("depth", [8, 16])
@pytest.mark.parametrize(("kind", "channels"), [(GREY_ALPHA, 1), (RGBA, 3)])
def test_an_alpha_channel_is_kept(read, kind, channels, depth):
    fifth = (2**depth - 1) // 5
    assert read(png(kind, depth, [[fifth] * channels + [2 * fifth]])).tolist() == [[51, 51, 51, 102]]


@pytest.mark.parametrize("side", [8, 100, 256])
@pytest.mark.parametrize("drawn", [30, 400])
def test_the_colour_under_clear_pixels_never_shows(window, tmp_path, side, drawn):
    from game.ui.layout import SCREEN, Rect

    image = Image.new("RGBA", (side, side), (255, 0, 255, 0))
    image.paste((0, 255, 0, 255), (side // 4, side // 4, side // 2, side // 2))
    image.save(tmp_path / "a.png")
    canvas, texture = window.app.canvas, window.app.textures.get("a.png", tmp_path)

    def on(background):
        def draw():
            canvas.rect(SCREEN, background)
            canvas.image(texture, Rect(100.3, 100.3, drawn, drawn))

        return np.asarray(window.window.picture(draw, (1280, 720)))

    assert on((0, 0, 0, 255)).max(axis=(0, 1)).tolist() == [0, 255, 0]
    assert on((0, 255, 0, 255))[..., 1].min() >= 253
