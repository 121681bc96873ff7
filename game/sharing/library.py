"""Changes to the folder of the player's own levels. Each raises `OSError` or `ValueError`."""

import json
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

from game.files import file_stem, home, write_bytes
from game.level import Document, load_level
from game.level.catalogue import built_in_ids
from game.level.checking import check_pack
from game.level.inheritance import FORMAT
from game.level.packs.archive import zipped
from game.level.packs.contents import MANIFEST, SUFFIX, check_contents
from game.level.packs.installing import numbered_names
from game.level.packs.location import built_in_packs, is_zip
from game.level.packs.packing import used_files
from game.level.wording import same_name
from game.level.writing import schema_link
from game.registry import mode_names
from game.replay import SUFFIX as REPLAY_SUFFIX
from game.sharing.bundle import Bundle, bundle_of, bundle_to_send

_LONGEST_TITLE = 200


def levels_folder() -> Path:
    return home() / "levels"


def new_file(title: str = "My level") -> Path:
    return next(path for path in _names(levels_folder(), title) if not path.exists())


def _names(folder: Path, title: str) -> Iterator[Path]:
    stem = file_stem(title)
    return (folder / f"{stem}{f'-{number}' * (number > 1)}.json" for number in count(1))


def add(bundle: Bundle) -> Path:
    """Writes a level under a name made of its title. If the same one is there already, it gives that."""
    for level in _names(levels_folder(), str(bundle.get("title") or "Level")):
        files = bundle.placed_at(level)
        if all(not path.exists() or path.read_bytes() == data for path, data in files.items()):
            break
    for path, data in files.items():
        if not path.exists():
            write_bytes(path, data, overwrite=False)
    return level


def is_read_only(source: str) -> bool:
    """Whether this names a level that comes with the game, or one in a zip."""
    written = source.replace("\\", "/")
    packs = [pack for mode in mode_names() for pack in built_in_packs(mode)]
    in_built_in_pack = written.count("/") == 2 and same_name(written.rpartition("/")[0], packs)
    return bool(
        same_name(written, built_in_ids()) or in_built_in_pack or any(map(is_zip, Path(source).parents))
    )


def add_copy(source: str) -> Path:
    """A copy to edit, with the level's comments and its own files."""
    level = load_level(source)
    title = _title_of_copy(level.title or Path(source).stem)
    link = schema_link(new_file(title), level.mode)
    bundle = bundle_of(source)
    keys = {"$schema": bundle.get("$schema") and link, "title": title, "group": None, "order": None}
    return add(bundle.changed(keys))


def duplicate(file: Path, title: str) -> Path:
    """Beside the original, so that its paths hold. It may have faults."""
    copy = next(path for path in _names(file.parent, f"{file.stem} copy") if not path.exists())
    write_bytes(copy, file.read_bytes(), overwrite=False)
    # With broken syntax, it keeps its title.
    with suppress(ValueError, LookupError):
        rename(copy, _title_of_copy(title))
    return copy


def _title_of_copy(title: str) -> str:
    return title[: _LONGEST_TITLE - len(" (copy)")] + " (copy)"


def rename(file: Path, title: str) -> None:
    """Changes the title. The file keeps its name, which results, packs and `extends` know it by."""
    document = Document.open(file)
    if document.data is not None and not isinstance(document.data, dict):
        raise ValueError(f"{file.name} is not a level, so it has no title.")
    document.set(("title",), title)
    document.save()


def move_to_trash(*paths: Path) -> dict[Path, Path]:
    """Moves those that exist to a new folder in `trash/`. Returns where each went, for `restore`."""
    stamp = f"{datetime.now():%Y-%m-%d %H.%M.%S}"
    folder = next(each for each in numbered_names(home() / "trash", stamp, "") if not each.exists())
    moved = {path: folder / path.name for path in paths if path.exists()}
    for path, target in moved.items():
        folder.mkdir(parents=True, exist_ok=True)
        shutil.move(path, target)
    return moved


def delete(path: Path) -> dict[Path, Path]:
    """A level with its proof, or a pack. Images and sounds stay, since other levels may use them."""
    return move_to_trash(path, *([path.with_suffix(REPLAY_SUFFIX)] if path.suffix == ".json" else []))


def restore(moved: Mapping[Path, Path]) -> None:
    if taken := next((path for path in moved if path.exists()), None):
        raise ValueError(f"There is a new {taken.name}. The old one is in {moved[taken].parent}.")
    for path, target in moved.items():
        shutil.move(target, path)
        with suppress(OSError):
            target.parent.rmdir()


def export_pack(levels: Sequence[str], about: Mapping[str, Any]) -> Path:
    """Zips levels, in this order, into a new file in `exports/`. `about` holds the other keys of the pack."""
    files: dict[Path, bytes] = {}
    listed = []
    for source in levels:
        name = next(path for path in _names(Path(), Path(source).stem) if _is_free(path, files))
        files |= bundle_to_send(source).changed({"$schema": None}).placed_at(name)
        listed.append(name.name)
    manifest = json.dumps({"format": FORMAT, **about, "levels": listed}, indent=2, ensure_ascii=False)
    named = {path.as_posix(): data for path, data in files.items()} | {MANIFEST: manifest.encode()}
    check_contents([(name, len(data)) for name, data in named.items()])
    archive = zipped(named)
    used_files(check_pack(archive))
    names = numbered_names(home() / "exports", file_stem(about["title"]), SUFFIX)
    target = next(path for path in names if not path.exists() or path.read_bytes() == archive)
    write_bytes(target, archive)
    return target


def _is_free(path: Path, files: Mapping[Path, bytes]) -> bool:
    return path not in files and path.name != MANIFEST
