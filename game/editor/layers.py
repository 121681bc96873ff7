"""Layers: the rows of characters in a level that can be painted, such as a map, a floor or a board."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from string import ascii_letters, digits

from game.editor import grid
from game.editor.grid import Box, Cell, Rows
from game.editor.model import EditorModel
from game.level import MAX_GRID, KeyPath

_SPARE_CHARACTERS = ascii_letters + digits + "!$%&*+-=?^_~" + "".join(map(chr, range(0xC0, 0x250)))


class Layer:
    """The rows at `path`. A brush is the name of what a character stands for; "" is the eraser."""

    empty = "."
    # The fewest and the most cells a side.
    sides: tuple[int, int] = (1, MAX_GRID)
    # Whether it is resized by itself, and not with the level's grid.
    has_own_size = False

    def __init__(
        self, model: EditorModel, title: str, path: KeyPath, legend: Mapping[str, str] | None = None
    ) -> None:
        self.model, self.title, self.path = model, title, path
        self._legend = legend or {}

    def legend(self) -> Mapping[str, str]:
        """The brush of each character."""
        return self._legend

    def brushes(self) -> Sequence[str]:
        """What the palette offers."""
        return list(dict.fromkeys(self.legend().values()))

    def character(self, brush: str) -> str:
        """Raises `ValueError`, in a designer's words, for a brush that the layer cannot hold."""
        if not brush:
            return self.empty
        found = next((character for character, each in self.legend().items() if each == brush), None)
        return found or self._add_to_legend(brush)

    def _add_to_legend(self, brush: str) -> str:
        raise ValueError(f'{self.title} cannot hold "{brush}".')

    def is_single(self, brush: str) -> bool:
        """Whether there can be only one of it, so that painting it moves it."""
        return False

    def origin(self) -> Cell:
        """The cell of the level's grid at which its top left lies."""
        return 0, 0

    def row_of(self, written: int) -> int:
        """Where one of the written rows is among `rows`."""
        return written

    def first_cell_of(self, path: KeyPath) -> Cell | None:
        """Where the entry of its legend at `path` is first used."""
        return None

    def resizer(self) -> Callable[[Box], None]:
        """A function that cuts or grows the layer, as it is now, to a box of its cells."""
        rows = self.rows()
        return lambda box: self.write(grid.cropped(rows, box, self.empty))

    def written(self) -> list[str]:
        return [row if isinstance(row, str) else "" for row in self.model.get(self.path, [])]

    def size(self) -> tuple[int, int]:
        """Columns and rows."""
        rows = self.written()
        return (max(map(len, rows)), len(rows)) if any(rows) else self.blank_size()

    def blank_size(self) -> tuple[int, int]:
        """Its size while the level has no such rows."""
        return 16, 12

    def rows(self) -> list[str]:
        """Always a rectangle, even if what is written is ragged or missing."""
        columns, rows = (min(side, MAX_GRID) for side in self.size())
        return grid.cropped(self.written(), Box(0, 0, columns, rows), self.empty)

    def write(self, rows: Rows) -> None:
        if rows == self.rows():
            return
        # What lies past the grid limit is not shown, and must not be lost.
        if max(self.size()) > MAX_GRID:
            raise ValueError(f"{self.title} is too large to paint. {MAX_GRID.sentence}")
        self.model.set(self.path, rows)


class LegendLayer(Layer):
    """A layer whose level has a legend for it. A new brush gets a character there when it is first used."""

    legend_path: KeyPath = ("legend",)

    def legend(self) -> Mapping[str, str]:
        entries = {**self._legend, **self.model.get(self.legend_path, {})}
        return {character: brush for character, entry in entries.items() if (brush := self.brush_of(entry))}

    def first_cell_of(self, path: KeyPath) -> Cell | None:
        depth = len(self.legend_path)
        if path[:depth] != self.legend_path or len(path) == depth or len(key := str(path[depth])) != 1:
            return None
        used = ((row.index(key), self.row_of(at)) for at, row in enumerate(self.written()) if key in row)
        return next(used, None)

    def brush_of(self, entry: object) -> str:
        """The brush that an entry of the legend stands for, or ""."""
        return entry if isinstance(entry, str) else ""

    def entry_for(self, brush: str) -> object:
        return brush

    def legend_path_for(self, brush: str) -> KeyPath:
        return self.legend_path

    def _add_to_legend(self, brush: str) -> str:
        taken = {*self.legend(), *"".join(self.written())}
        initials = "".join(word[:1] for word in reversed(re.split("[_ ]", brush)))
        wanted = (each for each in chain(initials, initials.upper(), _SPARE_CHARACTERS) if each not in taken)
        character = next((each for each in wanted if each in _SPARE_CHARACTERS), None)
        if character is None:
            raise ValueError(f"The legend of {self.title} is full.")
        self.model.set((*self.legend_path_for(brush), character), self.entry_for(brush))
        return character
