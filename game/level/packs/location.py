"""Finding a pack, and the pack that a level belongs to."""

import os
import posixpath
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from game.level.faults import Fault, LevelError
from game.level.packs.archive import unpacked
from game.level.packs.contents import MANIFEST, SUFFIX, PackError, check_folder
from game.level.paths import data_folder
from game.level.reading import PackRoot
from game.level.source import FileSource
from game.level.wording import folded, same_name
from game.registry import mode_names

ZIP_SUFFIXES = (SUFFIX, ".zip")
_OWN_KEYS = ("levels", "level", "title", "author", "unlock", "carry")

# Unlike the methods of `Path`, these never raise.
_is_file, _is_folder, _real = os.path.isfile, os.path.isdir, os.path.realpath


def built_in_packs(mode: str) -> list[str]:
    """The ids of the packs in `levels/MODE/`, such as `zomzom/outbreak`."""
    return sorted(f"{mode}/{path.parent.name}" for path in (data_folder(mode) / mode).glob(f"*/{MANIFEST}"))


def is_zip(path: Path) -> bool:
    return path.suffix.lower() in ZIP_SUFFIXES and _is_file(path)


def is_manifest(path: Path) -> bool:
    """A level, or another program's file, may have the same name. One that cannot be read counts."""
    if path.name != MANIFEST or not _is_file(path):
        return False
    keys = _keys_in(path)
    return not keys or (keys.keys().isdisjoint(("mode", "extends")) and not keys.keys().isdisjoint(_OWN_KEYS))


def is_pack(source: str | os.PathLike[str]) -> bool:
    """Whether this names a whole pack, sound or not: an id, a zip, a folder or its `pack.json`."""
    written = os.fspath(source)
    path = _built_in_folder(written) or Path(written)
    return bool(written) and (is_zip(path) or is_manifest(path) or is_manifest(path / MANIFEST))


def root_of(source: str | os.PathLike[str] | bytes) -> PackRoot:
    """Where a pack's files are, once unpacked. Raises `LevelError`."""
    if isinstance(source, bytes):
        with _as_faults("pack"):
            folder = unpacked(source)
        return PackRoot(folder, "pack", str(folder))
    name = os.fspath(source)
    path = _built_in_folder(name) or Path(name)
    if not is_pack(name):
        what = f"There is no {MANIFEST} in this folder." if _is_folder(name) else "There is no such pack."
        raise LevelError([Fault(name, what, 1, 1)])
    if not is_zip(path):
        return _folder_root(path.parent, str(path.parent)) if _is_file(path) else _folder_root(path, name)
    with _as_faults(name, path.absolute()):
        return PackRoot(unpacked(path), name, _real(path), Path(_real(path)))


def find_in_pack(written: str) -> tuple[PackRoot, str] | None:
    """The pack that a level's id or path leads into, and the rest of the path. Raises `LevelError`."""
    mode, _, rest = written.replace("\\", "/").partition("/")
    pack, _, rest = rest.partition("/")
    if rest and _built_in_folder(f"{mode}/{pack}"):
        return root_of(f"{mode}/{pack}"), rest if rest.endswith(".json") else f"{rest}.json"
    path = Path(written)
    if archive := next(filter(is_zip, path.parents), None):
        return root_of(archive), path.relative_to(archive).as_posix()
    # Links are not followed yet: a level that is a link out of its pack must be seen as one.
    whole = Path(os.path.abspath(written))  # noqa: PTH100
    for depth, folder in enumerate(whole.parents if _is_file(whole) else ()):
        if _lists(folder / MANIFEST, inside := whole.relative_to(folder).as_posix()):
            name = path.parents[depth] if depth < len(path.parents) and ".." not in path.parts else folder
            return _folder_root(folder, str(name)), inside
    return None


def _built_in_folder(written: str) -> Path | None:
    parts = written.replace("\\", "/").split("/")
    mode = same_name(parts[0], mode_names()) if len(parts) == 2 else None
    found = mode and same_name("/".join(parts), built_in_packs(mode))
    return data_folder(mode) / found if mode and found else None


def _folder_root(folder: Path, name: str) -> PackRoot:
    folder = Path(_real(folder))
    with _as_faults(name, folder / MANIFEST):
        check_folder(folder)
    pack_id = f"{folder.parent.name}/{folder.name}"
    address = pack_id if _built_in_folder(pack_id) == folder else str(folder)
    return PackRoot(folder, name.rstrip("/\\") or name, address)


def _lists(manifest: Path, level: str) -> bool:
    names = (_keys_in(manifest) or {}).get("levels") if _is_file(manifest) else None
    return isinstance(names, list) and any(
        folded(posixpath.normpath(str(name).replace("\\", "/"))) == folded(level) for name in names
    )


def _keys_in(path: Path) -> dict[str, Any] | None:
    if not Path(_real(path)).is_relative_to(_real(path.parent)):
        return None
    try:
        data = FileSource(path, path.name).data
    except LevelError:
        return None
    return data if isinstance(data, dict) else None


@contextmanager
def _as_faults(name: str, *files: Path) -> Iterator[None]:
    try:
        yield
    except PackError as error:
        raise LevelError([Fault(name, str(error), 1, 1)], files) from None
    except OSError as error:
        message = f"This pack cannot be opened: {error.strerror or error}."
        raise LevelError([Fault(name, message, 1, 1)], files) from None
