"""Where one player's well, and the columns beside it, lie on the screen."""

from dataclasses import dataclass

from components.well.well import Well
from game.ui.layout import MARGIN, STAGE, Point, Rect

# Rows above the well that stay in sight, since pieces spawn there.
HEADROOM = 2.3
LARGEST_CELL = 44
_COLUMN, _GAP = 124, 18
_WIDEST_ALONE, _WIDEST_OF_TWO = 440, 280
_BETWEEN_TWO = 621
_BELOW_MANY, _BESIDE_MANY = 172, 52


@dataclass(frozen=True, slots=True)
class WellLayout:
    well: Rect
    cell: float
    left: Rect
    right: Rect

    def square(self, column: float, row: float) -> Rect:
        return Rect(self.well.x + column * self.cell, self.well.y + row * self.cell, self.cell, self.cell)

    def centre(self, column: float, row: float) -> Point:
        return self.well.x + (column + 0.5) * self.cell, self.well.y + (row + 0.5) * self.cell


def well_layouts(well: Well, players: int) -> list[WellLayout]:
    """Two wells leave a line under them for their players' names."""
    if players > 2:
        return _narrow_layouts(well, players)
    room = STAGE.inset(0, 12)
    room = room.cut_bottom(10 if players == 1 else 38)[1]
    widest = _WIDEST_ALONE if players == 1 else _WIDEST_OF_TWO
    cell = min(LARGEST_CELL, widest / well.width, room.height / (well.height + HEADROOM))
    # Whole pixels keep the minos sharp.
    cell = int(cell) if cell >= 4 else cell
    width, height = well.width * cell, well.height * cell
    top = round(min(room.bottom - height, room.cy - height / 2 + cell * HEADROOM / 2))
    columns_top = min(top, 130)
    columns_height = max(top + height, STAGE.bottom - 70) - columns_top
    result = []
    for player in range(players):
        x = round(STAGE.cx + (player - (players - 1) / 2) * _BETWEEN_TWO - width / 2)
        left = Rect(x - _GAP - _COLUMN, columns_top, _COLUMN, columns_height)
        result.append(WellLayout(Rect(x, top, width, height), cell, left, left._replace(x=x + width + _GAP)))
    return result


def _narrow_layouts(well: Well, players: int) -> list[WellLayout]:
    """Each well has one narrow column, and the rest of what belongs to it lies below."""
    room, column = STAGE.cut_top(36)[1].cut_bottom(_BELOW_MANY)[1], 80 if players == 3 else 64
    result = []
    for share in room.inset(8, 0).columns(players, 0):
        fitting = (share.width - column - _BESIDE_MANY) / well.width
        cell = min(LARGEST_CELL, fitting, share.height / (well.height + HEADROOM))
        cell = int(cell) if cell >= 4 else cell
        width, height = well.width * cell, well.height * cell
        box = Rect(round(share.cx - (width + column) / 2), round(share.bottom - height), width, height)
        right = Rect(box.right + 10, min(box.y, share.y + 50), column, share.height - 50)
        result.append(WellLayout(box, cell, right._replace(x=box.x, width=0), right))
    return result


def side_panels(layout: WellLayout) -> tuple[Rect, Rect]:
    """The areas left and right of a single player's columns."""
    width = min(260, layout.left.x - 2 * MARGIN)
    left = layout.left._replace(x=layout.left.x - MARGIN - width, width=width)
    return left, left._replace(x=layout.right.right + MARGIN)
