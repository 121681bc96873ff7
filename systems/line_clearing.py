"""Full lines of a well vanish."""

from components.well.well import Settled, Square
from systems.core.event import Event
from systems.core.system import System
from systems.well.pile import MinosSettled, Pile, pile_of


class LinesCleared(Event):
    """Lines have vanished from a well. All places are as they were before anything came down."""

    well: int
    rows: tuple[int, ...]
    columns: tuple[int, ...]
    # Each cell that was emptied, once, row by row; `Well.centre_of` says where it is.
    cells: tuple[Square, ...]
    # The letter of the mino that was in each.
    letters: str


class LineClearing(System):
    """Where minos have settled, full rows vanish, and full columns if the well says so.

    In a well that collapses, the rows above come down.
    """

    wakes_on = (MinosSettled,)

    def process(self) -> None:
        for settled in self.world.events(MinosSettled):
            self._clear(pile_of(self.world, settled.well))

    def _clear(self, pile: Pile) -> None:
        well = pile.well
        levels = pile.board.full_levels(pile.bits)
        columns = pile.board.full_columns(pile.bits) if well.clears_columns else []
        if not levels and not columns:
            return
        rows = [pile.flip(level) for level in reversed(levels)]
        cells = [
            (column, row)
            for row in (range(-well.hidden_rows, well.height) if columns else rows)
            for column in (range(well.width) if row in rows else columns)
        ]
        letters = "".join([self.world.get(mino, Settled).letter for mino in pile.minos_at(cells)])
        pile.remove(cells)
        if well.collapses and rows:
            pile.collapse(rows)
        self.world.emit(LinesCleared(pile.entity, tuple(rows), tuple(columns), tuple(cells), letters))
