"""Turns columns of sprites' names and colours into textures and tints, without a loop over entities."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from arcade import Texture

import assets
from components.core.appearance import Sprite
from game.ui.context import Context
from game.ui.theme import WHITE, rgba
from systems.core.storage.crowd import Crowd
from systems.core.storage.table import Floats, Ints


class SpriteRows(NamedTuple):
    """Sprite data with a row for each entity. `frames` is 0 for one with no image."""

    first: Ints
    frames: Ints
    silhouette: Ints
    # Height over width.
    aspect: Floats
    built_in: Floats
    tint: Floats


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

    def __init__(self, context: Context) -> None:
        self._context = context
        self.textures: list[Texture] = [context.textures.placeholder]
        self._images = _Table(self._image)
        self._tints = _Table(lambda name: rgba(name) if name else WHITE)

    def look_up(self, crowd: Crowd) -> SpriteRows:
        images = self._images.rows(crowd, crowd[Sprite].image).T
        first, frames, silhouette = images[:3].astype(np.int64)
        return SpriteRows(
            first, frames, silhouette, images[3], images[4], self._tints.rows(crowd, crowd[Sprite].color)
        )

    def _image(self, name: str) -> Sequence[float]:
        if not name:
            return 0, 0, 0, 1, 0
        textures, folder, first = self._context.textures, self._context.folder, len(self.textures)
        frames = textures.frames(name, folder)
        self.textures += [*frames, textures.silhouette(name, folder)]
        return (
            first,
            len(frames),
            first + len(frames),
            frames[0].height / frames[0].width,
            assets.is_built_in(name),
        )
