"""Where the user's files are, and how they are written without ever being left half-done."""

import os
from pathlib import Path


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
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".fivefold-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        if error.errno:
            error.filename = str(path)  # The draft's name would mean nothing to the user.
        raise
    finally:
        draft.unlink(missing_ok=True)


def write_text(path: Path, text: str, *, overwrite: bool = True) -> None:
    write_bytes(path, text.encode("utf-8", "backslashreplace"), overwrite=overwrite)


def file_stem(text: str) -> str:
    """A user's text as part of a file name that every system accepts."""
    words = "".join(letter if letter.isalnum() else " " for letter in text.lower()).split()
    stem = "-".join(words)[:48].strip("-") or "untitled"
    is_device = stem in ("con", "prn", "aux", "nul") or (stem[:3] in ("com", "lpt") and stem[3:].isdigit())
    return f"{stem}-file" if is_device else stem
