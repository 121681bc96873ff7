"""`Document`: a level file being edited, with its undo history."""

from __future__ import annotations

import json
import os
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from game.files import write_bytes
from game.level.faults import Fault, LevelError, fault_in_text
from game.level.merging import clashing_line, merged
from game.level.source import read_saved
from game.level.spans import JsonText

# Past this many characters of history, the oldest steps are forgotten.
_MOST_HISTORY = 200_000_000


class ConflictError(OSError):
    """The file was changed by something else, and saving would overwrite that."""


class Document:
    """An edit changes only its own part of the text: comments, order, layout and encoding stay.

    A path is a sequence of keys and indexes. One that leads nowhere raises `KeyError` or `IndexError`.
    While the syntax is broken, an edit raises `LevelError` and the text stays as it is.
    """

    def __init__(self, path: str | os.PathLike[str], text: str) -> None:
        """A document for a file that does not exist yet."""
        self.path = Path(path).absolute()
        # The file's text when it was last read or written, or None if there was no file.
        self.saved_text: str | None = None
        # Why `refresh` last gave "conflict", as a sentence.
        self.clash = ""
        self._encoding, self._mark = "utf-8", b""
        self._now = JsonText(text)
        self._undo: list[str] = []
        self._redo: list[str] = []
        self._grouping = False
        self._last_step: Hashable = None

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> Document:
        """Raises `OSError`, or `LevelError` for a file that is too large or is not text."""
        document = cls(path, "")
        text, document._encoding, document._mark = read_saved(document.path)
        document.saved_text, document._now = text, JsonText(text)
        return document

    # Reading

    @property
    def text(self) -> str:
        """With the file's own line ends, and no byte-order mark."""
        return self._now.text

    @property
    def data(self) -> Any:
        """The text as JSON data, or None while its syntax is broken. Do not change it."""
        return self._now.data

    @property
    def modified(self) -> bool:
        return self.text != self.saved_text

    def get(self, path: Sequence[str | int], default: Any = None) -> Any:
        return value_at(self.data, path, default)

    def text_at(self, path: Sequence[str | int]) -> str:
        """The value as it is written, comments and all; or nothing."""
        return self._editable().text_at(tuple(path))

    # Editing

    def set(self, path: Sequence[str | int], value: Any) -> None:
        """Makes any keys that are missing. Of a list or an object, it rewrites only what differs."""
        self._edit(self._editable().with_value(tuple(path), _as_json(value)))

    def insert(self, path: Sequence[str | int], value: Any) -> None:
        """Adds an item to a list, at the index that ends `path`."""
        self._edit(self._editable().with_item(tuple(path), _as_json(value)))

    def delete(self, path: Sequence[str | int]) -> None:
        self._edit(self._editable().without(tuple(path)))

    def rename(self, path: Sequence[str | int], name: str) -> None:
        """Changes the key that ends `path`, in its place."""
        if name != path[-1] and self.get((*path[:-1], name), ...) is not ...:
            raise ValueError(f"There is a key {json.dumps(name, ensure_ascii=False)} already.")
        self._edit(self._editable().with_key(tuple(path), name))

    def swap(self, first: Sequence[str | int], second: Sequence[str | int]) -> None:
        """Exchanges two members of one list or object."""
        if tuple(first[:-1]) != tuple(second[:-1]):
            raise ValueError("Only members of one list or object can change places.")
        self._edit(self._editable().with_swapped(tuple(first), tuple(second)))

    def replace_text(self, text: str) -> None:
        with self.group():
            self._now = JsonText(text)

    def _editable(self) -> JsonText:
        if slips := self._now.slips:
            raise LevelError(fault_in_text(self.path.name, self.text, s.offset, s.message) for s in slips)
        return self._now

    def _edit(self, text: str) -> None:
        edited = JsonText(_escaped(text, self._encoding))
        if edited.slips:  # The value is nested past the limit.
            raise LevelError([Fault(self.path.name, edited.slips[0].message)])
        with self.group():
            self._now = edited

    # Undo

    @contextmanager
    def group(self, step: Hashable = None) -> Iterator[None]:
        """Makes the edits inside it one step of undo, or takes them all back if it ends in an error.

        Groups in a row that name the same `step`, such as the frames of one drag, are one step too.
        """
        before, outer, self._grouping = self._now, self._grouping, True
        try:
            yield
        except BaseException:
            self._now = before
            raise
        finally:
            self._grouping = outer
        if outer or self.text == before.text:
            return
        if step is None or step != self._last_step:
            self._undo.append(before.text)
            del self._undo[: -max(1, _MOST_HISTORY // (len(before.text) + 1))]
        self._redo.clear()
        self._last_step = step
        if self._undo[-1] == self.text:  # A drag has come back to where it began.
            self._undo.pop()
            self._last_step = None

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def undo(self) -> bool:
        """Returns whether there was a step to undo."""
        return self._travel(self._undo, self._redo)

    def redo(self) -> bool:
        return self._travel(self._redo, self._undo)

    def _travel(self, source: list[str], target: list[str]) -> bool:
        if not source:
            return False
        target.append(self.text)
        self._now, self._last_step = JsonText(source.pop()), None
        return True

    # The file

    def save(self, *, overwrite: bool = False) -> None:
        """Writes all or nothing. Raises `ConflictError` if the file has changed, unless `overwrite`."""
        if not overwrite and self.path.exists():
            if not self.modified:
                return
            try:
                changed = read_saved(self.path)[0] not in (self.saved_text, self.text)
            except LevelError:
                changed = True
            if changed:
                raise ConflictError(f"{self.path.name} was changed by something else, and was left as it is.")
        write_bytes(self.path, self._mark + _escaped(self.text, self._encoding).encode(self._encoding))
        self.saved_text, self._last_step = self.text, None

    def refresh(self, *, discard: bool = False) -> Literal["same", "updated", "conflict"]:
        """Takes in a change made to the file, as a step of undo. Raises as `open` does.

        Unsaved edits to other lines are kept. If both changed the same line, nothing happens and the
        result is "conflict": then `save(overwrite=True)`, or `refresh(discard=True)` to take the file's.
        """
        try:
            theirs, self._encoding, self._mark = read_saved(self.path)
        except FileNotFoundError:
            self.saved_text = None
            return "same"
        if theirs == self.saved_text and not discard:
            return "same"
        text = theirs if discard or self.text in (self.saved_text, theirs) else self._merged(theirs)
        if text is None:
            self.clash = self._clash_with(theirs)
            return "conflict"
        self.replace_text(text)
        self.saved_text = theirs
        return "updated"

    def _clash_with(self, theirs: str) -> str:
        if slips := JsonText(theirs).slips:
            line = theirs.count("\n", 0, slips[0].offset) + 1
            return f"Its syntax is broken on line {line}. Mend that, and it can join your edits."
        if self.saved_text and (both := clashing_line(self.saved_text, self.text, theirs)):
            return f"Line {both} was changed both there and here."
        return "Its changes clash with yours."

    def _merged(self, theirs: str) -> str | None:
        text = None if self.saved_text is None else merged(self.saved_text, self.text, theirs)
        both = JsonText(text or "")
        return None if both.slips or both.repeats_a_key else text


def value_at(data: Any, path: Sequence[str | int], default: Any = None) -> Any:
    for step in path:
        holder: type[Any] = dict if isinstance(step, str) else list
        if not isinstance(data, holder):
            return default
        try:
            data = data[step]
        except LookupError:
            return default
    return data


def _as_json(value: Any) -> Any:
    """Tuples become lists. Raises `TypeError` or `ValueError` for what JSON cannot hold."""
    return json.loads(json.dumps(value, allow_nan=False))


def _escaped(text: str, encoding: str) -> str:
    """Writes as JSON's escapes the characters that the file's encoding lacks."""
    if text.isascii():
        return text
    lacking = (each for each in set(text) if not each.encode(encoding, "ignore"))
    return text.translate({ord(each): json.dumps(each)[1:-1] for each in lacking})
