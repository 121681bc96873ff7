"""Putting a pack that a player was given among their own levels."""

import filecmp
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from game.files import write_bytes
from game.level.packs.contents import SUFFIX


def numbered_names(folder: Path, stem: str, suffix: str) -> Iterator[Path]:
    """Names to try in turn: `stem`, `stem (2)` and so on."""
    return (folder / f"{stem}{f' ({number})' * (number > 1)}{suffix}" for number in count(1))


def installed(archive: Path, folder: Path) -> Path:
    """A zip's copy in `folder`. A different pack of the same name is kept. Raises `OSError`."""
    if archive.resolve().is_relative_to(folder.resolve()):
        return archive
    names = numbered_names(folder, archive.stem.lstrip(".") or "pack", SUFFIX)
    copy = next(name for name in names if not name.exists() or filecmp.cmp(archive, name, shallow=False))
    if not copy.exists():
        write_bytes(copy, archive.read_bytes(), overwrite=False)
    return copy
