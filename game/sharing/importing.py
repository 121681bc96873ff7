"""Finding the importer for a file or a pasted text, and the exporter for a level."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from game.level import Level
from game.level.encoding import decode
from game.level.wording import either, shown
from game.mode import Importer, ImportRequest
from game.registry import mode_named, mode_names, resolve
from game.sharing.bundle import Bundle, bundle_of_data
from game.sharing.codes import MOST_PASTED, PREFIX, is_code, read_code


def _importers() -> list[Importer]:
    """Mods' come first, so that one can claim a kind of file."""
    found = (resolve(each) for mode in map(mode_named, reversed(mode_names())) for each in mode.importers)
    return sorted(found, key=lambda each: each.is_fallback)


def importer_for(source: str) -> Importer:
    """Raises `ValueError` if there is none."""
    is_file = os.path.isfile(source)  # noqa: PTH113 - never raises
    for importer in _importers():
        if importer.recognises(source) and not (is_file and importer.reads_pasted_text):
            return importer
    kinds = either(["a file", *(each.reads for each in _importers() if each.reads_pasted_text)], "nor")
    raise ValueError(f'{shown(source)} is neither {kinds}. A share code starts with "{PREFIX}".')


def read_text(file: BinaryIO) -> str:
    """Reads only enough to tell that a code is too large. What is not text gives ""."""
    try:
        return decode(file.read(MOST_PASTED + 2))
    except UnicodeError:
        return ""


def text_to_paste(path: Path) -> str:
    """The text of a file that holds a code or a fumen, or else "". A level or a map may only mention one."""
    if not os.path.isfile(path):  # noqa: PTH113 - never raises
        return ""
    try:
        with path.open("rb") as file:
            text = read_text(file)
    except OSError:
        return ""
    if path.suffix.lower() == ".json" or text.lstrip().startswith(("{", "<")):
        return ""
    known = is_code(text) or any(each.reads_pasted_text and each.recognises(text) for each in _importers())
    return text if known else ""


def read_pasted(text: str, folder: Path) -> tuple[Bundle, tuple[str, ...]]:
    """The level of a share code or a fumen, with notes on it. Raises `ValueError`, in a player's words."""
    if is_code(text):
        return read_code(text), ()
    for importer in _importers():
        if importer.reads_pasted_text and importer.recognises(text):
            imported = importer.convert(ImportRequest(source=text, folder=folder))
            return bundle_of_data(imported.data), imported.notes
    raise ValueError(f'Copy a share code first: it starts with "{PREFIX}". A fumen works too.')


def exported(level: Level, kind: str) -> str:
    """A level in another program's form, such as "fumen". Raises `ValueError`, in a designer's words."""
    mode = mode_named(level.mode)
    if kind not in mode.exporters:
        raise ValueError(f"A {mode.title} level cannot be written as a {kind}.")
    export: Callable[[Level], str] = resolve(mode.exporters[kind])
    return export(level)
