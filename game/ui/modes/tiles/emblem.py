"""The picture on the Tiles card of the title screen."""

from game.ui.canvas import Canvas
from game.ui.layout import Rect
from game.ui.textures import Textures
from game.ui.theme import faded, mix


def draw(canvas: Canvas, textures: Textures) -> None:
    theme = canvas.theme
    stack = {
        "blue": Rect(20, 12, 66, 44),
        "green": Rect(98, 10, 58, 40),
        "orange": Rect(36, 42, 54, 36),
        "pink": Rect(72, 28, 62, 44),
    }
    for index, (hue, rect) in enumerate(stack.items()):
        canvas.rect(rect.moved(2, 3), faded(theme.sunken, 0.5), radius=4)
        canvas.rect(rect, theme.color(hue), radius=4)
        canvas.icon(theme.mark(index), rect.x + 12, rect.y + 12, 11, mix(theme.color(hue), theme.ink, 0.55))
