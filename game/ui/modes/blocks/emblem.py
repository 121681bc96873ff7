"""The picture on the Blocks card of the title screen."""

from game.ui.canvas import Canvas
from game.ui.emblems import draw_minos
from game.ui.textures import Textures


def draw(canvas: Canvas, textures: Textures) -> None:
    draw_minos(canvas, textures, "....ppp... .....p.... b........o bbbg+++ooo yyggg+rrcc", 14, 9, 15)
