"""Finding the files that a level names, in a way that works on every system."""

import os
import posixpath
import re
import unicodedata
from pathlib import Path, PureWindowsPath

import levels
from game.level.node import Node
from game.level.packs.contents import is_ignored
from game.level.reading import Reading
from game.level.wording import nearest, shown
from game.registry import mod_folder

BUILT_IN = Path(levels.__file__).resolve().parent
SCHEMA = BUILT_IN / "schema.json"
SOUND_SUFFIXES = (".wav", ".ogg", ".oga", ".opus", ".flac", ".mp3")


def data_folder(mode: str) -> Path:
    """Where a mode's levels, prefabs and starter are: its mod's folder, or the game's own."""
    return mod_folder(mode) or BUILT_IN


def prefab_file(mode: str) -> Path:
    return data_folder(mode) / "prefabs" / f"{mode}.json"


def names_in(folder: Path, suffix: str = ".json") -> list[str]:
    """The built-in names that a folder offers."""
    return sorted(path.stem for path in folder.glob(f"*{suffix}"))


def display_name(path: Path) -> str:
    """A path as short as it can be written from the working directory without going up."""
    try:
        return str(path.relative_to(Path.cwd()))
    except (ValueError, OSError):
        return str(path)


def is_path(text: str) -> bool:
    """Whether a text ends like a file's name. No built-in name does."""
    return re.search(r"\.\w+\Z", text) is not None


def find_file(node: Node, reading: Reading) -> Path | None:
    """The file that a text names, from the folder of the file that holds the text; or a fault."""
    written = node.value.replace("\\", "/")
    if not written.isprintable():
        reading.fault(node, "This path holds a control character. Write / between folders, not a backslash.")
        return None
    pack = reading.pack if reading.pack and reading.pack.holds(node.source.folder) else None
    if pack and (problem := problem_in_pack(written, node.source.folder, pack.folder)):
        reading.fault(node, f"{shown(written)} {problem}")
        return None
    # Only a level made in Python may name a file from the root: it is never shared.
    if PureWindowsPath(written).anchor and node.source.path is not None:
        reading.fault(
            node, f"{shown(written)} works only on this computer. Write the path from this file's folder."
        )
        return None
    wanted = Path(os.path.normpath(node.source.folder / written))
    shared = [folder for folder in wanted.parents if node.source.folder.is_relative_to(folder)]
    found = _as_on_disk(shared[0], wanted.relative_to(shared[0]).parts) if shared else wanted
    if pack and not pack.holds(Path(os.path.realpath(found))):
        reading.fault(node, f"{shown(written)} is a link that leads outside the pack. Copy the file in.")
        return None
    reading.files[found] = None
    if not os.path.isfile(found):  # noqa: PTH113 - unlike Path.is_file, it never raises
        near = nearest(found.name, _listing(found.parent))
        place = pack.name_of(found) if pack else display_name(found)
        hint = f"Did you mean {shown(near)}?" if near else f"Looked for {place}."
        what = "is a folder, not a file" if os.path.isdir(found) else "does not exist"  # noqa: PTH112
        reading.fault(node, f"{shown(written)} {what}. {hint if near != found.name else ''}".strip())
        return None
    if _composed(str(found)) != _composed(str(wanted)):
        right = relative(found, node.source.folder)
        reading.fault(node, f"Write {shown(right)}: letter case matters in a path on some systems.")
        return None
    return found


def is_file_beside(node: Node, written: str, reading: Reading) -> bool:
    """Whether a path would name a file, for a hint. It looks nowhere that `find_file` would not."""
    written, folder, pack = written.replace("\\", "/"), node.source.folder, reading.pack
    if PureWindowsPath(written).anchor or (
        pack and pack.holds(folder) and problem_in_pack(written, folder, pack.folder)
    ):
        return False
    return os.path.isfile(folder / written)  # noqa: PTH113 - unlike Path.is_file, it never raises


def problem_in_pack(written: str, folder: Path, top: Path) -> str | None:
    """Judged by the text alone, so a path that leaves and comes back by the folder's name fails too."""
    parts = posixpath.normpath(posixpath.join(folder.relative_to(top).as_posix(), written)).split("/")
    if written.startswith("/") or ":" in written or ".." in parts:
        return "leads outside the pack. Copy the file in, and write its path from this file's folder."
    return (
        "is hidden, and a pack leaves hidden files out. Rename it." if any(map(is_ignored, parts)) else None
    )


def relative(path: Path, folder: Path) -> str:
    """`path` as a level in `folder` would write it."""
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # On another drive.
        return path.as_posix()


def _as_on_disk(folder: Path, parts: tuple[str, ...]) -> Path:
    """The path with each part spelt as on disk, whatever its letter case and form of accents."""
    for part in parts:
        names = _listing(folder)
        alike = (name for name in names if _composed(name).casefold() == _composed(part).casefold())
        folder /= part if part in names else next(alike, part)
    return folder


def _listing(folder: Path) -> list[str]:
    try:
        return sorted(path.name for path in folder.iterdir())
    except (OSError, ValueError):
        return []


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
