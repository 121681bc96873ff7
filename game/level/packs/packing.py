"""Making a pack's zip, of a folder or of one level."""

import json
import os
import re
from collections.abc import Iterable
from itertools import count, takewhile
from pathlib import Path
from unicodedata import normalize

import assets
from game.level.catalogue import built_in_id
from game.level.checking import Outcome, check_level, check_pack
from game.level.encoding import decode
from game.level.faults import Fault, LevelError
from game.level.inheritance import FORMAT
from game.level.loader import load_level
from game.level.packs.archive import zipped
from game.level.packs.contents import MANIFEST, PackError, check_contents, is_ignored
from game.level.packs.location import is_pack, is_zip
from game.level.packs.manifest import open_pack
from game.level.paths import BUILT_IN, prefab_file
from game.level.wording import shown

_SCHEMA = r'"\$schema"\s*:\s*"(?:[^"\\]|\\.)*"'
_SCHEMA_MEMBER = re.compile(rf"{_SCHEMA}\s*,|,\s*{_SCHEMA}(?=\s*}})|{_SCHEMA}")
_NOTICES = re.compile(r"(readme|licen[cs]e|credits)(\.txt|\.md)?", re.IGNORECASE)


def pack_bytes(source: str | os.PathLike[str]) -> bytes:
    """The zip of a pack, or of one level as a pack, with each file that any of its choices uses.

    `open_pack` takes the result. Raises `LevelError` with every fault.
    """
    name = os.fspath(source)
    try:
        files = _of_pack(name) if is_pack(name) or Path(name).is_dir() else _of_level(name)
        check_contents([(path, len(data)) for path, data in files.items()])
    except PackError as error:
        raise LevelError([Fault(name, str(error), 1, 1)]) from None
    archive = zipped(files)
    # A path that works only where the files lie now would otherwise be found by the one who gets the pack.
    used_files(check_pack(archive))
    return archive


def _of_pack(name: str) -> dict[str, bytes]:
    folder = open_pack(name).root.folder
    notices = [path for path in folder.iterdir() if _NOTICES.fullmatch(path.name) and path.is_file()]
    used = [path for path in used_files(check_pack(name)) if path.is_relative_to(folder)]
    return _read([*used, *notices], folder)


def _of_level(name: str) -> dict[str, bytes]:
    """The pack's folder is the lowest that holds all of the level's own files."""
    used, level = used_files([check_level(name)]), load_level(name)
    assert level.path is not None
    own = (
        []
        if level.id
        else [level.path, *(path for path in used if not _comes_with_the_game(path) and not is_zip(path))]
    )
    if own:
        folder = Path(os.path.commonpath([path.parent for path in own]))
        files, listed = _read(own, folder), _name_in(folder, level.path)
    else:
        files, listed = {"level.json": json.dumps({"extends": level.id}).encode()}, "level.json"
    if MANIFEST in files:
        raise PackError(f"A pack needs the name {MANIFEST} for itself. Rename that file.")
    return files | {
        MANIFEST: json.dumps({"format": FORMAT, "title": level.title, "levels": [listed]}).encode()
    }


def _comes_with_the_game(path: Path) -> bool:
    return bool(built_in_id(path)) or path == prefab_file(path.stem) or path.parent.parent == BUILT_IN


def used_files(outcomes: list[Outcome]) -> list[Path]:
    """Every file that the checks opened, and each image's later frames. Raises `LevelError` for any fault."""
    if faults := dict.fromkeys(fault for outcome in outcomes for fault in outcome.faults):
        raise LevelError(faults)
    files = dict.fromkeys(path for outcome in outcomes for path in outcome.files)
    return [each for path in files for each in (path, *later_frames(path))]


def later_frames(path: Path) -> Iterable[Path]:
    frames = (path.with_name(assets.frame_name(path.name, number)) for number in count(1))
    return takewhile(Path.is_file, frames) if path.suffix.lower() == ".png" else ()


def _name_in(folder: Path, path: Path) -> str:
    name = normalize("NFC", path.relative_to(folder).as_posix())
    if any(map(is_ignored, name.split("/"))):
        raise PackError(f"{shown(name)} is hidden, and a pack leaves hidden files out. Rename it.")
    return name


def _read(paths: Iterable[Path], folder: Path) -> dict[str, bytes]:
    files = {_name_in(folder, path): path for path in paths}
    check_contents([(name, path.stat().st_size) for name, path in files.items()])
    return {name: _shareable(path) for name, path in files.items()}


def _shareable(path: Path) -> bytes:
    """`$schema` may name a folder of the author's. It goes, and every other line keeps its number."""
    data = path.read_bytes()
    if path.suffix.lower() != ".json":
        return data
    return _SCHEMA_MEMBER.sub(lambda found: "\n" * found[0].count("\n"), decode(data)).encode()
