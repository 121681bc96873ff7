"""The state of one load: the faults so far, the files touched, and what names may refer to."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Final, Protocol
from unicodedata import normalize

from game.level.faults import Fault, KeyPath, LevelError
from game.level.limits import MAX_FAULTS
from game.level.node import Node
from game.level.source import FileSource, Source
from game.level.wording import folded

# What reading a value gives once its fault has been reported.
BROKEN: Final[Any] = object()


class PrefabNames(Protocol):
    """What any value needs of the level's prefabs."""

    mode: str

    def name(self, node: Node) -> str | None: ...

    def spelling(self, name: str) -> str | None: ...


@dataclass(frozen=True, slots=True)
class PackRoot:
    """The folder of a pack, which no path in it may leave."""

    folder: Path
    # As the user wrote it, for faults.
    name: str
    # Its id if it is built in, or else the full path of its folder or zip.
    address: str
    # The zip that `folder` was unpacked from.
    archive: Path | None = None

    def holds(self, path: Path) -> bool:
        return path.is_relative_to(self.folder)

    def name_of(self, path: Path) -> str:
        return str(Path(self.name, path.relative_to(self.folder)))

    def address_of(self, level: str) -> str:
        return f"{self.address}/{normalize('NFC', level)}"


@dataclass(slots=True)
class Reading:
    """Passed to everything that reads a part of one level."""

    # The level's own folder, from which every asset path is written.
    folder: Path
    # A resolved level stands alone: no other file is opened for it.
    standalone: bool = False
    pack: PackRoot | None = None
    prefabs: PrefabNames | None = None
    # Dicts serve as ordered sets: a prefab's fault is met again in each prefab that extends it.
    faults: dict[Fault, None] = field(default_factory=dict)
    warnings: dict[Fault, None] = field(default_factory=dict)
    files: dict[Path, None] = field(default_factory=dict)
    # Each asset as written, with its folder, and what it came to.
    assets: dict[tuple[str, Path, str], str] = field(default_factory=dict)
    # How each flag, area and tag was first spelt, by its kind and its folded name.
    spellings: dict[tuple[str, str], str] = field(default_factory=dict)

    def fault(self, node: Node, message: str, below: KeyPath = (), on_key: bool = False) -> Any:
        """Reports a fault, and returns `BROKEN`."""
        self.add(node.fault(message, below, on_key))
        return BROKEN

    def add(self, fault: Fault) -> None:
        if len(self.faults) >= MAX_FAULTS:
            error = self.error()
            last = Fault(fault.file, f"Stopped after {MAX_FAULTS} faults.", fault.line, fault.column)
            raise LevelError([*error.faults, last], error.files)
        self.faults[fault] = None

    def warn(self, node: Node, message: str, below: KeyPath = ()) -> None:
        if len(self.warnings) < MAX_FAULTS:
            self.warnings[replace(node.fault(message, below), warning=True)] = None

    def spelling(self, kind: str, node: Node) -> str:
        """A flag, area or tag as it was first spelt. A tag that is a prefab's name is spelt as that is."""
        prefab = self.prefabs.spelling(node.value) if kind == "tag" and self.prefabs else None
        name = self.spellings.setdefault((kind, folded(node.value)), prefab or node.value)
        if name != node.value:
            node.means(name)
        return name

    def open(self, path: Path, name: str, text: str | None = None) -> Source:
        """Reads a file. One that makes no sense ends the load, since all that builds on it would mislead."""
        self.files[path] = None
        if self.pack and self.pack.holds(path):
            name = self.pack.name_of(path)
        try:
            source = FileSource(path, name, text)
        except LevelError as error:
            self.faults.update(dict.fromkeys(error.faults))
            raise self.error() from None
        for fault in source.faults:
            self.add(fault)
        return source

    def trial(self) -> Reading:
        """A reading whose faults are its own, for trying one way to read a value."""
        return replace(self, faults={}, warnings={})

    def error(self) -> LevelError:
        """The faults so far, file by file from the top."""
        files = list(dict.fromkeys(fault.file for fault in self.faults))
        ordered = sorted(self.faults, key=lambda fault: (files.index(fault.file), fault.line, fault.column))
        return LevelError(ordered, self.touched())

    def touched(self) -> tuple[Path, ...]:
        """Every file whose change could change the level, its own first."""
        return (*self.files, self.pack.archive) if self.pack and self.pack.archive else tuple(self.files)
