"""Drafts: copies of unsaved work in the user's folder, which bring it back after a kill."""

import hashlib
import json
from pathlib import Path

from game.files import file_stem, home, write_text
from game.level import Document

_FORMAT = 1


def _draft_of(file: Path) -> Path:
    digest = hashlib.sha256(bytes(file.resolve())).hexdigest()[:12]
    return home() / "drafts" / f"{file_stem(file.stem)}-{digest}.json"


def keep(document: Document) -> None:
    """Raises `OSError`."""
    draft = {
        "format": _FORMAT,
        "file": str(document.path),
        "base": document.saved_text,
        "text": document.text,
    }
    write_text(_draft_of(document.path), json.dumps(draft))


def drop(file: Path) -> None:
    _draft_of(file).unlink(missing_ok=True)


def exists(file: Path) -> bool:
    return _draft_of(file).is_file()


def restore(document: Document) -> bool:
    """Puts a draft's text in the document, as a step of undo. Returns whether there was one to read."""
    path = _draft_of(document.path)
    if not path.is_file():
        return False
    try:
        draft = json.loads(path.read_bytes())
    except ValueError:
        draft = None
    match draft:
        case {"format": 1, "base": str() | None as base, "text": str(text)}:
            document.replace_text(text)
            # The next `refresh` then sees what has become of the file since the draft was made.
            document.saved_text = base
            return True
    # Set aside, so that the next draft does not overwrite it.
    path.replace(path.with_suffix(f".{path.stat().st_mtime_ns}.unread"))
    return False
