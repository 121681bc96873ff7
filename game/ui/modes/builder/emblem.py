"""The picture on the Builder card of the title screen."""

from game.ui.canvas import Canvas
from game.ui.emblems import draw_minos
from game.ui.textures import Textures


def draw(canvas: Canvas, textures: Textures) -> None:
    draw_minos(canvas, textures, "..rr.. .rrr++ oobb++ oobggy", 22, 12, 16)
    draw_minos(canvas, textures, "yy yy", 124, 16, 16)
    canvas.icon("pointer", 152, 52, 27, canvas.theme.ink)
    canvas.icon("pointer", 152, 52, 20)
