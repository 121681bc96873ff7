"""The text, caret and selection of a field, and where its characters lie."""

from __future__ import annotations

import unicodedata
from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from math import inf
from typing import NamedTuple

from game.ui.render import fonts

_JOINER = "\u200d"


class Line(NamedTuple):
    """One line on screen. `edges` has the x of each place for the caret, as a share of the font size."""

    start: int
    text: str
    edges: tuple[float, ...]

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def x_of(self, index: int) -> float:
        return self.edges[min(max(index - self.start, 0), len(self.text))]


@lru_cache(maxsize=128)
def laid_out(text: str, face: fonts.Face, room: float) -> tuple[Line, ...]:
    """`text` in lines no wider than `room`. With endless room it is one line."""
    lines, start = [], 0
    for part in (text,) if room == inf else fonts.wrapped(text, face, room):
        tabular = fonts.is_figure(part)
        widths = (fonts.glyph(each if each.isprintable() else " ", face, tabular)[1] for each in part)
        lines.append(Line(start, part, (0.0, *accumulate(widths))))
        start += len(part)
        # Wrapping drops the space or the line end at which it breaks.
        start += text[start : start + 1] in (" ", "\n")
    return tuple(lines)


@dataclass(slots=True)
class TextEditor:
    """The selection runs from `anchor` to `caret`. `room` is the width to wrap at, in font sizes."""

    text: str
    on_change: Callable[[str], object]
    limit: int
    face: fonts.Face = "regular"
    room: float = inf
    anchor: int = 0
    caret: int = 0

    @property
    def multiline(self) -> bool:
        return self.room != inf

    @property
    def lines(self) -> tuple[Line, ...]:
        return laid_out(self.text, self.face, self.room)

    @property
    def row(self) -> int:
        """The index of the caret's line."""
        return bisect(self.lines, self.caret, key=lambda line: line.start) - 1

    @property
    def span(self) -> tuple[int, int]:
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    @property
    def selection(self) -> str:
        return self.text[slice(*self.span)]

    def show(self, text: str) -> None:
        """Takes the text as its owner has it, which undo may have changed."""
        self.text, self.anchor, self.caret = text, min(self.anchor, len(text)), min(self.caret, len(text))

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self.text)

    def select_word(self) -> None:
        self.anchor = self.caret
        while self.anchor and _in_word(self.text[self.anchor - 1]):
            self.anchor -= 1
        while self.caret < len(self.text) and _in_word(self.text[self.caret]):
            self.caret += 1

    def index_at(self, x: float, row: int) -> int:
        line = self.lines[min(max(row, 0), len(self.lines) - 1)]
        places = (at for at in range(line.start, line.end + 1) if not self._inside_letter(at))
        return min(places, key=lambda at: abs(line.x_of(at) - x), default=line.start)

    def type(self, typed: str) -> None:
        typed = typed.replace("\r\n", "\n").replace("\t", " " * (len(typed) > 1))
        typed = typed if self.multiline else typed.strip("\n").replace("\n", " ")
        typed = "".join(c for c in typed if c == "\n" or unicodedata.category(c) not in ("Cc", "Cs"))
        if typed:
            self._replace(*self.span, typed[: max(0, self.limit - len(self.text) + len(self.selection))])

    def erase(self) -> None:
        if self.selection:
            self._replace(*self.span, "")

    def key(self, name: str, *, ctrl: bool = False, shift: bool = False) -> bool:
        """Moves the caret, deletes or breaks a line. Returns whether the key was used."""
        if name in ("BACKSPACE", "DELETE"):
            if not self.selection:
                self.caret = self._step(-1 if name == "BACKSPACE" else 1, ctrl)
            self.erase()
        elif name in ("ENTER", "NUM_ENTER") and self.multiline:
            self.type("\n")
        elif (target := self._target(name, ctrl, shift)) is not None:
            self.anchor, self.caret = self.anchor if shift else target, target
        else:
            return False
        return True

    def count(self, step: int) -> None:
        """Adds `step` to the number in the field, for pads, which cannot type."""
        if self.text.isdecimal() or not self.text:
            self._replace(0, len(self.text), str(max(0, int(self.text[:18] or 0) + step))[: self.limit])

    def _target(self, name: str, ctrl: bool, shift: bool) -> int | None:
        line = self.lines[self.row]
        match name:
            case "LEFT" | "RIGHT" if self.selection and not (shift or ctrl):
                return self.span[name == "RIGHT"]
            case "LEFT" | "RIGHT":
                return self._step(1 if name == "RIGHT" else -1, ctrl)
            case "HOME":
                return 0 if ctrl else line.start
            case "END":
                return len(self.text) if ctrl else line.end
            case "UP" | "DOWN" if 0 <= (row := self.row + (1 if name == "DOWN" else -1)) < len(self.lines):
                return self.index_at(line.x_of(self.caret), row)
        return None

    def _step(self, way: int, by_word: bool) -> int:
        """The caret's place one letter on, or at the far end of the next word."""
        at, in_word = self.caret, False
        while 0 <= at + way <= len(self.text):
            passed = _in_word(self.text[min(at, at + way)])
            if by_word and in_word and not passed:
                break
            at, in_word = at + way, passed
            if not by_word and not self._inside_letter(at):
                break
        return at

    def _inside_letter(self, at: int) -> bool:
        """Whether it lies between a letter and its accent, or in a joined sign."""
        pair = self.text[max(at - 1, 0) : at + 1]
        return len(pair) == 2 and (_JOINER in pair or unicodedata.category(pair[1]).startswith("M"))

    def _replace(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]
        self.anchor = self.caret = start + len(text)
        self.on_change(self.text)


def _in_word(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN" or character == "_"
