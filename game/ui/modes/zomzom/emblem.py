"""The picture on the ZomZom card of the title screen."""

from game.ui.canvas import Canvas
from game.ui.emblems import draw_sprite
from game.ui.textures import Textures


def draw(canvas: Canvas, textures: Textures) -> None:
    for name, x, y, size, angle in (
        ("a_zom", 118, 22, 38, 200),
        ("g_zom", 150, 46, 46, 180),
        ("s_zom", 112, 66, 40, 165),
    ):
        draw_sprite(canvas, textures, name, x, y, size, angle)
    for x in (70, 86):
        canvas.line(x, 45, x + 6, 45, canvas.theme.warning, 3)
    draw_sprite(canvas, textures, "player", 36, 44, 54)
