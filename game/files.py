"""Where the user's files are, and how they are written without ever being left half-done."""

import os
import time
from contextlib import suppress
from pathlib import Path

_DRAFT = ".fivefold-{}.tmp"
# An older draft is not one that another copy of the game is still writing.
_STALE_SECONDS = 3600
_RETRY_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)


def home() -> Path:
    """The folder for settings, progress, replays and the user's levels. It may not exist yet."""
    if chosen := os.environ.get("FIVEFOLD_HOME"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("Fivefold", appauthor=False)


def write_bytes(path: Path, data: bytes, *, overwrite: bool = True) -> None:
    """Writes all of it or none, making folders as needed. Raises `OSError`, `FileExistsError` included."""
    if not overwrite and os.path.lexists(path):
        raise FileExistsError(f"{path} already exists")
    if path.exists() and not path.is_file() and not path.is_dir():
        path.write_bytes(data)  # A device or a pipe, which a rename would destroy.
        return
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(_DRAFT.format(os.urandom(6).hex()))
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        move(draft, path)
    except OSError as error:
        if error.errno:
            error.filename = str(path)  # The draft's name would mean nothing to the user.
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def move(source: Path, target: Path) -> None:
    """Renames over `target`. Windows refuses while a virus scanner or an indexer has either file open."""
    for pause in _RETRY_SECONDS:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


def files_in(folder: Path, pattern: str) -> list[Path]:
    """Those whose names match, in order; none if the folder is missing or cannot be read."""
    try:
        return sorted(folder.glob(pattern))
    except OSError:
        return []


def sweep_drafts(folder: Path) -> None:
    """Deletes the temporary files that a kill or a power cut left in a folder, or up to two below it."""
    for depth in range(3):
        for draft in files_in(folder, "*/" * depth + _DRAFT.format("*")):
            with suppress(OSError):
                if time.time() - draft.stat().st_mtime > _STALE_SECONDS:
                    draft.unlink()


def write_text(path: Path, text: str, *, overwrite: bool = True) -> None:
    write_bytes(path, text.encode("utf-8", "backslashreplace"), overwrite=overwrite)


def file_stem(text: str) -> str:
    """A user's text as part of a file name that every system accepts."""
    words = "".join(letter if letter.isalnum() else " " for letter in text.lower()).split()
    stem = "-".join(words)[:48].strip("-") or "untitled"
    is_device = stem in ("con", "prn", "aux", "nul") or (stem[:3] in ("com", "lpt") and stem[3:].isdigit())
    return f"{stem}-file" if is_device else stem
