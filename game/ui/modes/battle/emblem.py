"""The picture on the Battle card of the title screen."""

from game.ui.canvas import Canvas
from game.ui.emblems import WIDTH, draw_sprite
from game.ui.textures import Textures


def draw(canvas: Canvas, textures: Textures) -> None:
    for name, x, y, size in (("archer", 24, 22, 30), ("scout", 24, 66, 30), ("tank", 58, 44, 44)):
        draw_sprite(canvas, textures, name, x, y, size, 0, "red")
        draw_sprite(canvas, textures, name, WIDTH - x, y, size, 180, "blue")
    canvas.icon("cross", WIDTH / 2, 44, 11, canvas.theme.warning)
