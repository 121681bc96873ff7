"""What the Host and Join screens share: labelled fields, and the player's name."""

from game.net.protocol import MOST_NAME_LETTERS
from game.ui.canvas import Canvas
from game.ui.layout import Rect
from game.ui.screen import Screen


def labelled(canvas: Canvas, rect: Rect, label: str) -> Rect:
    """Draws a field's label at the top of `rect`, and gives the field's place below it."""
    canvas.label(label, rect.x + 2, rect.y + 10)
    return Rect(rect.x, rect.y + 26, rect.width, 46)


def draw_name_field(canvas: Canvas, screen: Screen, rect: Rect) -> None:
    app = screen.app
    screen.ui.field(
        labelled(canvas, rect, "Your name"),
        "Your name",
        app.settings.player_name,
        lambda name: app.change_settings(player_name=name),
        limit=MOST_NAME_LETTERS,
        placeholder="Player",
    )
