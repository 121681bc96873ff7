"""Checks on the images, sounds and colours that a level names."""

import re
import struct
from pathlib import Path
from typing import Any, Literal

import assets
from game.level.limits import MAX_IMAGE
from game.level.node import Node
from game.level.paths import SOUND_SUFFIXES, find_file, is_file_beside, is_path, relative
from game.level.reading import BROKEN, Reading
from game.level.wording import did_you_mean, folded, nearest, shown

AssetKind = Literal["image", "sound", "music"]

_HEX_COLOR = re.compile(r"#(?:[0-9a-f]{3}){1,2}")
_PNG_HEADER = struct.Struct(">8s8xII")
_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"


def built_in_assets(kind: AssetKind) -> list[str]:
    return {"image": assets.image_names, "sound": assets.sound_names, "music": assets.music_names}[kind]()


def read_asset(kind: AssetKind, node: Node, reading: Reading) -> Any:
    """A built-in asset's name, or a sound file's or image's path from the level's own folder."""
    if reading.standalone:
        return node.value
    key = (kind, node.source.folder, node.value)
    if key not in reading.assets:
        name = (_own_file if is_path(node.value) else _built_in)(kind, node, reading)
        if name is BROKEN:
            return BROKEN
        reading.assets[key] = name
    node.means(reading.assets[key])
    return reading.assets[key]


def read_color(node: Node, reading: Reading) -> Any:
    """A CSS colour name or `#rrggbb`, in lower case."""
    color = folded(node.value).replace(" ", "")
    if _HEX_COLOR.fullmatch(color):
        return color if len(color) == 7 else "#" + "".join(digit * 2 for digit in color[1:])
    from PIL.ImageColor import colormap

    if color in colormap:
        return color
    near = f"#{color}" if _HEX_COLOR.fullmatch(f"#{color}") else nearest(color, colormap)
    hint = f"Did you mean {shown(near)}?" if near else 'Use a name such as "red", or "#rrggbb".'
    return reading.fault(node, f"{shown(node.value)} is not a colour. {hint}")


def _suffixes(kind: AssetKind) -> tuple[str, ...]:
    """The first is that of the built-in files."""
    return (".png",) if kind == "image" else SOUND_SUFFIXES


def _endings(kind: AssetKind) -> str:
    return ".png" if kind == "image" else ".wav, .ogg, .flac or .mp3"


def _built_in(kind: AssetKind, node: Node, reading: Reading) -> Any:
    name = folded(node.value)
    folder = {"image": assets.IMAGES, "sound": assets.SOUNDS, "music": assets.MUSIC}[kind]
    if assets.is_built_in(name) and assets.built_in_file(folder, name).is_file():
        return name
    for suffix in _suffixes(kind):
        if is_file_beside(node, own := f"{node.value}{suffix}", reading):
            return reading.fault(
                node, f"{shown(node.value)} is not a built-in {kind}. Did you mean {shown(own)}?"
            )
    names = built_in_assets(kind)
    own = f"For a file of your own, write its path with {_endings(kind)}."
    return reading.fault(
        node, f"{shown(node.value)} is not a built-in {kind}. {did_you_mean(node.value, names)} {own}"
    )


def _own_file(kind: AssetKind, node: Node, reading: Reading) -> Any:
    path = find_file(node, reading)
    if path is None:
        return BROKEN
    try:
        problem = _image_problem(path) if kind == "image" else _sound_problem(path)
    except OSError as error:
        problem = f"cannot be read: {error.strerror}."
    if problem is None and path.suffix.lower() not in _suffixes(kind):
        problem = f"must have a name that ends in {_endings(kind)}."
    return (
        reading.fault(node, f"{shown(node.value)} {problem}") if problem else relative(path, reading.folder)
    )


def _image_problem(path: Path) -> str | None:
    with path.open("rb") as file:
        signature, width, height = _PNG_HEADER.unpack(file.read(_PNG_HEADER.size).ljust(_PNG_HEADER.size))
    if signature != _PNG_SIGNATURE:
        return "is not a PNG image. Save it as a PNG."
    if max(width, height) > MAX_IMAGE:
        return f"is {width:,} by {height:,} pixels. The image limit is {MAX_IMAGE:,} by {MAX_IMAGE:,}."
    from PIL import Image

    try:
        with Image.open(path) as image:
            image.verify()
    except (OSError, SyntaxError, ValueError, IndexError):
        return "is damaged or cut short. Save the image again."
    return None


def _sound_problem(path: Path) -> str | None:
    # Imported late: it loads libsndfile, and most levels have no sounds of their own.
    from game.sound_files import SoundError, read_sound

    try:
        read_sound(path)
    except SoundError as error:
        return f"cannot be played: {error}."
    return None
