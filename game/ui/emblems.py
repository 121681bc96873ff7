"""Emblems, the pictures on the modes' cards, and helpers to draw them with. Each is `WIDTH` by `HEIGHT`."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

from game.mode import Mode
from game.registry import resolve
from game.ui.canvas import Canvas
from game.ui.layout import Rect
from game.ui.mod_errors import reported
from game.ui.textures import Textures
from game.ui.theme import WHITE, faded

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


def draw_minos(canvas: Canvas, textures: Textures, picture: str, x: float, y: float, size: float) -> None:
    """`picture` is rows of hues' first letters, with "+" for a mino's outline."""
    for row, letters in enumerate(picture.split()):
        for column, letter in enumerate(letters):
            cell = Rect(x + column * size, y + row * size, size, size)
            if letter == "+":
                canvas.rect(cell.inset(1), faded(canvas.theme.text, 0.4), radius=2, border=1)
            elif letter in HUE_BY_LETTER:
                canvas.image(textures.get("mino"), cell, color=canvas.theme.color(HUE_BY_LETTER[letter]))


def draw_sprite(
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


def draw_emblem(canvas: Canvas, textures: Textures, mode: Mode[Any]) -> None:
    """The mode's own, or else its initial in the theme's accent."""
    if emblem := _loaded(mode.emblem, mode.name):
        with reported(mode.name, "emblem"):
            emblem(canvas, textures)
            return
    theme, x, y = canvas.theme, WIDTH / 2, HEIGHT / 2
    for away, size, opacity in ((48, 22, 0.5), (72, 12, 0.25)):
        for side in (-1, 1):
            canvas.icon("hexagon", x + side * away, y, size, faded(theme.accent, opacity))
    canvas.icon("hexagon", x, y, 72, theme.accent)
    canvas.text(mode.title[:1].upper(), x, y, size=32, color=theme.ink, bold=True, align="center")


@cache
def _loaded(reference: object, mode: str) -> Callable[[Canvas, Textures], None] | None:
    """Cached, so that an emblem that fails to import is tried only once."""
    with reported(mode, "emblem"):
        emblem: Callable[[Canvas, Textures], None] | None = resolve(reference)
        return emblem
    return None
