"""Tiles for a level's `floor` that do something: liquids, mud and spikes, and the banks that edge them."""

from collections.abc import Callable

import numpy as np
from PIL import Image

from assets.noise import clouds, uniform
from assets.painting import palette as p
from assets.painting.canvas import ArtCanvas, Pictures, ramp, rgb, stills
from assets.painting.shapes import Field, box, circle, oval, polygon, union

SIZE, FRAMES = 192, 8
_X, _Y = np.arange(SIZE)[None, :] + 0.5, np.arange(SIZE)[:, None] + 0.5


def _swell(seed: int, grain: float, phase: float) -> Field:
    """Noise that changes smoothly, and is back where it began when `phase` has gone from 0 to 1."""
    turn = 2 * np.pi * phase
    return np.asarray(clouds(seed, SIZE, grain) * np.cos(turn) + clouds(seed + 1, SIZE, grain) * np.sin(turn))


def _distances(x: Field, y: Field, to_x: float, to_y: float) -> Field:
    """Measured the short way, which may be round the picture's edge."""
    across, down = ((offset + SIZE / 2) % SIZE - SIZE / 2 for offset in (x - to_x, y - to_y))
    return np.asarray(np.hypot(across, down))


def _cracks(seed: int, across: int, phase: float, sway: float) -> Field:
    """How far each pixel is from the border between irregular plates, `across` of them to a side."""
    x = _X + 2.2 * clouds(seed, SIZE, 11) + sway * _swell(seed + 1, 22, phase)
    y = _Y + 2.2 * clouds(seed + 3, SIZE, 11) + sway * _swell(seed + 4, 22, phase)
    places = (np.indices((across, across)).reshape(2, -1).T + uniform(seed, across**2, 2)) * SIZE / across
    nearest = np.sort([_distances(x, y, *place) for place in places], axis=0)
    return np.asarray(nearest[1] - nearest[0])


def _shaded(values: Field, *colors: str) -> Field:
    """Maps 0 to 1 onto a gradient."""
    stops, table = np.linspace(0, 1, len(colors)), np.array([rgb(color) for color in colors])
    return np.dstack([np.interp(values, stops, channel) for channel in table.T])


def _wash(pixels: Field, cover: Field, color: str) -> None:
    pixels += (rgb(color) - pixels) * cover[..., None]


def _bubbles(pixels: Field, seed: int, count: int, phase: float, skin: str, shine: str) -> None:
    for x, y, start, size in uniform(seed, count, 4) * (SIZE, SIZE, 1, 1):
        age = (phase + start) % 1
        radius, strength = (3 + 4 * size) * (0.35 + 0.65 * age), min(1.0, 4 * (1 - age))
        _wash(pixels, ramp(np.abs(_distances(_X, _Y, x, y) - radius), 1.5, 0.3) * strength * 0.8, skin)
        glint = _distances(_X, _Y, x - radius / 3, y - radius / 3)
        _wash(pixels, ramp(glint, radius / 3 + 0.5, 0) * strength, shine)


def lava(phase: float) -> Field:
    gap = _cracks(10, 6, phase, 0.7) - 2.2 * clouds(20, SIZE, 26)
    heat = ramp(gap, 17, -5) * 0.86 + 0.05 * _swell(21, 18, phase) + 0.035 * clouds(23, SIZE, 2.5) + 0.07
    return _shaded(heat, "#3d1416", "#6e1c16", "#b32c14", "#e8561a", "#fb922a", "#ffd267")


def acid(phase: float) -> Field:
    depth = clouds(30, SIZE, 24) + 0.3 * _swell(31, 18, phase)
    pixels = _shaded(0.5 + 0.15 * depth + 0.09 * np.sin(depth * 5), "#2b6a1c", "#4f9a1f", "#8ccb2e")
    _bubbles(pixels, 33, 22, phase, "#c4ee5c", "#f2ffc0")
    return pixels


def water(phase: float) -> Field:
    pixels = _shaded(0.5 + 0.17 * clouds(40, SIZE, 30), "#1a4468", "#215a82", "#2a6f96")
    light = ramp(_cracks(41, 6, phase, 1.4), 4, 0) * ramp(clouds(47, SIZE, 20) + _swell(48, 20, phase), -2, 2)
    _wash(pixels, light * 0.55, "#7cc3dc")
    return pixels


def mud() -> Field:
    height = clouds(50, SIZE, 15) + 0.2 * clouds(51, SIZE, 5)
    slope = np.roll(height, (-1, -1), (0, 1)) - np.roll(height, (1, 1), (0, 1))
    pixels = _shaded(0.55 + 0.1 * height + 0.3 * slope, "#33220f", "#523a1e", "#74562f")
    puddle = ramp(height, -0.6, -0.85)
    _wash(pixels, puddle * 0.8, "#33261a")
    _wash(pixels, puddle * ramp(slope, 0.2, 0.6) * ramp(height, -1.3, -0.8) * 0.7, "#9a8666")
    return pixels


def spikes(c: ArtCanvas) -> None:
    c.flat(box(0, 0, 104, 104), "#1c1a22")
    c.part(box(0, 0, 95, 95, 5), "#46343a", 0, 3)
    for x, y in ((-27, -22), (27, -22), (0, 4), (-27, 30), (27, 30)):
        c.flat(oval(x, y + 3, 15, 8), "#17141b")
        c.part(polygon((x - 10, y + 4), (x, y - 22), (x + 10, y + 4), (x, y + 8)), "#c3c9d8", 1.8, 7)
        c.flat(polygon((x - 4, y - 11), (x, y - 22), (x + 4, y - 11)), p.RED)


def planks(c: ArtCanvas) -> None:
    c.flat(box(0, 0, 104, 104), "#2a1d16")
    for index, color in enumerate(("#6d4c30", "#61432b", "#745234", "#66472d")):
        x = index * 25 - 37.5
        c.part(box(x, 0, 22.5, 130), color, 0, 2)
        c.flat(box(x + index % 3 * 4 - 4, index * 17 - 25, 1.4, 34, 0.7), "#4c3321", 0.7)
        c.flat(union(circle(x, y, 1.8) for y in (-38, 38)), "#35271e")


def _bank(seed: int) -> Image.Image:
    """A row of grey stones to tint. The pool lies below it."""
    c = ArtCanvas(64)
    c.glow(box(0, 3, 66, 6, 3), "#000000", 20, 0.75)
    for index, (shift, lift, size, turn) in zip((0, 4, 2, 1, 3), uniform(seed, 5, 4), strict=True):
        stone = box(0, 0, 17 + 7 * size, 13 + 6 * size, 6).turned(turn * 70 - 35)
        grey = round(190 + 50 * shift)
        c.part(stone.moved(index * 16.5 - 35 + 4 * shift, lift * 7 - 4), f"rgb({grey},{grey},{grey})", 1.6, 4)
    return c.image()


def _image(pixels: Field) -> Image.Image:
    return Image.fromarray(np.rint(pixels.clip(0, 1) * 255).astype(np.uint8))


def pictures() -> Pictures:
    liquids: tuple[Callable[[float], Field], ...] = (lava, acid, water)
    for liquid in liquids:
        for frame in range(FRAMES):
            yield liquid.__name__ + f"_{frame}" * bool(frame), _image(liquid(frame / FRAMES))
    yield "mud", _image(mud())
    yield from stills(64, spikes, planks)
    for seed, name in enumerate(("bank", "bank_b", "bank_c")):
        yield name, _bank(seed)
