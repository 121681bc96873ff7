"""Draws the tiles of a level's `floor`, in a few batched calls."""

import math
from typing import NamedTuple, Self

import numpy as np
from arcade import Texture
from PIL import Image, ImageChops, ImageOps

from components.arena.combat import Touch
from components.arena.floor import Floor, Ground
from components.core.appearance import Sprite
from components.core.prefab import Prefabs, Recipe
from components.time import TICKS_PER_SECOND
from game.ui.arena.sprite_table import MIRRORS, USUAL_FPS
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.layout import Rect
from game.ui.textures import MAX_TEXTURE_SIDE, texture_of
from game.ui.theme import rgba
from systems import World
from systems.core.storage.table import Floats, Ints

# With more cells than this in view, each is tiny, and the floor is drawn as one still picture.
_MOST_CELLS = 6000
_WIDEST_SPAN = 16
_BANKS = ("bank", "bank_b", "bank_c")
# A bank is longer than a cell's side, so that two of them overlap at a corner.
_BANK_SIZE = 1.3
# Rows down, columns across, and the angle of a bank on that side.
_SIDES = ((-1, 0, 0), (0, -1, 90), (1, 0, 180), (0, 1, 270))


class _Tile(NamedTuple):
    """How one prefab is drawn. Its picture is spread over `span` by `span` cells, with `frames` for each."""

    first: int
    frames: int
    span: int
    fps: float
    angle: float
    across: float
    down: float
    sharp: bool


class FloorTiles:
    @classmethod
    def of(cls, world: World, context: Context) -> Self:
        """For a world that has a `Floor`."""
        return cls(world.constant(Floor), world.constant(Prefabs), context)

    def __init__(self, floor: Floor, prefabs: Prefabs, context: Context) -> None:
        self._floor, self._context, stacks = floor, context, floor.stacks
        names = {name: index for index, name in enumerate(sorted({name for each in stacks for name in each}))}
        # The tile at each height of each stack, or -1.
        self._layers = np.full((max(map(len, stacks)), len(stacks)), -1)
        for number, stack in enumerate(stacks):
            self._layers[: len(stack), number] = [names[name] for name in stack]
        self._textures = [texture_of(Image.new("RGBA", (4, 4), "white"))]
        sprites = [_sprite_of(prefabs[name]) for name in names]
        self._tiles = np.array([self._tile(sprite) for sprite in sprites], np.float64)
        self._tints = np.array([rgba(sprite.color) for sprite in sprites])
        banks = (prefabs[name].parts.get(Ground, {}).get("bank") for name in names)
        self._banks = np.array([rgba(bank) if bank else (0, 0, 0, 0) for bank in banks])
        self._bordered = np.pad(self._floor.cells, 1)
        self._overviews: dict[int, Texture] = {}

    def _tile(self, sprite: Sprite) -> _Tile:
        manner = (sprite.fps or USUAL_FPS, sprite.angle, *MIRRORS[sprite.flip], sprite.sharp)
        if not sprite.image:
            return _Tile(0, 1, 1, *manner)
        textures, folder, first = self._context.textures, self._context.folder, len(self._textures)
        left, top, width, height = sprite.region or (0, 0, *textures.full_size(sprite.image, folder))
        span = max(min(round(sprite.scale), _WIDEST_SPAN, width, height), 1)
        for row, column in np.ndindex(span, span):
            x, y = width * column // span, height * row // span
            size = width * (column + 1) // span - x, height * (row + 1) // span - y
            frames = textures.regions(sprite.image, folder, (left + x, top + y, *size))
            self._textures += frames
        return _Tile(first, len(frames), span, *manner)

    def draw(self, canvas: Canvas, seen: Rect, tick: int) -> None:
        size, (rows, columns) = self._floor.cell_size, self._floor.cells.shape
        top, left = max(int(seen.y // size) - 1, 0), max(int(seen.x // size) - 1, 0)
        bottom, right = max(int(seen.bottom // size) + 2, 0), max(int(seen.right // size) + 2, 0)
        cells = self._floor.cells[top:bottom, left:right]
        if cells.size > _MOST_CELLS:
            canvas.image(self._overview(size / canvas.pixel), Rect(0, 0, columns * size, rows * size))
            return
        seconds = 0 if self._context.settings.less_motion else tick / TICKS_PER_SECOND
        for layer in self._layers:
            row, column = (layer[cells] >= 0).nonzero()
            if len(row):
                tiles = layer[cells[row, column]]
                self._draw_tiles(canvas, tiles, row + top, column + left, seconds)
                banked = self._banks[tiles, 3] > 0
                self._draw_banks(canvas, tiles[banked], row[banked] + top, column[banked] + left)

    def _pictures(self, tiles: Ints, row: Ints, column: Ints, seconds: float) -> Ints:
        """Each cell's index among the textures."""
        first, frames, span, fps, angle, across, down, _ = self._tiles[tiles].T
        # The parts of a spread picture change places as the whole is turned and mirrored.
        turns = np.rint(angle / 90) % 4
        x = np.choose(turns.astype(np.int64), (column, ~row, ~column, row))
        y = np.choose(turns.astype(np.int64), (row, column, ~row, ~column))
        part = np.where(down < 0, ~y, y) % span * span + np.where(across < 0, ~x, x) % span
        which: Floats = first + part * frames + np.floor(seconds * fps) % frames
        return which.astype(np.int64)

    def _draw_tiles(self, canvas: Canvas, tiles: Ints, row: Ints, column: Ints, seconds: float) -> None:
        # A sliver of overlap, or rounding would leave a gap between two tiles here and there.
        size, (angle, across, down, sharp) = self._floor.cell_size, self._tiles[tiles, 4:].T
        side = size + canvas.pixel / 32
        canvas.images(
            self._textures, (column + 0.5) * size, (row + 0.5) * size, side * across, side * down,
            angle=angle, colors=self._tints[tiles], which=self._pictures(tiles, row, column, seconds),
            sharp=sharp > 0, tiles=True,
        )  # fmt: skip

    def _draw_banks(self, canvas: Canvas, tiles: Ints, row: Ints, column: Ints) -> None:
        if not len(tiles):
            return
        size, textures = self._floor.cell_size, [self._context.textures.get(name) for name in _BANKS]
        for down, across, angle in _SIDES:
            beside = self._bordered[row + 1 + down, column + 1 + across]
            ends = (self._layers[:, beside] != tiles).all(axis=0)
            x, y = column[ends] + 0.5 + across / 2, row[ends] + 0.5 + down / 2
            variety = (row[ends] * 73 + column[ends] * 151 + angle) ** 2 // 7
            canvas.images(
                textures, x * size, y * size, size * _BANK_SIZE * (variety % 2 * 2 - 1), size * _BANK_SIZE,
                angle=angle, colors=self._banks[tiles[ends]], which=variety // 2 % len(textures),
            )  # fmt: skip

    def _overview(self, cell_pixels: float) -> Texture:
        """The whole floor as one picture, with about this many pixels to a cell."""
        rows, columns = self._floor.cells.shape
        side = min(2 ** math.ceil(math.log2(max(cell_pixels, 1))), MAX_TEXTURE_SIDE // max(rows, columns))
        if side not in self._overviews:
            picture = Image.new("RGBA", (columns * side, rows * side))
            for layer in self._layers:
                picture.alpha_composite(self._layer_picture(layer[self._floor.cells], side))
            self._overviews = {side: texture_of(picture)}
        return self._overviews[side]

    def _layer_picture(self, grid: Ints, side: int) -> Image.Image:
        (row, column), count = (grid >= 0).nonzero(), len(self._textures)
        looks, which = np.unique(
            grid[row, column] * count + self._pictures(grid[row, column], row, column, 0), return_inverse=True
        )
        small = np.zeros((len(looks), side, side, 4), np.uint8)
        for index, look in enumerate(looks.tolist()):
            small[index] = np.asarray(self._thumbnail(look // count, look % count, side))
        pixels = np.zeros((len(grid), side, grid.shape[1], side, 4), np.uint8)
        pixels[row, :, column] = small[which]
        return Image.fromarray(pixels.reshape(len(grid) * side, -1, 4))

    def _thumbnail(self, tile: int, texture: int, side: int) -> Image.Image:
        image = self._textures[texture].image.resize((side, side), Image.Resampling.BOX)
        angle, across, down, _ = self._tiles[tile, 4:]
        image = ImageOps.mirror(image) if across < 0 else image
        image = ImageOps.flip(image) if down < 0 else image
        tint = Image.new("RGBA", image.size, tuple(self._tints[tile].tolist()))
        return ImageChops.multiply(image.rotate(angle), tint)


def _sprite_of(recipe: Recipe) -> Sprite:
    """A tile with no sprite is a plain colour: red if it hurts."""
    if Sprite in recipe.parts:
        sprite: Sprite = recipe.build_one(Sprite, lambda: 0.5)
        return sprite
    hurts = Touch in recipe.parts and recipe.build_one(Touch, lambda: 0.5).health < 0
    return Sprite(color="#b8402e" if hurts else "#4a4f60")
