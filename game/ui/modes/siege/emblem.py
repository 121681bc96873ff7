"""The picture on the Siege card of the title screen."""

from game.ui.canvas import Canvas
from game.ui.emblems import draw_minos, draw_sprite
from game.ui.textures import Textures


def draw(canvas: Canvas, textures: Textures) -> None:
    draw_minos(canvas, textures, "ooocc o...c y...c y...+ yybbb", 18, 6.5, 15)
    draw_sprite(canvas, textures, "core", 55.5, 44, 36)
    for name, x, y, size, angle in (("s_zom", 120, 56, 36, 180), ("seek_zom", 150, 28, 36, 200)):
        draw_sprite(canvas, textures, name, x, y, size, angle)
