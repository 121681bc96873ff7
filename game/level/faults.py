"""What is wrong with a level, and where."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from unicodedata import east_asian_width

# Object keys and list indexes. One more index after a text means that character of it.
KeyPath = tuple[str | int, ...]
# What a `check_` or `warn_` method yields: a path from its own object, and a sentence.
Finding = tuple[KeyPath, str]

_EXCERPT_WIDTH = 100


@dataclass(frozen=True, slots=True)
class Fault:
    """One thing to mend. A level given as a dict has no file, so its `line` is 0 and `path` says where."""

    file: str
    message: str
    line: int = 0
    column: int = 0
    path: KeyPath = ()
    # Part of the offending line, and the index in it of the offending character.
    excerpt: str = ""
    caret: int = 0
    warning: bool = False

    @property
    def headline(self) -> str:
        """`file:line:column: message`, safe to print."""
        place = f"{self.file}:{self.line}:{self.column}" if self.line else self.file + _written(self.path)
        return _visible(f"{place}: {'warning: ' * self.warning}{self.message}")

    def __str__(self) -> str:
        if not self.excerpt.strip():
            return self.headline
        before = _visible(self.excerpt[: self.caret])
        indent = sum(2 if east_asian_width(character) in "WF" else 1 for character in before)
        return f"{self.headline}\n    {_visible(self.excerpt)}\n    {' ' * indent}^"


class LevelError(ValueError):
    """A level cannot be loaded. `faults` says why, and `files` are the files whose change could mend it."""

    def __init__(self, faults: Iterable[Fault], files: Iterable[Path] = ()) -> None:
        self.faults = tuple(faults)
        self.files = tuple(files)
        super().__init__(self.faults, self.files)

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


def fault_in_text(file: str, text: str, offset: int, message: str, path: KeyPath = ()) -> Fault:
    """A fault at the character `offset` of a file's text."""
    start = text.rfind("\n", 0, offset) + 1
    left = max(start, offset - _EXCERPT_WIDTH * 3 // 4)
    line = text[left : left + _EXCERPT_WIDTH].partition("\n")[0].replace("\t", " ")
    caret = offset - left
    indent = min(caret, len(line) - len(line.lstrip()))
    number = text.count("\n", 0, offset) + 1
    return Fault(file, message, number, offset - start + 1, path, line[indent:].rstrip(), caret - indent)


def _written(path: KeyPath) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)


def _visible(text: str) -> str:
    """Spells out the characters that a terminal would hide or obey."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
