"""The typefaces, and how wide text is in them. Widths scale exactly, so a layout fits at any window size."""

from __future__ import annotations

import sys
import unicodedata
from contextlib import suppress
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from PIL import ImageFont

Face = Literal["regular", "bold", "mono"]

# Glyphs are measured at this size, where hinting no longer bends their widths.
MEASURING_SIZE = 1000
LONGEST_LINE = 600
FILES = {
    "regular": ("font_manrope", "files/Manrope-Medium.ttf"),
    "bold": ("font_manrope", "files/Manrope-ExtraBold.ttf"),
    "mono": ("arcade", "resources/system/fonts/ttf/Liberation/Liberation_Mono_Regular.ttf"),
    "fallback": ("arcade", "resources/system/fonts/ttf/Liberation/Liberation_Sans_Regular.ttf"),
}
# For other scripts and rare signs: the usual fonts of each system, which Pillow finds by name.
SYSTEM_FILES = {
    "win32": (
        "msyh.ttc",
        "YuGothM.ttc",
        "msgothic.ttc",
        "malgun.ttf",
        "seguisym.ttf",
        "segoeui.ttf",
        "Nirmala.ttf",
        "Nirmala.ttc",
        "LeelawUI.ttf",
        "ebrima.ttf",
    ),
    "darwin": ("Hiragino Sans GB.ttc", "PingFang.ttc", "AppleSDGothicNeo.ttc", "Arial Unicode.ttf"),
    "linux": (
        "NotoSansCJK-Regular.ttc",
        "NotoSansCJK-VF.ttc",
        "wqy-microhei.ttc",
        "wqy-zenhei.ttc",
        "DroidSansFallbackFull.ttf",
        "NanumGothic.ttf",
        "DejaVuSans.ttf",
        "NotoSansDevanagari-Regular.ttf",
        "NotoSansThai-Regular.ttf",
        "FreeSerif.ttf",
    ),
}


@lru_cache(maxsize=128)
def font(file: str, size: float) -> ImageFont.FreeTypeFont:
    """`file` is one of `FILES`, or the path of a system font."""
    if file not in FILES:
        return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)
    package, inside = FILES[file]
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"No module named {package!r}", name=package)
    path = Path(spec.origin).parent / inside
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _system_fonts() -> tuple[str, ...]:
    found = []
    for name in SYSTEM_FILES.get(sys.platform, SYSTEM_FILES["linux"]):
        with suppress(OSError):
            found.append(str(ImageFont.truetype(name).path))
    return tuple(found)


def _has(file: str, character: str) -> bool:
    sample = font(file, 16)
    return bytes(sample.getmask(character)) != bytes(sample.getmask("\uffff"))


def _file_for(character: str, face: Face) -> str:
    if character.isascii() or _has(face, character):
        return face
    if _has("fallback", character):
        return "fallback"
    return next((file for file in _system_fonts() if _has(file, character)), "fallback")


@lru_cache(maxsize=4096)
def glyph(character: str, face: Face, tabular: bool = False) -> tuple[str, float, float]:
    """The font that has `character`, and its advance and indent as shares of the font size."""
    file = _file_for(character, face)
    own = font(file, MEASURING_SIZE).getlength(character) / MEASURING_SIZE
    if tabular and character in "0123456789" and face != "mono":
        room = glyph("0", face)[1] * 0.96
        return file, room, (room - own) / 2
    # Manrope's space is too tight for small sizes.
    return file, max(own, 0.26) if character == " " else own, 0.0


def is_figure(text: str) -> bool:
    """Whether text is mostly a number. It then gets tabular digits, so a running score does not jitter."""
    return sum(map(str.isalpha, text)) < 3


@lru_cache(maxsize=4096)
def printable(text: str) -> str:
    """One line of `text`, with a space for each control character."""
    composed = unicodedata.normalize("NFC", text[:LONGEST_LINE])
    return "".join(character if character.isprintable() else " " for character in composed)


@lru_cache(maxsize=4096)
def width_of(text: str, face: Face, spacing: float = 0.0) -> float:
    """As a share of the size, like `spacing`, which is added between letters."""
    line = printable(text)
    tabular = is_figure(line)
    return sum(glyph(character, face, tabular)[1] + spacing for character in line) - spacing * bool(line)


@lru_cache(maxsize=1024)
def shortened(text: str, face: Face, room: float, spacing: float = 0.0) -> str:
    """`text`, or as much of it as fits in `room` before an ellipsis."""
    if width_of(text, face, spacing) <= room + 1e-6:
        return text
    room -= width_of("…", face)
    line = printable(text)
    for count, character in enumerate(line):
        room -= glyph(character, face, is_figure(line))[1] + spacing
        if room < 0:
            return line[:count].rstrip() + "…"
    return line


@lru_cache(maxsize=512)
def wrapped(text: str, face: Face, room: float) -> tuple[str, ...]:
    """`text` broken into lines no wider than `room`: at spaces, and inside a word that is wider itself."""
    lines: list[str] = []
    for paragraph in text[: LONGEST_LINE * 10].split("\n"):
        line, used = "", 0.0
        for character in paragraph:
            width = glyph(character if character.isprintable() else " ", face)[1]
            if used + width > room and line and character != " ":
                head, space, tail = line.rpartition(" ")
                lines.append(head if space else line)
                line = tail if space else ""
                used = width_of(line, face)
            line, used = line + character, used + width
        lines.append(line)
    return tuple(lines)
