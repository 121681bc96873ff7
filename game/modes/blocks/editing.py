"""A Blocks level's board, queue and hold, as the editor changes them."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import dropwhile

from components.blocks.rules import BlocksRules
from game.editor.grid import Rows
from game.editor.layers import Layer
from game.editor.model import EditorModel
from game.level import MAX_GRID, LevelError, load_level
from game.level.wording import same_name
from game.modes.blocks.level import BlocksLevel

GARBAGE = "garbage"


class BoardLayer(Layer):
    """The whole well. The level writes only the rows from the highest mino down to the floor."""

    def __init__(self, model: EditorModel) -> None:
        super().__init__(model, "Board", ("board",))

    @property
    def rules(self) -> BlocksRules:
        level = self.model.level
        return level.rules if isinstance(level, BlocksLevel) else self._rules_of_faulty_level

    @cached_property
    def _rules_of_faulty_level(self) -> BlocksRules:
        keys = {"mode": "blocks", "rules": self.model.get(("rules",), None) or "classic", "width": 40}
        try:
            level = load_level(keys, folder=self.model.document.path.parent)
        except LevelError:
            level = load_level({"mode": "blocks"})
        assert isinstance(level, BlocksLevel)
        return level.rules

    def legend(self) -> Mapping[str, str]:
        legend = {"X": GARBAGE} | {self.rules.letter_of(name): name for name in self.rules.pieces}
        return legend | {key.swapcase(): name for key, name in legend.items() if key.swapcase() not in legend}

    def size(self) -> tuple[int, int]:
        width, height = self.model.get(("width",), 10), self.model.get(("height",), 20)
        return min(max(width, 1), MAX_GRID), min(max(height, len(self.written()), 1), MAX_GRID)

    def row_of(self, written: int) -> int:
        return written + self.size()[1] - len(self.written())

    def rows(self) -> list[str]:
        width, height = self.size()
        return [row[:width].ljust(width, self.empty) for row in [*[""] * height, *self.written()][-height:]]

    def write(self, rows: Rows) -> None:
        if rows == self.rows():
            return
        for key, old, new in zip(("width", "height"), self.size(), (len(rows[0]), len(rows)), strict=True):
            if old != new:
                self.model.set((key,), new)
        self.model.set(self.path, list(dropwhile(lambda row: not row.strip(self.empty), rows)))

    def piece_named(self, written: str) -> str:
        """The piece that has this name or letter, or ""."""
        names = {**self.legend(), **{name: name for name in self.rules.pieces}}
        name = names.get(same_name(written, names) or "", "")
        return name if name in self.rules.pieces else ""

    def queue(self) -> list[str]:
        """Each piece as it is written."""
        queue = self.model.get(("queue",))
        if isinstance(queue, str):
            return [letter for letter in queue if letter not in " ,"]
        return [str(name) for name in queue] if isinstance(queue, list) else []

    def write_queue(self, pieces: Sequence[str]) -> None:
        """As letters, unless the level has a list of names."""
        if list(pieces) == self.queue():
            return
        if isinstance(self.model.get(("queue",)), list):
            self.model.set(("queue",), list(pieces))
        else:
            letters = (self.rules.letter_of(each) if each in self.rules.pieces else each for each in pieces)
            self.model.set(("queue",), "".join(letters))
