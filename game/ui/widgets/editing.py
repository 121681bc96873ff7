"""The text and caret of a one-line field."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(slots=True)
class LineEditor:
    """A field starts with all its text selected, so that typing replaces it."""

    text: str
    on_change: Callable[[str], object]
    limit: int
    caret: int = 0
    selected: bool = True

    def type(self, typed: str) -> None:
        typed = "".join(filter(str.isprintable, typed))
        if typed:
            start, end = (0, len(self.text)) if self.selected else (self.caret, self.caret)
            self._replace(start, end, typed[: max(0, self.limit - len(self.text) + end - start)])

    def key(self, name: str) -> bool:
        """Moves the caret or deletes. Returns whether the key is one that does."""
        end = len(self.text)
        left, right = (0, end) if self.selected else (max(0, self.caret - 1), min(end, self.caret + 1))
        moves = {"LEFT": left, "RIGHT": right, "HOME": 0, "END": end}
        if name in moves:
            self.caret, self.selected = moves[name], False
        elif name in ("BACKSPACE", "DELETE") and self.selected:
            self._replace(0, end, "")
        elif name == "BACKSPACE":
            self._replace(left, self.caret, "")
        elif name == "DELETE":
            self._replace(self.caret, right, "")
        else:
            return False
        return True

    def count(self, step: int) -> None:
        """Adds `step` to the number in the field, for pads, which cannot type."""
        number = int(self.text) if self.text.isdecimal() else 0
        self._replace(0, len(self.text), str(max(0, number + step))[: self.limit])

    def _replace(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]
        self.caret, self.selected = start + len(text), False
        self.on_change(self.text)
