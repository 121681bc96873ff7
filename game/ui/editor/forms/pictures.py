"""Small pictures of what a name stands for."""

from __future__ import annotations

from components.core.appearance import Sprite
from game.editor.forms.kinds import is_color
from game.ui.canvas import Canvas
from game.ui.editor.session import EditorSession
from game.ui.layout import Rect
from game.ui.theme import WHITE, rgba

PICTURED = ("prefab", "image", "color")


def draw_picture(canvas: Canvas, session: EditorSession, refers: str, name: str, rect: Rect) -> None:
    """`refers` is one of `PICTURED`. A name that stands for nothing gets an empty frame."""
    image, color, region = name if refers == "image" else "", None, None
    if refers == "color" and is_color(name):
        color = rgba(name)
    elif refers == "prefab" and (recipe := session.model.prefabs.get(name)) and Sprite in recipe.parts:
        sprite = recipe.build_one(Sprite, lambda: 0.5)
        image, color, region = sprite.image, rgba(sprite.color), sprite.region
    if image:
        textures, folder = session.app.textures, session.document.path.parent
        texture = textures.regions(image, folder, region)[0] if region else textures.get(image, folder)
        scale = min(rect.width / texture.width, rect.height / texture.height)
        fitted = Rect.around(rect.cx, rect.cy, texture.width * scale, texture.height * scale)
        canvas.image(texture, fitted, color=color or WHITE)
        return
    if color:
        canvas.rect(rect.inset(2), color, radius=4)
    canvas.rect(rect.inset(2), canvas.theme.line, radius=4, border=1)
