"""How a replay names the folder of its level's images and sounds, without telling of its author's disk.

A folder near the replay is named by a short relative path, which holds when both move. Any other is named
by a mark that only this user's Fivefold home can turn back into a path.
"""

import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from game.files import home, write_bytes


def written_folder(folder: str, replay: Path) -> str:
    if not folder:
        return ""
    beside = replay.resolve().parent
    with suppress(ValueError, RuntimeError):  # On another drive, or with no home folder.
        if _is_near(Path(folder), beside):
            return Path(os.path.relpath(folder, beside)).as_posix()
    name = hashlib.sha256(os.fsencode(folder)).hexdigest()[:16]
    with suppress(OSError):
        write_bytes(home() / "folders" / name, os.fsencode(folder), overwrite=False)
    return f"@{name}"


def folder_meant(written: str, replay: Path) -> str:
    """The full path, or "" if it is not known here."""
    if re.fullmatch(r"@[0-9a-f]{16}", written):
        try:
            return os.fsdecode((home() / "folders" / written[1:]).read_bytes())
        except OSError:
            return ""
    # Only ever a relative path: a file from elsewhere must not send us to a network share.
    usable = written and written.isprintable() and not PureWindowsPath(written).anchor
    return os.path.normpath(replay.resolve().parent / written) if usable else ""


def _is_near(folder: Path, beside: Path) -> bool:
    shared = Path(os.path.commonpath([folder, beside]))
    named = folder.relative_to(shared).parts
    if not named or shared.is_relative_to(home().resolve()):
        return True
    return not Path.home().resolve().is_relative_to(shared) and (shared == beside or len(named) == 1)
