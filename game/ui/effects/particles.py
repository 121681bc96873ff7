"""Particles in one array of fixed size, so that their cost has a ceiling."""

import numpy as np

from game.ui.canvas import Canvas
from game.ui.effects.bursts import BURSTS, Spray
from game.ui.textures import Textures
from game.ui.theme import Color

MAX_PARTICLES = 1200
IMAGES = tuple(sorted({spray.image for burst in BURSTS.values() for spray in burst}))
_NUMBERS = (
    "x",
    "y",
    "vx",
    "vy",
    "angle",
    "spin",
    "age",
    "life",
    "first_size",
    "last_size",
    "drag",
    "gravity",
)
PARTICLE = np.dtype(
    [*((name, "f4") for name in _NUMBERS), ("color", "f4", 4), ("image", "u1"), ("light", "?")]
)


class Particles:
    """When the array is full, new particles take the places of the oldest."""

    def __init__(self, random: np.random.Generator) -> None:
        self._random = random
        self._all = np.zeros(MAX_PARTICLES, PARTICLE)
        self._next = 0

    def __len__(self) -> int:
        return int(np.count_nonzero(self._all["age"] < self._all["life"]))

    def clear(self) -> None:
        self._all["life"] = 0

    def emit(self, spray: Spray, x: float, y: float, color: Color, angle: float, scale: float) -> None:
        new = np.zeros(spray.count, PARTICLE)
        swerve, pace, span, spin = self._random.random((4, spray.count))
        # Each particle gets its own slice of the fan, so that a small burst is evenly spread.
        swerve = (np.arange(spray.count) + swerve) / spray.count
        new["x"], new["y"], new["angle"] = x, y, angle + (swerve - 0.5) * spray.fan
        heading, speed = np.radians(new["angle"]), spray.speed * scale * (0.3 + 0.7 * pace)
        new["vx"], new["vy"] = speed * np.cos(heading), -speed * np.sin(heading)
        new["spin"], new["life"] = spray.spin * (2 * spin - 1), spray.life * (0.7 + 0.3 * span)
        new["first_size"], new["last_size"] = spray.size[0] * scale, spray.size[1] * scale
        new["drag"], new["gravity"] = spray.drag, spray.gravity * scale
        red, green, blue, alpha = spray.color or color
        new["color"] = red, green, blue, alpha * spray.opacity
        new["image"], new["light"] = IMAGES.index(spray.image), spray.light
        self._all[(self._next + np.arange(spray.count)) % MAX_PARTICLES] = new
        self._next = (self._next + spray.count) % MAX_PARTICLES

    def update(self, seconds: float) -> None:
        each = self._all
        # Dead particles do not move, so their values stay small however long the game runs.
        step = np.float32(seconds) * (each["age"] < each["life"])
        kept = np.exp(-each["drag"] * step)
        each["vx"] *= kept
        each["vy"] = each["vy"] * kept + each["gravity"] * step
        each["x"] += each["vx"] * step
        each["y"] += each["vy"] * step
        each["angle"] += each["spin"] * step
        each["age"] += step

    def draw(self, canvas: Canvas, textures: Textures) -> None:
        alive = self._all["age"] < self._all["life"]
        for light in (False, True):
            shown = self._all[alive & (self._all["light"] == light)]
            if not len(shown):
                continue
            spent = shown["age"] / shown["life"]
            # What grows does so early, and what shrinks does so late.
            change = shown["last_size"] - shown["first_size"]
            size = shown["first_size"] + change * np.where(change > 0, spent * (2 - spent), spent**2)
            shown["color"][:, 3] *= np.minimum(1, 1.6 * (1 - spent))
            canvas.images(
                [textures.get(name) for name in IMAGES], shown["x"], shown["y"], size, size,
                angle=shown["angle"], colors=shown["color"], which=shown["image"], light=light,
            )  # fmt: skip
