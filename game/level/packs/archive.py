"""A pack's zip: writing one, and unpacking one that anybody may have made."""

import hashlib
import io
import json
import os
import shutil
import stat
import struct
import tempfile
import time
import zlib
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from typing import BinaryIO
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from game.files import home
from game.level.encoding import decode
from game.level.limits import MAX_FILE_BYTES, MAX_PACK_BYTES, MAX_PACK_FILES
from game.level.packs.contents import MANIFEST, TOO_LARGE, TOO_MANY, PackError, check_contents, is_ignored
from game.level.wording import shown

_DAYS_KEPT = 30
# A zip's own records take room too: about 100 bytes for each file, and macOS adds a second file for each.
_MOST_INDEX_BYTES = 8 * 2**20
_MOST_ENTRIES = 3 * MAX_PACK_FILES
_END_RECORD = struct.Struct("<4s6xHI")
_END_SIGNATURE = b"PK\x05\x06"
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
# Windows writes names in the code page of its language, and does not say which.
_CODE_PAGES = ("cp437", "cp850", "cp852", "cp857", "cp866", "cp737", "cp932", "gbk", "cp949", "cp950")


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same zip: it holds no date, owner or path of this computer."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = 3, (stat.S_IFREG | 0o644) << 16
            archive.writestr(entry, files[name], ZIP_DEFLATED)
    return buffer.getvalue()


def unpacked(source: Path | bytes) -> Path:
    """The folder in the user's cache that holds a zip's pack. Raises `PackError` or `OSError`."""
    size = len(source) if isinstance(source, bytes) else source.stat().st_size
    if size > MAX_PACK_BYTES + 2 * _MOST_INDEX_BYTES:
        raise PackError(TOO_LARGE)
    folder = home().resolve() / "unpacked" / _digest(source)
    if (folder / MANIFEST).is_file():
        with suppress(OSError):
            folder.touch()
        return folder
    with io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as file:
        try:
            _unpack(file, folder)
        except (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError, struct.error) as error:
            raise PackError("This pack is damaged or cut short. Download or copy it again.") from error
    _forget_unused(folder.parent)
    return folder


def _digest(source: Path | bytes) -> str:
    if isinstance(source, bytes):
        return hashlib.sha256(source).hexdigest()[:24]
    status = source.stat()
    return _file_digest(source, (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns))


@lru_cache(maxsize=256)
def _file_digest(path: Path, stamp: tuple[int, ...]) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:24]


def _unpack(file: BinaryIO, folder: Path) -> None:
    """Writes nothing until every name and size has passed, and then all or nothing."""
    _check_frame(file)
    with ZipFile(file) as archive:
        entries = _entries(archive)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as scratch:
            draft = Path(scratch, "pack")
            for name, entry in entries.items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                # zipfile reads no more than an entry's stated size, so one that lies is only damaged.
                with archive.open(entry) as packed, (draft / name).open("xb") as out:
                    shutil.copyfileobj(packed, out)
            if not (folder / MANIFEST).is_file():
                shutil.rmtree(folder, ignore_errors=True)
            try:
                draft.rename(folder)
            except OSError:
                # Another process may have unpacked the same zip meanwhile.
                if not (folder / MANIFEST).is_file():
                    raise


def _check_frame(file: BinaryIO) -> None:
    """Refuses what is no zip, and one whose index alone would take long to read."""
    start = file.read(2)
    file.seek(max(0, file.seek(0, os.SEEK_END) - 2**16 - 22))
    _, signature, rest = file.read().rpartition(_END_SIGNATURE)
    if not signature and start != b"PK":
        raise PackError("This is not a pack: a pack is a zip of a folder with pack.json.")
    _, entries, index_bytes = _END_RECORD.unpack_from(signature + rest) if signature else (b"", 0, 0)
    if entries > _MOST_ENTRIES or index_bytes > _MOST_INDEX_BYTES:
        raise PackError(TOO_MANY)


def _entries(archive: ZipFile) -> dict[str, ZipInfo]:
    """The pack's files, by their paths from the folder that holds `pack.json`."""
    if sum(entry.file_size for entry in archive.infolist()) > MAX_PACK_BYTES:
        raise PackError(TOO_LARGE)
    for entry in archive.infolist():
        if entry.flag_bits & _ENCRYPTED:
            raise PackError("This zip has a password. Zip the folder again without one.")
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise PackError("This zip has an unusual kind of compression. Zip the folder again with Deflate.")
        if entry.header_offset < 0:
            raise BadZipFile
    encoding, files = _encoding_of_names(archive), []
    for entry in archive.infolist():
        written = _name(entry, encoding)
        parts = [part for part in written.split("/") if part not in ("", ".")]
        if ".." in parts or PureWindowsPath(written).anchor:
            raise PackError(f"{shown(written)} leads outside the pack.")
        if stat.S_ISLNK(entry.external_attr >> 16):
            raise PackError(f"{shown(written)} is a link, which could lead outside the pack.")
        if parts and not written.endswith("/") and not any(map(is_ignored, parts)):
            files.append(("/".join(parts), entry))
    top = _top_folder([name for name, _ in files])
    files = [(name.removeprefix(top), entry) for name, entry in files if name.startswith(top)]
    check_contents([(name, entry.file_size) for name, entry in files])
    return dict(files)


def _top_folder(names: list[str]) -> str:
    """Zipping a folder, and not what is in it, puts its name before every path."""
    tops = sorted(
        {name.removesuffix(MANIFEST) for name in names if f"/{name}".endswith(f"/{MANIFEST}")}, key=len
    )
    if not tops:
        raise PackError(f"This is not a pack: there is no {MANIFEST} in it.")
    if not all(top.startswith(tops[0]) for top in tops):
        raise PackError("This zip holds several packs. Zip each by itself.")
    return tops[0]


def _name(entry: ZipInfo, encoding: str) -> str:
    name = entry.orig_filename
    if not entry.flag_bits & _UTF8_NAME:
        name = name.encode("cp437").decode(encoding, "replace")
    return normalize("NFC", name).replace("\\", "/")


def _encoding_of_names(archive: ZipFile) -> str:
    """UTF-8 if it fits, as from macOS. Else the code page that spells most names as the levels do."""
    unmarked = [entry for entry in archive.infolist() if not entry.flag_bits & _UTF8_NAME]
    if not any("\ufffd" in _name(entry, "utf-8") for entry in unmarked):
        return "utf-8"
    texts, room = [], MAX_FILE_BYTES
    for entry in archive.infolist():
        if entry.filename.lower().endswith(".json") and entry.file_size <= room:
            room -= entry.file_size
            with archive.open(entry) as file, suppress(UnicodeError):
                texts.append(decode(file.read(entry.file_size)))
    text = normalize("NFC", "".join(texts))
    foreign = [entry for entry in unmarked if not entry.orig_filename.isascii()][:32]

    def mentions(encoding: str) -> int:
        parts = {part for entry in foreign for part in _name(entry, encoding).split("/")[-4:]}
        return sum(part in text or json.dumps(part)[1:-1] in text for part in parts if not part.isascii())

    return max(_CODE_PAGES, key=mentions)


def _forget_unused(cache: Path) -> None:
    with suppress(OSError):
        for folder in cache.iterdir():
            if folder.stat().st_mtime < time.time() - _DAYS_KEPT * 24 * 3600:
                shutil.rmtree(folder, ignore_errors=True)
