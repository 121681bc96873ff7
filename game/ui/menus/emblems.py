"""The picture on each mode's card, drawn on a plate of `WIDTH` by `HEIGHT` from the game's own pieces."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from types import MappingProxyType

from game.ui.canvas import Canvas
from game.ui.layout import Rect
from game.ui.textures import Textures
from game.ui.theme import WHITE, faded, mix

WIDTH, HEIGHT = 178, 88
HUE_BY_LETTER = {
    "r": "red",
    "o": "orange",
    "y": "yellow",
    "g": "green",
    "c": "cyan",
    "b": "blue",
    "p": "purple",
}


def _minos(canvas: Canvas, textures: Textures, picture: str, x: float, y: float, size: float) -> None:
    """`picture` is rows of hues' first letters, with "+" for a mino's outline."""
    for row, letters in enumerate(picture.split()):
        for column, letter in enumerate(letters):
            cell = Rect(x + column * size, y + row * size, size, size)
            if letter == "+":
                canvas.rect(cell.inset(1), faded(canvas.theme.text, 0.4), radius=2, border=1)
            elif letter in HUE_BY_LETTER:
                canvas.image(textures.get("mino"), cell, color=canvas.theme.color(HUE_BY_LETTER[letter]))


def _sprite(
    canvas: Canvas,
    textures: Textures,
    name: str,
    x: float,
    y: float,
    size: float,
    angle: float = 0,
    hue: str = "",
) -> None:
    color = canvas.theme.color(hue) if hue else WHITE
    canvas.image(textures.get(name), Rect.around(x, y, size, size), angle=angle, color=color)


def _blocks(canvas: Canvas, textures: Textures) -> None:
    _minos(canvas, textures, "....ppp... .....p.... b........o bbbg+++ooo yyggg+rrcc", 14, 9, 15)


def _builder(canvas: Canvas, textures: Textures) -> None:
    _minos(canvas, textures, "..rr.. .rrr++ oobb++ oobggy", 22, 12, 16)
    _minos(canvas, textures, "yy yy", 124, 16, 16)
    canvas.icon("pointer", 152, 52, 27, canvas.theme.ink)
    canvas.icon("pointer", 152, 52, 20)


def _tiles(canvas: Canvas, textures: Textures) -> None:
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


def _zomzom(canvas: Canvas, textures: Textures) -> None:
    for name, x, y, size, angle in (
        ("a_zom", 118, 22, 38, 200),
        ("g_zom", 150, 46, 46, 180),
        ("s_zom", 112, 66, 40, 165),
    ):
        _sprite(canvas, textures, name, x, y, size, angle)
    for x in (70, 86):
        canvas.line(x, 45, x + 6, 45, canvas.theme.warning, 3)
    _sprite(canvas, textures, "player", 36, 44, 54)


def _battle(canvas: Canvas, textures: Textures) -> None:
    for name, x, y, size in (("archer", 24, 22, 30), ("scout", 24, 66, 30), ("tank", 58, 44, 44)):
        _sprite(canvas, textures, name, x, y, size, 0, "red")
        _sprite(canvas, textures, name, WIDTH - x, y, size, 180, "blue")
    canvas.icon("cross", WIDTH / 2, 44, 11, canvas.theme.warning)


def _siege(canvas: Canvas, textures: Textures) -> None:
    _minos(canvas, textures, "ooocc o...c y...c y...+ yybbb", 18, 6.5, 15)
    _sprite(canvas, textures, "core", 55.5, 44, 36)
    for name, x, y, size, angle in (("s_zom", 120, 56, 36, 180), ("seek_zom", 150, 28, 36, 200)):
        _sprite(canvas, textures, name, x, y, size, angle)


EMBLEMS: Mapping[str, Callable[[Canvas, Textures], None]] = MappingProxyType(
    {
        "blocks": _blocks,
        "builder": _builder,
        "tiles": _tiles,
        "zomzom": _zomzom,
        "battle": _battle,
        "siege": _siege,
    }
)
