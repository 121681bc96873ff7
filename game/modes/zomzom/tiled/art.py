"""Paints a map's layers as Tiled shows them, and packs each different cell once into one image."""

import math
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageColor

from game.level.limits import MAX_IMAGE
from game.level.paths import display_name
from game.level.wording import shown
from game.modes.zomzom.tiled.geometry import Box, frame_in_cell, outline_of
from game.modes.zomzom.tiled.grid import Cell, Grid
from game.modes.zomzom.tiled.layers import PlacedLayer, UsedTile
from game.modes.zomzom.tiled.schema import Map, Object

# Each different cell is a prefab of the level, and a texture in the game.
MAX_PICTURES = 10_000
MAX_SHEET = 4_096


class Sheet(NamedTuple):
    png: bytes
    # The `[x, y, width, height]` of each picture, and which of them each cell shows. The first is clear.
    regions: list[list[int]]
    cells: dict[Cell, int]


class _Look(NamedTuple):
    """All that decides the pixels of one thing that is drawn."""

    source: UsedTile | PlacedLayer
    size: tuple[int, int]
    opacity: float
    tints: tuple[str, ...]
    rotation: float = 0


class Painter:
    """Is given what to draw, bottom first. Each `draw_` method says whether there was a picture."""

    def __init__(self, tiled_map: Map, grid: Grid, note: Callable[[str], None]) -> None:
        self._map, self._grid, self._note = tiled_map, grid, note
        # What lies on each cell, and where its corner is from the cell's.
        self._stacks: defaultdict[Cell, list[tuple[_Look, int, int]]] = defaultdict(list)
        self._file = cache(self._open)
        self._original = cache(self._cut)
        self._picture = cache(self._styled)
        self._frame = cache(lambda tile: frame_in_cell(tile, tiled_map))

    def draw_tile(self, tile: UsedTile, x: float, y: float, layer: PlacedLayer) -> bool:
        frame = self._frame(tile).moved(x, y)
        return self._draw(_Look(tile, _whole(frame.size), layer.opacity, layer.tints), frame.centre)

    def draw_object(self, thing: Object, tile: UsedTile, layer: PlacedLayer) -> bool:
        size = _whole((thing.width or tile.size[0], thing.height or tile.size[1]))
        look = _Look(tile, size, layer.opacity * thing.opacity, layer.tints, thing.rotation)
        return self._draw(look, Box.around(outline_of(thing, tile)).moved(layer.x, layer.y).centre)

    def draw_image_layer(self, layer: PlacedLayer) -> None:
        if picture := self._original(layer):
            grid, look = self._grid, _Look(layer, picture.size, layer.opacity, layer.tints)
            first, last = grid.tile_box((0, 0)), grid.tile_box((grid.columns, grid.rows))
            xs = _repeated(layer.x, picture.width, first.left, last.left, layer.layer.repeatx)
            ys = _repeated(layer.y, picture.height, first.top, last.top, layer.layer.repeaty)
            if len(xs) * len(ys) > 16 * grid.columns * grid.rows:
                self._note(f"Left out {layer}: its image is too small to repeat over the map.")
                return
            for x in xs:
                for y in ys:
                    self._draw(look, (x + picture.width / 2, y + picture.height / 2))

    def sheet(self) -> Sheet | None:
        """None if there is no art, or too much."""
        width, height = size = self._grid.tile_width, self._grid.tile_height
        most = min(MAX_PICTURES, (MAX_SHEET // width) * (MAX_SHEET // height))
        too_much = f"Left out the art: at this tile size, the limit is {most:,} different cells."
        if not (self._stacks and most):
            if self._stacks:
                self._note(too_much)
            return None
        pictures = {Image.new("RGBA", size).tobytes(): 0}

        @cache
        def number_of(stack: tuple[tuple[_Look, int, int], ...]) -> int | None:
            cell = Image.new("RGBA", size)
            for look, x, y in stack:
                cell.alpha_composite(self._picture(look).crop((-x, -y, width - x, height - y)))
            return pictures.setdefault(cell.tobytes(), len(pictures)) if cell.getbbox() else None

        cells = {}
        for cell in sorted(self._stacks, key=lambda cell: cell[::-1]):
            if (number := number_of(tuple(self._stacks[cell]))) is not None:
                cells[cell] = number
            if len(pictures) > most:
                self._note(too_much)
                return None
        if not cells:
            return None
        across = min(math.ceil(math.sqrt(len(pictures) * height / width)), MAX_SHEET // width)
        sheet = Image.new("RGBA", (across * width, math.ceil(len(pictures) / across) * height))
        regions = [[each % across * width, each // across * height, *size] for each in pictures.values()]
        for pixels, (x, y, _, _) in zip(pictures, regions, strict=True):
            sheet.paste(Image.frombytes("RGBA", size, pixels), (x, y))
        sheet.save(file := BytesIO(), "PNG")
        return Sheet(file.getvalue(), regions, cells)

    def _draw(self, look: _Look, centre: tuple[float, float]) -> bool:
        if self._original(look.source) is None:
            return False
        if max(look.size) > MAX_IMAGE:
            self._note(f"Left out a picture that is over {MAX_IMAGE:,} pixels a side.")
            return False
        width, height = self._picture(look).size
        left, top = math.floor(centre[0] - width / 2 + 0.5), math.floor(centre[1] - height / 2 + 0.5)
        for cell in self._grid.touched(Box(left, top, left + width, top + height)):
            corner = self._grid.tile_box(cell)
            self._stacks[cell].append((look, left - int(corner.left), top - int(corner.top)))
        return True

    def _styled(self, look: _Look) -> Image.Image:
        picture = self._original(look.source)
        assert picture
        picture = picture.resize(look.size, Image.Resampling.NEAREST)
        for colour in (*map(_colour, look.tints), (255, 255, 255, round(255 * min(max(look.opacity, 0), 1)))):
            picture = ImageChops.multiply(picture, Image.new("RGBA", look.size, colour))
        return picture.rotate(-look.rotation, expand=True)

    def _cut(self, source: UsedTile | PlacedLayer) -> Image.Image | None:
        """An image layer's picture, or a tile's with its flips."""
        if isinstance(source, PlacedLayer):
            return self._file(source.layer.image, source.layer.transparentcolor)
        tile, tileset = source.tile, source.tileset
        image = self._file(tile.image or tileset.image, tileset.transparentcolor)
        if image is None:
            if not (tile.image or tileset.image):
                self._note("Left out the art of a tile that has no image file.")
            return None
        width, height = source.size
        if tile.image:
            x, y, width, height = tile.x, tile.y, tile.width or image.width, tile.height or image.height
        else:
            step_x, step_y = width + tileset.spacing, height + tileset.spacing
            across = max((image.width - tileset.margin + tileset.spacing) // (step_x or 1), 1)
            x, y = tileset.margin + source.id % across * step_x, tileset.margin + source.id // across * step_y
        if not (x < x + width <= image.width and y < y + height <= image.height):
            self._note(f"Left out the art of a tile that is outside the image of {shown(tileset.name)}.")
            return None
        if tile.animation:
            self._note(f"An animated tile of {shown(tileset.name)} stands still.")
        picture = image.crop((x, y, x + width, y + height))
        for flipped, how in (
            (source.flip_diagonal, Image.Transpose.TRANSPOSE),
            (source.flip_x, Image.Transpose.FLIP_LEFT_RIGHT),
            (source.flip_y, Image.Transpose.FLIP_TOP_BOTTOM),
        ):
            picture = picture.transpose(how) if flipped else picture
        return picture

    def _open(self, path: str, transparent: str) -> Image.Image | None:
        if not path:
            return None
        try:
            with Image.open(path) as image:
                pixels = np.array(image.convert("RGBA"))
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
            why = "does not exist" if isinstance(error, FileNotFoundError) else "cannot be read as an image"
            self._note(f"Left out the art in {display_name(Path(path))}, which {why}.")
            return None
        if transparent:
            pixels[(pixels[..., :3] == _colour(transparent)[:3]).all(axis=-1)] = 0
        return Image.fromarray(pixels)


def _colour(written: str) -> tuple[int, ...]:
    """Tiled writes `#aarrggbb`, and may leave out the alpha or the `#`."""
    digits = written.lstrip("#").rjust(8, "f")
    return ImageColor.getrgb(f"#{digits[2:]}{digits[:2]}")


def _whole(size: tuple[float, float]) -> tuple[int, int]:
    return max(round(size[0]), 1), max(round(size[1]), 1)


def _repeated(offset: float, step: int, start: float, stop: float, repeats: bool) -> range:
    at = round(offset)
    return range(int(start - (start - at) % step), int(stop), step) if repeats else range(at, at + 1)
