"""Ways for the forms to read the files that a level inherits from."""

from __future__ import annotations

from functools import lru_cache
from pathlib import Path

from game.level import KeyPath
from game.level.node import Node
from game.level.reading import Reading
from game.level.source import FileSource, Source


class Unchecked(Reading):
    """Faults are for `EditorModel.check` to find: a form shows what it can."""

    def fault(self, node: Node, message: str, below: KeyPath = (), on_key: bool = False) -> None:
        return None


class PrefabReading(Unchecked):
    """A book is made after each key that is typed, so the built-in files are parsed only when they change."""

    def open(self, path: Path, name: str, text: str | None = None) -> Source:
        return _prefab_file(path, name, path.stat().st_mtime_ns)


@lru_cache(maxsize=16)
def _prefab_file(path: Path, name: str, modified: int) -> Source:
    return FileSource(path, name)
