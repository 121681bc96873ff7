"""Marks that stay on the floor for a while."""

from collections import deque

import numpy as np

from game.ui.canvas import Canvas
from game.ui.textures import Textures
from game.ui.theme import Color

MAX_MARKS = 160
LIFE_SECONDS = 40
FADE_SECONDS = 10
# When the buffer is full, this many of the oldest marks fade, so that none vanishes suddenly.
FADING_MARKS = 30
OPACITY = 0.6
SPLATS = ("splat", "splat_b", "splat_c")


class Marks:
    def __init__(self, random: np.random.Generator) -> None:
        self._random = random
        self._now = 0.0
        # An image, and its x, y, size, angle, time of birth and colour.
        self._marks: deque[tuple[str, tuple[float, ...]]] = deque(maxlen=MAX_MARKS)

    def __len__(self) -> int:
        return len(self._marks)

    def clear(self) -> None:
        self._marks.clear()

    def add(self, image: str, x: float, y: float, size: float, color: Color) -> None:
        if image == "splat":
            image = SPLATS[self._random.integers(len(SPLATS))]
        self._marks.append((image, (x, y, size, self._random.random() * 360, self._now, *color)))

    def update(self, seconds: float) -> None:
        self._now += seconds
        while self._marks and self._now - self._marks[0][1][4] >= LIFE_SECONDS:
            self._marks.popleft()

    def draw(self, canvas: Canvas, textures: Textures) -> None:
        if not self._marks:
            return
        rows = np.array([numbers for _, numbers in self._marks])
        (x, y, size, angle, born), colors = rows.T[:5], rows[:, 5:]
        places_left = np.arange(MAX_MARKS - len(rows), MAX_MARKS) + 1
        fresh = np.minimum((born + LIFE_SECONDS - self._now) / FADE_SECONDS, places_left / FADING_MARKS)
        colors[:, 3] *= OPACITY * np.minimum(fresh, 1)
        names, which = np.unique([image for image, _ in self._marks], return_inverse=True)
        images = [textures.get(name) for name in names.tolist()]
        canvas.images(images, x, y, size, size, angle=angle, colors=colors, which=which)
