"""Turns columns of sprites' names and colours into textures and tints, without a loop over entities."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from arcade import Texture

import assets
from components.arena.roles import Kind
from components.core.appearance import Sprite
from components.time import TICKS_PER_SECOND
from game.ui.context import Context
from game.ui.textures import Region
from game.ui.theme import WHITE, rgba
from systems import World
from systems.core.storage.crowd import Crowd
from systems.core.storage.table import Floats, Ints, Mask

USUAL_FPS = 60 / 7
# What each `flip` multiplies the width and the height by.
MIRRORS = {"none": (1, 1), "x": (-1, 1), "y": (1, -1), "both": (-1, -1)}
# Built-in pictures of walls that are drawn as one mass where they meet.
JOINING = ("wall",)
# Built-in pictures of one large object, which a solid box neither repeats nor stretches.
WHOLE = ("ambulance", "boat", "car", "engine", "tent")
_MOST_REMEMBERED = 200_000


class SpriteRows(NamedTuple):
    """Sprite data with a row for each entity. `frames` is 0 for one with no image."""

    first: Ints
    frames: Ints
    silhouette: Ints
    # Height over width.
    aspect: Floats
    built_in: Floats
    joins: Floats
    whole: Floats
    tint: Floats
    # 1, or -1 where it is mirrored.
    across: Floats
    down: Floats

    def frame_at(
        self, tick: int | Floats, fps: Floats, offset: Ints | int = 0, resting: Mask | bool = False
    ) -> Ints:
        """The texture of each one's current frame. One at rest keeps its first, unless it sets `fps`."""
        rate = np.where(fps > 0, fps, USUAL_FPS) / TICKS_PER_SECOND
        count = ((tick + 0.5) * rate).astype(np.int64) + offset
        frames: Ints = self.first + count * ((fps > 0) | np.logical_not(resting)) % np.maximum(self.frames, 1)
        return frames


class _Table:
    """A lookup table from a text's code to a row of numbers, filled as new texts appear."""

    def __init__(self, row_for: Callable[[str], Sequence[float]]) -> None:
        self._row_for = row_for
        self._rows = {0.0: row_for("")}
        self._sort()

    def _sort(self) -> None:
        self._codes = np.array(sorted(self._rows))
        self._array = np.array([self._rows[code] for code in self._codes.tolist()], np.float64)

    def rows(self, crowd: Crowd, codes: Floats) -> Floats:
        places = np.minimum(self._codes.searchsorted(codes), len(self._codes) - 1)
        if (new := self._codes.take(places) != codes).any():
            self._rows |= {code: self._row_for(crowd.text(code)) for code in set(codes[new].tolist())}
            self._sort()
            places = self._codes.searchsorted(codes)
        return self._array.take(places, axis=0)


class SpriteTable:
    """`textures` is the list that the indexes in `SpriteRows` refer to."""

    def __init__(self, world: World, context: Context) -> None:
        self._world, self._context = world, context
        self.textures: list[Texture] = [context.textures.placeholder]
        self._images = _Table(self._image)
        self._tints = _Table(lambda name: rgba(name) if name else WHITE)
        self._flips = _Table(lambda flip: MIRRORS[flip or "none"])
        self._regions: dict[tuple[str, Region | None], Sequence[float]] = {}
        # A region has no column, so it is read once for each entity and prefab.
        self._region_rows: dict[tuple[int, float], Sequence[float]] = {}

    def look_up(self, crowd: Crowd) -> SpriteRows:
        sprite = crowd[Sprite]
        cut = sprite.region > 0
        images = self._images.rows(crowd, sprite.image * ~cut)
        if cut.any():
            images[cut] = self._cut_images(crowd.where(cut))
        first, frames, silhouette = images.T[:3].astype(np.int64)
        aspect, built_in, joins, whole = images.T[3:]
        across, down = self._flips.rows(crowd, sprite.flip).T
        tint = self._tints.rows(crowd, sprite.color)
        return SpriteRows(first, frames, silhouette, aspect, built_in, joins, whole, tint, across, down)

    def _cut_images(self, crowd: Crowd) -> list[Sequence[float]]:
        if len(self._region_rows) > _MOST_REMEMBERED:
            self._region_rows.clear()
        keys = list(zip(crowd.ids.tolist(), crowd[Kind].prefab.tolist(), strict=True))
        for key in keys:
            if key not in self._region_rows:
                sprite = self._world.get(key[0], Sprite)
                if (look := (sprite.image, sprite.region)) not in self._regions:
                    self._regions[look] = self._image(*look)
                self._region_rows[key] = self._regions[look]
        return [self._region_rows[key] for key in keys]

    def _image(self, name: str, region: Region | None = None) -> Sequence[float]:
        if not name:
            return 0, 0, 0, 1, 0, 0, 0
        textures, folder, first = self._context.textures, self._context.folder, len(self.textures)
        frames = textures.regions(name, folder, region) if region else textures.frames(name, folder)
        self.textures += [*frames, textures.silhouette(name, folder, region)]
        return (
            first,
            len(frames),
            first + len(frames),
            frames[0].height / frames[0].width,
            assets.is_built_in(name),
            name in JOINING,
            name in WHOLE,
        )
