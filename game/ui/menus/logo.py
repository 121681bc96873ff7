"""The game's name, beside the F pentomino: five squares, one for each of the first five modes."""

from game.ui.canvas import Canvas
from game.ui.layout import Rect

SQUARES = ((1, 0, "cyan"), (2, 0, "yellow"), (0, 1, "purple"), (1, 1, "pink"), (1, 2, "green"))
SQUARE = 26


def draw_logo(canvas: Canvas, x: float, y: float) -> None:
    theme = canvas.theme
    for column, row, hue in SQUARES:
        canvas.rect(
            Rect(x + column * SQUARE, y + row * SQUARE, SQUARE - 3, SQUARE - 3), theme.color(hue), radius=5
        )
    left = x + 3 * SQUARE + 14
    canvas.text("Fivefold", left, y + 28, size=66, bold=True, spacing=-0.025)
    canvas.text("Five games, and one made of them all.", left + 3, y + 72, size=13.4, color=theme.muted)
