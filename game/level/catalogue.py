"""Listing levels without loading them."""

import math
import os
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Any

from game.level.faults import LevelError
from game.level.limits import MAX_INHERITANCE
from game.level.packs.contents import MANIFEST, SUFFIX
from game.level.packs.location import built_in_packs, is_manifest, is_zip, root_of
from game.level.packs.manifest import Pack, open_pack
from game.level.paths import data_folder, is_path, names_in, problem_in_pack
from game.level.source import FileSource
from game.level.wording import same_name
from game.registry import mode_names

# Ends the name of the folder that holds a shared level's own files. None of them is listed as a level.
FILES_SUFFIX = ".files"


@dataclass(frozen=True, slots=True)
class Listing:
    """A level as the menu shows it. `load_level(listing.id)` loads it."""

    # A built-in id, or the path of any other file.
    id: str
    mode: str
    title: str
    description: str
    group: str
    order: float
    path: Path
    pack: Pack | None = None


def built_in_ids() -> list[str]:
    """Those of mods' levels too."""
    return [f"{mode}/{name}" for mode in mode_names() for name in names_in(data_folder(mode) / mode)]


def built_in_path(level_id: str) -> Path:
    return data_folder(level_id.partition("/")[0]) / f"{level_id}.json"


def built_in_id(path: Path) -> str | None:
    """The id of the level in this file, if it is a built-in one."""
    level_id = f"{path.parent.name}/{path.stem}"
    return level_id if path == built_in_path(level_id) and path.parent.name in mode_names() else None


def catalogue(mode: str | None = None) -> list[Listing]:
    """The built-in levels of one mode or of all, in the order of the menu."""
    listings = []
    for each in [mode] if mode else mode_names():
        paths = (data_folder(each) / each).glob("*.json")
        listings += _in_order([_listing(path, f"{each}/{path.stem}", _keys_in(path)) for path in paths])
    return listings


def levels_in(folder: Path) -> list[Listing]:
    """The levels in a user's folder and below, then those of its packs.

    A file or a pack that is too broken to name a mode has the mode "".
    """
    paths, packs = files_and_packs_in(folder)
    packed = [listing for pack in packs for listing in _listed_pack(str(pack))]
    listed = {listing.path for listing in packed}
    files = {path: _keys_in(path) for path in paths if path.resolve() not in listed and not is_manifest(path)}
    named = {PurePosixPath(text).name for keys in files.values() for text in _texts_in(keys)}
    listings = [_listing(path, str(path), keys) for path, keys in files.items() if not foreign_kind(keys)]
    # A file with no mode that another names is a part of that one, such as its rule set.
    loose = _in_order([listing for listing in listings if listing.mode or listing.path.name not in named])
    return loose + packed


def packs_of(mode: str) -> list[Listing]:
    """The levels of a mode's built-in packs."""
    return [listing for pack in built_in_packs(mode) for listing in _listed_pack(pack)]


def levels_of(pack: Pack) -> list[Listing]:
    paths = (pack.root.folder / name for name in pack.levels)
    return [
        replace(_listing(path, address, _keys_in(path), pack.root.folder), group=pack.title, pack=pack)
        for path, address in zip(paths, pack.addresses, strict=True)
    ]


def _listed_pack(source: str) -> list[Listing]:
    """A pack that cannot be opened is listed as one file. Loading that tells why."""
    try:
        return levels_of(open_pack(source))
    except LevelError:
        return [Listing(source, "", Path(source).name, "", "", math.inf, Path(source))]


def foreign_kind(keys: dict[str, Any]) -> str | None:
    """What a file is, if it is another program's JSON that designers keep beside their levels."""
    if "tilewidth" in keys:
        return "Tiled file"
    return "JSON Schema" if "json-schema.org" in str(keys.get("$schema")) else None


def files_and_packs_in(folder: Path) -> tuple[list[Path], list[Path]]:
    """The packs in a folder and below, and the JSON files outside them. What is hidden is left out."""
    files, packs = [], []
    for parent, folders, names in os.walk(folder):
        if is_manifest(Path(parent, MANIFEST)):
            packs.append(Path(parent))
            # A pack unzipped straight into the user's folder must not hide all else that is there.
            if Path(parent) != folder:
                folders.clear()
                continue
        folders[:] = [
            name for name in folders if not name.startswith(".") and not name.endswith(FILES_SUFFIX)
        ]
        paths = [Path(parent, name) for name in names if not name.startswith(".")]
        files += [path for path in paths if path.suffix.lower() == ".json" and path.is_file()]
        packs += [
            path for path in paths if is_zip(path) and (path.suffix.lower() == SUFFIX or _may_be_pack(path))
        ]
    return sorted(files), sorted(packs)


def _may_be_pack(archive: Path) -> bool:
    """A .zip may be anything, so it counts only if it holds a pack, or is cut too short to tell."""
    try:
        root_of(archive)
    except LevelError:
        return _is_cut(archive)
    return True


def _is_cut(archive: Path) -> bool:
    """Whether a file begins as a zip does, and lacks a zip's end."""
    try:
        with archive.open("rb") as file:
            return file.read(4) == b"PK\x03\x04" and not zipfile.is_zipfile(file)
    except OSError:
        return False


def _in_order(listings: list[Listing]) -> list[Listing]:
    """By `order`, with each group kept together where its first level stands."""
    listings = sorted(listings, key=lambda listing: (listing.order, listing.id))
    groups = list(dict.fromkeys(listing.group for listing in listings))
    return sorted(listings, key=lambda listing: groups.index(listing.group))


def _keys_in(path: Path) -> dict[str, Any]:
    try:
        data = FileSource(path, path.name).data if os.path.isfile(path) else None  # noqa: PTH113 - never raises
    except LevelError:
        return {}
    return data if isinstance(data, dict) else {}


def _texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value.replace("\\", "/")
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(item)


def _mode_in(path: Path, keys: dict[str, Any], within: Path | None) -> str:
    for _ in range(MAX_INHERITANCE):
        base = str(keys.get("extends", "")).replace("\\", "/")
        if "mode" in keys or not is_path(base):
            return same_name(str(keys.get("mode", base.partition("/")[0])), mode_names()) or ""
        if within and problem_in_pack(base, path.parent, within):
            break
        path = Path(os.path.normpath(path.parent / base))
        keys = _keys_in(path)
    return ""


def _listing(path: Path, level_id: str, keys: dict[str, Any], within: Path | None = None) -> Listing:
    text = {key: value for key, value in keys.items() if isinstance(value, str)}
    order = keys.get("order")
    return Listing(
        id=level_id,
        mode=path.parent.name if built_in_id(path) else _mode_in(path, keys, within),
        title=text.get("title") or path.stem,
        description=text.get("description", ""),
        group=text.get("group", ""),
        order=order if isinstance(order, int | float) and order == order else math.inf,
        path=path,
    )
