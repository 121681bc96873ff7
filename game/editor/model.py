"""`EditorModel`: a document, the level that it makes, and what is wrong with it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Any

from components.core.prefab import Recipe
from game.editor import drafts
from game.level import Document, Fault, KeyPath, Level, LevelError
from game.level.document import value_at
from game.level.loader import inherited_data, load_text
from game.level.options import as_flags, variations
from game.level.wording import same_name
from game.level.writing import starter_text
from game.mode import Mode
from game.registry import mode_named, mode_names


class EditorModel:
    """Canvases and forms read with `get`, and edit with `set`, `insert`, `remove` and `reset`.

    `get` follows each edit at once, and gives unchecked JSON data, so that a faulty level can be shown.
    `level` and `faults` wait for `check`, which is too slow for every frame of a stroke.
    """

    def __init__(self, document: Document) -> None:
        self.document = document
        # The last version that had no fault, if there has been one.
        self.level: Level | None = None
        # Those that the palette offers, by name, even while the level has faults.
        self.prefabs: Mapping[str, Recipe] = {}
        # Warnings too, after the faults.
        self.faults: tuple[Fault, ...] = ()
        # Every file whose change could alter the level.
        self.files: tuple[Path, ...] = ()
        # What the designer picked on the canvas or in the list of faults, for the forms to show.
        self.selected: KeyPath = ()
        # Whether the file and the document have changed in ways that cannot be merged.
        self.conflict = False
        self.recovered = drafts.restore(document)
        # How often `level` and `prefabs` have been made, to key a cache with.
        self.checks = 0
        self._checked: str | None = None
        self._merged_text: str | None = None
        self._version = 0
        self._data: dict[str, Any] = {}
        self._extends: Any = None
        self._base: dict[str, Any] = {}
        self.refresh()

    @classmethod
    def open(cls, file: Path, mode: str | None = None) -> EditorModel:
        """A file that is missing starts from its draft, or as `mode`'s starter. Raises as `Document` does."""
        if file.exists():
            return cls(Document.open(file))
        return cls(Document(file, starter_text(mode, file) if mode else ""))

    # Reading

    @property
    def data(self) -> dict[str, Any]:
        """The level over all that it extends. While the syntax is broken, it is as it last was."""
        own = self.document.data
        if self._merged_text != self.document.text and isinstance(own, dict):
            if (extends := own.get("extends")) != self._extends:
                self._extends, self._base = extends, inherited_data(extends, self.document.path)
            self._merged_text, self._data = self.document.text, over(own, self._base)
            self._version += 1
        return self._data

    @property
    def version(self) -> int:
        """It changes whenever `data` does, so it can key a cache."""
        return self._version if self.data else 0

    def get(self, path: KeyPath, default: Any = None) -> Any:
        """What is written or inherited there. If that is not of `default`'s type, it gives `default`."""
        value = value_at(self.data, path)
        wanted = int | float if type(default) is float else type(default)
        return value if default is None or isinstance(value, wanted) else default

    def inherited(self, path: KeyPath) -> Any:
        """What `extends` gives there, or None."""
        return value_at(self._base, path) if self.data else None

    @property
    def mode(self) -> Mode[Any] | None:
        name = same_name(self.get(("mode",), ""), mode_names())
        return mode_named(name) if name else None

    @property
    def errors(self) -> list[Fault]:
        return [fault for fault in self.faults if not fault.warning]

    # Editing

    def set(self, path: KeyPath, value: Any) -> None:
        with self._editing(path):
            self.document.set(path, value)

    def set_each(self, values: Mapping[KeyPath, Any]) -> None:
        """Replaces values that exist. An edit reads the whole text, so those in one list are made as one."""
        lists: dict[KeyPath, list[Any]] = {}
        for path, value in values.items():
            if (key := path[:1]) not in lists and path[1:] and (items := self.get(key, [])):
                lists[key] = deepcopy(items)
            if key in lists:
                value_at(lists[key], path[1:-1])[path[-1]] = value
            else:
                self.set(path, value)
        for key, items in lists.items():
            self.set(key, items)

    def insert(self, path: KeyPath, value: Any) -> None:
        with self._editing(path):
            self.document.insert(path, value)

    def remove(self, path: KeyPath) -> None:
        """Takes a value away, with a `null` if it would otherwise be inherited."""
        with self._editing(path):
            if all(isinstance(step, str) for step in path) and self.inherited(path) is not None:
                self.document.set(path, None)
            else:
                self.document.delete(path)

    def reset(self, path: KeyPath) -> None:
        """Goes back to the inherited value, or the default."""
        if self.document.get(path, ...) is not ...:
            self.document.delete(path)

    @contextmanager
    def _editing(self, path: KeyPath) -> Iterator[None]:
        try:
            with self.document.group():
                self._own_lists(path[:-1])
                yield
        except LookupError as error:
            raise ValueError(f'"{path[0]}" cannot be edited here until its fault is mended.') from error

    def _own_lists(self, path: KeyPath) -> None:
        """A list is inherited whole or not at all, so it is copied into the file before it is edited."""
        for depth in range(1, len(path) + 1):
            if isinstance(items := self.get(path[:depth]), list) and self.document.get(path[:depth]) is None:
                self.document.set(path[:depth], items)

    # Checking and saving

    @property
    def checked(self) -> bool:
        """Whether `level` and `faults` are those of the present text."""
        return self._checked == self.document.text

    def check(self) -> None:
        if self.checked:
            return
        self._checked, path = self.document.text, self.document.path
        self.checks += 1
        try:
            self.level = load_text(self.document.text, path)
            self.faults, files = (
                (*self._faults_of_choices(self.level), *self.level.warnings),
                self.level.files,
            )
            self.prefabs = self.level.prefabs
        except LevelError as error:
            self.faults, files = error.faults, error.files
            self.prefabs = (
                self._starter_prefabs(self.get(("prefabs",), {})) or self.prefabs or self._starter_prefabs({})
            )
        self.files = tuple(dict.fromkeys((path, *files)))

    def _faults_of_choices(self, level: Level) -> Iterator[Fault]:
        """Those that only a choice other than the default brings. Each choice is tried alone."""
        for choices in variations(level.options, combined=False):
            try:
                load_text(self.document.text, self.document.path, choices)
            except LevelError as error:
                note = f"(With {as_flags(choices)}.)"
                yield from (replace(fault, message=f"{fault.message} {note}") for fault in error.faults)

    def _starter_prefabs(self, own: dict[str, Any]) -> Mapping[str, Recipe]:
        """The prefabs of the mode's starter, with `own` added. None of them, if that has a fault."""
        if self.mode is None:
            return {}
        starter = Document(self.document.path, starter_text(self.mode.name, self.document.path))
        try:
            starter.set(("prefabs",), starter.get(("prefabs",), {}) | own)
            return load_text(starter.text, starter.path).prefabs
        except ValueError:
            return {}

    def refresh(self, *, discard: bool = False) -> bool:
        """Reads all the level's files again. Returns whether the document changed."""
        outcome = self.document.refresh(discard=discard)
        self.conflict = outcome == "conflict"
        self._checked = self._merged_text = self._extends = None
        self._base = {}
        self.check()
        return outcome == "updated"

    def keep_draft(self) -> None:
        if self.document.modified:
            drafts.keep(self.document)
        else:
            drafts.drop(self.document.path)

    def save(self, *, overwrite: bool = False) -> None:
        """Saves whatever the faults. In a `conflict` it raises `ConflictError`, unless `overwrite`."""
        if not overwrite:
            self.refresh()
        self.document.save(overwrite=overwrite)
        self.conflict = False
        self.keep_draft()


def over(own: Any, base: Any) -> Any:
    """As `extends` has it: objects merge, and all else replaces."""
    if not (isinstance(own, dict) and isinstance(base, dict)):
        return own
    return base | {key: over(value, base.get(key)) for key, value in own.items()}
