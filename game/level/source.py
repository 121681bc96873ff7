"""One file's data, and the way back from a key path to a line and column.

The standard library's parser does the reading. Positions are only worked out for faults.
"""

import os
import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from json import JSONDecoder
from pathlib import Path
from typing import Any

from game.level.encoding import SavedText, plain_text, saved_text
from game.level.faults import Fault, KeyPath, LevelError, fault_in_text
from game.level.limits import MAX_FAULTS, MAX_FILE_BYTES, MAX_FILE_MEGABYTES, MAX_NESTING
from game.level.syntax import NESTED_TOO_DEEP, decoder, parse
from game.level.wording import shown
from game.terminal import command_name

_NOTE = "//"
_GAP = re.compile(r"[\s,:]*")

# A key or an index, with the offsets of the key and of its value.
Member = tuple[str | int, int, int]


class Source:
    """JSON data and where it came from. `faults` are those of its syntax that did not stop the reading."""

    def __init__(self, data: Any, folder: Path, name: str = "level", path: Path | None = None) -> None:
        self.data = data
        self.folder = folder
        self.name = name
        self.path = path
        self.faults: list[Fault] = []

    def fault(self, path: KeyPath, message: str, on_key: bool = False) -> Fault:
        return Fault(self.name, message, path=path)


class FileSource(Source):
    """A JSON file. Raises `LevelError` if nothing can be made of it."""

    def __init__(self, path: Path, name: str, text: str | None = None) -> None:
        """`text` stands in for what the file holds."""
        super().__init__(None, path.parent, name, path)
        self._text = _read_text(path, name, text)
        self._has_duplicates = False
        # By the offset of a list or an object: the members found so far, and the search for the rest.
        self._members: dict[int, tuple[dict[str | int, Member], Iterator[Member]]] = {}
        parsed = parse(self._text, self._make_object)
        self.faults = [fault_in_text(name, self._text, slip.offset, slip.message) for slip in parsed.slips]
        if parsed.strict is None:
            raise LevelError(self.faults, [path])
        self.data = parsed.data
        self._strict = parsed.strict
        self._start = len(parsed.strict) - len(parsed.strict.lstrip())
        if self._has_duplicates:
            self._find_duplicates(self._start)

    def fault(self, path: KeyPath, message: str, on_key: bool = False) -> Fault:
        key = value = self._start
        for step in path:
            if self._strict[value] == '"' and isinstance(step, int):
                key = value = self._character(value, step)
                break
            if (member := self._member(value, step)) is None:
                break
            _, key, value = member
        return fault_in_text(self.name, self._text, key if on_key else value, message, path)

    def _make_object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        members: dict[str, Any] = {}
        for key, value in pairs:
            if key in members:
                self._has_duplicates = True
            elif not key.startswith(_NOTE):
                members[key] = value
        return members

    def _member(self, start: int, key: str | int) -> Member | None:
        found, rest = self._members.setdefault(start, ({}, self._scan(start)))
        while key not in found and (member := next(rest, None)):
            # Of two equal keys the first counts, as in `_make_object`.
            found.setdefault(member[0], member)
        return found.get(key)

    @cached_property
    def _decoder(self) -> JSONDecoder:
        return decoder(self._strict, self._make_object)

    def _scan(self, start: int) -> Iterator[Member]:
        text, skip = self._strict, self._decoder.raw_decode
        if text[start] not in "[{":
            return
        index, at = 0, self._past_gap(start + 1)
        while text[at] not in "]}":
            key, value = index, at
            if text[start] == "{":
                key, end = skip(text, at)
                value = self._past_gap(end)
            yield key, at, value
            index, at = index + 1, self._past_gap(skip(text, value)[1])

    def _past_gap(self, at: int) -> int:
        gap = _GAP.match(self._strict, at)
        return gap.end() if gap else at

    def _character(self, start: int, index: int) -> int:
        at = start + 1
        for _ in range(index):
            if self._strict[at] == '"':
                break
            at += 6 if self._strict.startswith("\\u", at) else 2 if self._strict[at] == "\\" else 1
        return at

    def _find_duplicates(self, start: int) -> None:
        first: dict[str | int, int] = {}
        for key, at, value in self._scan(start):
            if len(self.faults) > MAX_FAULTS:
                return
            if str(key).startswith(_NOTE):
                continue
            if first.setdefault(key, at) != at:
                line = self._text.count("\n", 0, first[key]) + 1
                message = f"{shown(key)} is already set on line {line}. Keep one of the two."
                self.faults.append(fault_in_text(self.name, self._text, at, message))
            self._has_duplicates = False
            self._decoder.raw_decode(self._strict, value)
            if self._has_duplicates:
                self._find_duplicates(value)


def source_of(data: Mapping[str, Any], folder: Path) -> Source:
    """A level given in Python, copied as the JSON data that a file would give."""
    return Source(_as_json(data, ()), folder)


def _as_json(value: Any, path: KeyPath) -> Any:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Mapping | list | tuple) and len(path) >= MAX_NESTING:
        raise LevelError([Fault("level", NESTED_TOO_DEEP, path=path[:3])])
    if isinstance(value, list | tuple):
        return [_as_json(item, (*path, index)) for index, item in enumerate(value)]
    if isinstance(value, Mapping):
        keys = (key for key in value if not str(key).startswith(_NOTE))
        return {str(key): _as_json(value[key], (*path, str(key))) for key in keys}
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise LevelError([Fault("level", f"A level holds JSON data, not a {type(value).__name__}.", path=path)])


def read_saved(path: Path, name: str = "") -> SavedText:
    """Raises `OSError`, or `LevelError` for a file that is too large or is not plain text."""
    with path.open("rb") as file:
        raw = file.read(MAX_FILE_BYTES + 1)
    try:
        if len(raw) > MAX_FILE_BYTES:
            message = f"This file is too large. The file size limit is {MAX_FILE_MEGABYTES} MB."
        elif "\0" in (saved := saved_text(raw)).text:
            message = "This is not a text file. Save the level as plain text, in UTF-8."
        elif saved.text.startswith("{\\rtf"):
            message = "This file is rich text (RTF). Save it as plain text."
        else:
            return saved
    except UnicodeDecodeError:
        message = "This is not a text file, or its end is cut off. Save the level as plain text, in UTF-8."
    raise LevelError([Fault(name or path.name, message, 1, 1)], [path])


def _read_text(path: Path, name: str, unsaved: str | None) -> str:
    try:
        text = plain_text(read_saved(path, name).text if unsaved is None else unsaved)
        if re.sub(r"//.*|/\*(?s:.*?)(?:\*/|\Z)", "", text).strip():
            return text
        message = f"The file is empty. `{command_name()} new MODE FILE` writes a starter level."
    except OSError as error:
        message = f"This file cannot be read: {error.strerror}."
    raise LevelError([Fault(name, message, 1, 1)], [path])
