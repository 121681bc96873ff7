"""Seamless floor tiles, dark and low in contrast so that sprites stand out."""

from collections.abc import Callable

import numpy as np
from PIL import Image

from assets.noise import clouds, uniform
from assets.painting.canvas import Pictures, ramp, rgb
from assets.painting.shapes import Field, SdfShape, box, circle, line, oval, spots

SIZE = 256


class Floor:
    """A tile measured in pixels, whose edges wrap round."""

    def __init__(self, color: str, patches: str, seed: int) -> None:
        self._seed = seed * 100
        self.pixels = np.tile(rgb(color), (SIZE, SIZE, 1))
        self.x: Field = np.arange(SIZE)[None, :] + 0.5
        self.y: Field = np.arange(SIZE)[:, None] + 0.5
        self.wash(ramp(self.noise(30) + 0.5 * self.noise(8), -1.5, 2), patches)
        self.pixels *= 1 + 0.018 * self.noise(1.2)[..., None]

    def noise(self, grain: float) -> Field:
        self._seed += 1
        return clouds(self._seed, SIZE, grain)

    def wash(self, cover: Field, color: str) -> None:
        self.pixels += (rgb(color) - self.pixels) * cover[..., None]

    def repeat(self, figure: SdfShape, color: str, every: int, opacity: float = 1) -> None:
        distance = figure.distance(self.x % every - every / 2, self.y % every - every / 2)
        self.wash(np.clip(0.5 - distance, 0, 1) * opacity, color)

    def scatter(self, figure: SdfShape, color: str, count: int, turn: float = 360) -> None:
        """Strews copies of a figure that reaches at most 16 pixels from its centre."""
        self._seed += 1
        near = np.arange(-20, 21)
        for x, y, angle, size in uniform(self._seed, count, 4):
            copy = figure.scaled(0.7 + size / 2).turned((angle - 0.5) * turn)
            cover = np.clip(0.5 - copy.distance(near[None, :] * 1.0, near[:, None] * 1.0), 0, 1)
            patch = np.ix_((near + int(y * SIZE)) % SIZE, (near + int(x * SIZE)) % SIZE)
            self.pixels[patch] += (rgb(color) - self.pixels[patch]) * cover[..., None]

    def image(self) -> Image.Image:
        return Image.fromarray(np.rint(self.pixels.clip(0, 1) * 255).astype(np.uint8))


TUFT = line(1.5, (-4, -4), (-2, 2)) | line(1.5, (0, -6), (0, 2)) | line(1.5, (4, -4), (2, 2))
PEBBLE = oval(0, 0, 3.4, 2.3)
CRACK = line(1.2, (-14, -3), (-6, 1), (0, -2), (7, 3), (14, 2)) | line(1, (0, -2), (3, -9))


def grass() -> Floor:
    floor = Floor("#233d2c", "#2a4830", 1)
    floor.scatter(TUFT, "#1e3527", 45, 40)
    floor.scatter(TUFT, "#345738", 55, 40)
    floor.scatter(circle(0, 1.8, 1.2).around(4), "#5f7048", 5)
    return floor


def dirt() -> Floor:
    floor = Floor("#382b26", "#43332a", 2)
    floor.scatter(CRACK, "#2f2421", 9)
    floor.scatter(PEBBLE, "#4f3f35", 30)
    floor.scatter(circle(0, 0, 1.3), "#2d2320", 70)
    return floor


def asphalt() -> Floor:
    floor = Floor("#272a33", "#2d303a", 3)
    floor.scatter(circle(0, 0, 0.9), "#3c404b", 200)
    floor.scatter(CRACK, "#1e2028", 8)
    return floor


def lab() -> Floor:
    floor = Floor("#263642", "#2a3c49", 4)
    floor.repeat(box(0, 0, 59, 59, 3).rim(1), "#354a59", 64)
    floor.repeat(box(0, 0, 64, 64).rim(3), "#1c2933", 64)
    floor.repeat(circle(24, 24, 1.5).around(4), "#3b5161", 64)
    floor.scatter(line(0.8, (-6, 0), (6, 0)), "#314452", 14)
    return floor


def sand() -> Floor:
    floor = Floor("#544631", "#5d4e36", 5)
    ripples = np.sin((floor.y * 10 + floor.x * 2) * 2 * np.pi / SIZE + 1.3 * floor.noise(34))
    floor.wash(ramp(ripples, 0.3, 1) * 0.6, "#4b3e2d")
    floor.scatter(PEBBLE.scaled(0.7), "#6a5a40", 22)
    return floor


def graveyard() -> Floor:
    floor = Floor("#252638", "#28323b", 6)
    floor.scatter(TUFT, "#324047", 36, 50)
    floor.scatter(PEBBLE, "#1f2030", 26)
    floor.scatter(line(2, (-5, 0), (5, 0)) | spots((-6, 1.3, 1.6), (6, 1.3, 1.6)).paired(), "#45465a", 5)
    return floor


def flagstones() -> Floor:
    floor = Floor("#2f303c", "#363744", 7)
    shifted = floor.x + floor.y // 32 % 2 * 32
    slab = box(0, 0, 61, 29, 5).distance(shifted % 64 - 32, floor.y % 32 - 16) + 0.4 * floor.noise(4)
    floor.wash(ramp(slab, -1, 1), "#25262f")
    floor.scatter(CRACK.scaled(0.7), "#292a35", 9)
    return floor


def ice() -> Floor:
    floor = Floor("#2b4158", "#334d66", 8)
    floor.scatter(CRACK, "#3f5c77", 16)
    floor.scatter(circle(0, 0, 1), "#4f6e8a", 40)
    return floor


def snow() -> Floor:
    floor = Floor("#414757", "#464b5b", 21)
    drifts = np.sin((floor.y * 3 + floor.x) * 2 * np.pi / SIZE + 1.6 * floor.noise(40))
    floor.wash(ramp(drifts, 0.4, 1) * 0.5, "#4c5160")
    floor.scatter(PEBBLE.scaled(0.6), "#3a3f50", 12)
    floor.scatter(circle(0, 0, 1), "#5c606c", 60)
    return floor


def crypt() -> Floor:
    floor = Floor("#33313c", "#3a3844", 9)
    worn = uniform(9, 4, 4).repeat(64, axis=0).repeat(64, axis=1)
    floor.pixels *= 0.92 + 0.16 * worn[..., None]
    slab = box(0, 0, 61, 61, 6).distance(floor.x % 64 - 32, floor.y % 64 - 32) + 0.45 * floor.noise(4)
    floor.wash(ramp(slab, -4, -2) * 0.5, "#403e4b")
    floor.wash(ramp(slab, -1.2, 0.8), "#24232c")
    floor.wash(ramp(slab, -9, 0) * ramp(floor.noise(22) + 0.5 * floor.noise(3), 0.8, 1.8) * 0.8, "#34452f")
    floor.scatter(CRACK, "#292831", 8)
    floor.scatter(PEBBLE.scaled(0.6), "#474553", 14)
    return floor


def cobbles() -> Floor:
    floor = Floor("#383a42", "#40414a", 10)
    shifted = floor.x + floor.y // 16 % 2 * 16
    worn = uniform(10, 16, 8)[(floor.y // 16).astype(int), (shifted // 32 % 8).astype(int)]
    floor.pixels *= 0.93 + 0.14 * worn[..., None]
    stone = box(0, 0, 30, 14, 6).distance(shifted % 32 - 16, floor.y % 16 - 8) + 0.4 * floor.noise(4)
    floor.wash(ramp(stone, -2, 1), "#2c2d35")
    return floor


def pavement() -> Floor:
    floor = Floor("#45474f", "#4b4d55", 11)
    floor.scatter(circle(0, 0, 0.9), "#3d3f47", 160)
    floor.scatter(CRACK, "#3a3c44", 5)
    floor.repeat(box(0, 0, 64, 64).rim(2.5), "#35373f", 64)
    return floor


def grating() -> Floor:
    floor = Floor("#2f3a42", "#333f48", 12)
    floor.repeat(box(0, 0, 10, 10, 2), "#273139", 16)
    floor.repeat(box(0, 0, 64, 64).rim(5), "#37444d", 64)
    return floor


def carpet() -> Floor:
    floor = Floor("#4b222b", "#532630", 13)
    floor.repeat(box(0, 0, 34, 34).rim(2).turned(45), "#63392f", 64)
    floor.repeat(circle(0, 6, 3.5).around(4), "#63392f", 64)
    return floor


def linoleum() -> Floor:
    floor = Floor("#3f4448", "#44494c", 14)
    floor.wash(((floor.x + 16) // 32 + (floor.y + 16) // 32) % 2 * 0.7, "#33363d")
    floor.scatter(line(0.8, (-6, 0), (6, 0)), "#4d5255", 20)
    return floor


def ward() -> Floor:
    floor = Floor("#2f4a48", "#34514d", 15)
    floor.repeat(box(0, 0, 32, 32).rim(1.5), "#273e3d", 32)
    floor.scatter(CRACK.scaled(0.6), "#273e3d", 5)
    return floor


def slush() -> Floor:
    floor = Floor("#3e4959", "#455163", 16)
    floor.scatter(oval(0, 0, 13, 2), "#3a4454", 22, 30)
    floor.scatter(circle(0, 0, 1), "#66748a", 70)
    return floor


def pictures() -> Pictures:
    floors: tuple[Callable[[], Floor], ...] = (
        *(grass, dirt, asphalt, lab, sand, graveyard, flagstones, ice),
        *(crypt, cobbles, pavement, grating, carpet, linoleum, ward, snow, slush),
    )
    for floor in floors:
        yield f"floor_{floor.__name__}", floor().image()
