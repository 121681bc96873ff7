"""Textures by name: built-in images and the files beside a user's level, each read once."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

import arcade
from PIL import Image, ImageDraw, UnidentifiedImageError

import assets
from game.ui.png_colors import rgba_of

MAX_SIDE = 8192
_NAMES = count()
# Larger pictures are shrunk: several must fit in one atlas, on the smallest graphics card too.
MAX_TEXTURE_SIDE = 2048
# In pixels: more than any built-in figure has, and less than a floor or a level's preview.
LARGE_IMAGE = 200 * 200

Folder = Path | None
# Left, top, width and height, in the pixels of the file.
Region = tuple[int, int, int, int]


class Textures:
    """A cache of textures. Keep one for the life of the window.

    A `name` is a built-in image's, or the path of a picture from `folder`, the one that holds the level.
    A picture that cannot be read gives a chequered placeholder, and its reason is kept in `faults`.
    """

    def __init__(self) -> None:
        self.faults: dict[str, str] = {}
        self.placeholder = texture_of(_chequer())
        self._pictures: dict[tuple[str, Folder], arcade.Texture] = {}
        self._frames: dict[tuple[str, Folder], tuple[arcade.Texture, ...]] = {}
        self._silhouettes: dict[tuple[str, Folder, Region | None], arcade.Texture] = {}
        self._regions: dict[tuple[str, Folder, Region], tuple[arcade.Texture, ...]] = {}
        self._unshrunk: dict[tuple[str, Folder], Image.Image] = {}

    def get(self, name: str, folder: Folder = None) -> arcade.Texture:
        if (name, folder) not in self._pictures:
            self._pictures[name, folder] = self._load(name, folder)
        return self._pictures[name, folder]

    def frames(self, name: str, folder: Folder = None) -> tuple[arcade.Texture, ...]:
        """The picture and its later frames: `ghoul.png`, `ghoul_1.png`, ... A still one has one frame."""
        if (name, folder) not in self._frames:
            self._frames[name, folder] = self.get(name, folder), *self.later_frames(name, folder)
        return self._frames[name, folder]

    def later_frames(self, name: str, folder: Folder = None) -> Iterator[arcade.Texture]:
        """Reads each only when it is asked for."""
        if self.get(name, folder) is self.placeholder:
            return
        for frame in count(1):
            later = assets.frame_name(name, frame)
            if not _path(later, folder).is_file():
                return
            yield self.get(later, folder)

    def full_size(self, name: str, folder: Folder) -> tuple[int, int]:
        return self._full_image(name, folder).size

    def regions(self, name: str, folder: Folder, region: Region) -> tuple[arcade.Texture, ...]:
        """The same part of each frame. One that starts outside the picture gives the placeholder."""
        if (name, folder, region) not in self._regions:
            (x, y, width, height), (right, bottom) = region, self.full_size(name, folder)
            parts = [self.placeholder]
            if x < right and y < bottom:
                names = [
                    name,
                    *(assets.frame_name(name, n) for n in range(1, len(self.frames(name, folder)))),
                ]
                box = x, y, min(x + width, right), min(y + height, bottom)
                parts = [texture_of(_shrunk(self._full_image(each, folder).crop(box))) for each in names]
            if x + width > right or y + height > bottom:
                outside = (
                    f'The "region" {list(region)} reaches outside {name!r}, which is {right} by {bottom}.'
                )
                self.faults.setdefault(name, outside)
            self._regions[name, folder, region] = tuple(parts)
        return self._regions[name, folder, region]

    def _full_image(self, name: str, folder: Folder) -> Image.Image:
        texture = self.get(name, folder)
        return self._unshrunk.get((name, folder), texture.image)

    def silhouette(self, name: str, folder: Folder = None, region: Region | None = None) -> arcade.Texture:
        """The picture in plain white, for the flash of a hit."""
        if (name, folder, region) not in self._silhouettes:
            picture = (self.regions(name, folder, region)[0] if region else self.get(name, folder)).image
            white = Image.new("RGBA", picture.size, "white")
            white.putalpha(picture.getchannel("A"))
            self._silhouettes[name, folder, region] = texture_of(white)
        return self._silhouettes[name, folder, region]

    def loaded_names(self) -> list[str]:
        return sorted({name for name, _ in self._pictures})

    def forget_files(self) -> None:
        """Drops the users' pictures, so that they are read again when a level reloads."""
        self.faults.clear()
        caches: tuple[dict[Any, Any], ...] = (self._pictures, self._frames, self._silhouettes, self._regions)
        for cache in (*caches, self._unshrunk):
            for key in [key for key in cache if not assets.is_built_in(key[0])]:
                del cache[key]

    def _load(self, name: str, folder: Folder) -> arcade.Texture:
        if folder is not None and assets.is_built_in(name):
            return self.get(name)
        try:
            image = _read(_path(name, folder))
        # Pillow's decoders raise many unrelated types for a damaged file, SyntaxError among them.
        except Exception as error:
            reason = "it is not a picture" if isinstance(error, UnidentifiedImageError) else error
            self.faults[name] = f"The image {name!r} cannot be shown: {reason}."
            return self.placeholder
        if max(image.size) > MAX_TEXTURE_SIDE:
            self._unshrunk[name, folder] = image
        return texture_of(_shrunk(image))


def _path(name: str, folder: Folder) -> Path:
    return assets.IMAGES / f"{name}.png" if assets.is_built_in(name) else (folder or Path()) / name


def _read(path: Path) -> Image.Image:
    if not path.is_file():
        raise FileNotFoundError("there is no such file")
    with Image.open(path, formats=("PNG", "JPEG", "GIF", "BMP", "WEBP")) as file:
        if max(file.size) > MAX_SIDE:
            raise ValueError(f"it is larger than {MAX_SIDE:,} by {MAX_SIDE:,} pixels")
        return rgba_of(file)


def _shrunk(image: Image.Image) -> Image.Image:
    if max(image.size) > MAX_TEXTURE_SIDE:
        image = image.copy()
        image.thumbnail((MAX_TEXTURE_SIDE, MAX_TEXTURE_SIDE))
    return image


def texture_of(image: Image.Image) -> arcade.Texture:
    # No name comes twice: arcade's atlas fails if a texture is added as the last of its name is collected.
    name = f"image {next(_NAMES)}"
    # Collisions are the simulation's job, so arcade need not trace an outline.
    return arcade.Texture(image, hit_box_algorithm=arcade.hitbox.algo_bounding_box, hash=name)


def is_large(image: Image.Image | arcade.Texture) -> bool:
    return image.width * image.height >= LARGE_IMAGE


def _chequer() -> Image.Image:
    image = Image.new("RGBA", (64, 64), "magenta")
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, 31, 31), "black")
    draw.rectangle((32, 32, 63, 63), "black")
    draw.rectangle((0, 0, 63, 63), outline="white", width=3)
    return image
