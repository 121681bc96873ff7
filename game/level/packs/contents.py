"""What a pack may hold, whether it is a folder or a zip: how much, and under which names."""

import os
import re
import stat
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from unicodedata import normalize

from game.level.limits import (
    MAX_PACK_BYTES,
    MAX_PACK_DEPTH,
    MAX_PACK_FILES,
    MAX_PACK_MEGABYTES,
    MAX_PACK_PATH,
)
from game.level.wording import shown

MANIFEST = "pack.json"
SUFFIX = ".fivefold"
TOO_LARGE = f"This pack is too large. The pack size limit is {MAX_PACK_MEGABYTES} MB, unpacked."
TOO_MANY = f"This pack has too many files. The limit is {MAX_PACK_FILES:,} files."

# What Windows cannot store, or takes for a device or a stream.
_UNPORTABLE = re.compile(r'[<>:"|?*\\\x00-\x1f]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)', re.IGNORECASE)
_JUNCTION = 0xA0000003
_LEFTOVERS = ("__macosx", "thumbs.db", "desktop.ini", "icon\r")


class PackError(ValueError):
    """What is wrong with a pack as a whole, in a designer's words."""


def is_ignored(name: str) -> bool:
    """Whether a file or folder is hidden, or one that Windows or macOS leaves behind."""
    return name.startswith(".") or name.lower() in _LEFTOVERS


def check_contents(files: Sequence[tuple[str, int]]) -> None:
    """Takes each file's path and size. Raises `PackError` unless they can be unpacked on every system."""
    _check_amount(files)
    seen: dict[str, tuple[str, bool]] = {}
    for name, _ in files:
        parts = name.split("/")
        if len(name) > MAX_PACK_PATH or len(parts) > MAX_PACK_DEPTH:
            limit = f"The limit is {MAX_PACK_PATH} characters and {MAX_PACK_DEPTH} parts."
            raise PackError(f"The path {shown(name)} is too long. {limit}")
        if any(map(_UNPORTABLE.search, parts)):
            raise PackError(f"{shown(name)} is a name that Windows cannot store. Rename it.")
        for depth in range(1, len(parts) + 1):
            path, is_file = "/".join(parts[:depth]), depth == len(parts)
            key = normalize("NFC", path).casefold()
            other, other_is_file = seen.get(key, (path, False))
            if other != path:
                raise PackError(
                    f"{shown(other)} and {shown(path)} are one name on Windows and macOS. Rename one."
                )
            if key in seen and (is_file or other_is_file):
                raise PackError(f"{shown(path)} is in this pack twice.")
            seen[key] = path, is_file


def check_folder(folder: Path) -> None:
    """Raises `PackError` for a folder that is past the limits, or has a link that leads out of it."""
    _check_amount(list(islice(_files_in(folder), MAX_PACK_FILES + 1)))


def _check_amount(files: Sequence[tuple[str, int]]) -> None:
    if len(files) > MAX_PACK_FILES:
        raise PackError(TOO_MANY)
    if sum(size for _, size in files) > MAX_PACK_BYTES:
        raise PackError(TOO_LARGE)


def _files_in(folder: Path) -> Iterator[tuple[str, int]]:
    waiting = [os.fspath(folder)]
    while waiting:
        with os.scandir(waiting.pop()) as entries:
            for entry in (each for each in entries if not is_ignored(each.name)):
                status = entry.stat(follow_symlinks=False)
                # The tag marks Windows' junctions too.
                is_link = entry.is_symlink() or getattr(status, "st_reparse_tag", 0) == _JUNCTION
                if is_link and not Path(os.path.realpath(entry)).is_relative_to(folder):
                    link = shown(Path(entry).relative_to(folder).as_posix())
                    raise PackError(f"{link} is a link that leads outside the pack. Copy the file in.")
                if stat.S_ISDIR(status.st_mode) and not is_link:
                    waiting.append(entry.path)
                else:
                    yield entry.name, status.st_size
