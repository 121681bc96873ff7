"""Draws a world as its bare shapes: for the inspector, and for a mode that has no view of its own."""

from __future__ import annotations

import numpy as np

from components.core.body import Position, Shape
from game.engine import Game
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.layout import MARGIN, STAGE, Camera, Rect
from game.ui.theme import Color
from game.ui.view import ModeView
from game.ui.widgets import Widgets
from systems import World
from systems.geometry.shapes import bounds, part_centres


def draw_outline(canvas: Canvas, position: Position, shape: Shape, color: Color, border: float) -> None:
    if shape.radius:
        canvas.circle(position.x, position.y, shape.radius, color, border=border)
        return
    for x, y in part_centres(position, shape):
        canvas.rect(Rect.around(x, y, shape.width, shape.height), color, border=border, angle=shape.angle)


def draw_outlines(canvas: Canvas, world: World, color: Color) -> None:
    crowd = world.columns(Position, Shape)
    simple = crowd.where(crowd[Shape].minos == 0)
    position, shape = simple[Position], simple[Shape]
    width, height = (
        np.where(shape.radius > 0, 2 * shape.radius, side) for side in (shape.width, shape.height)
    )
    border = 1.5 * canvas.pixel
    canvas.rects(
        position.x, position.y, width, height, color, radius=shape.radius, angle=shape.angle, border=border
    )
    for entity in crowd.ids[crowd[Shape].minos > 0].tolist():
        draw_outline(canvas, world.get(entity, Position), world.get(entity, Shape), color, border)


class OutlineView(ModeView):
    """Fits all that the level starts with."""

    pointer = True

    def __init__(self, game: Game, context: Context) -> None:
        super().__init__(game, context)
        if boxes := [bounds(*body) for _, body in game.world.query(Position, Shape)]:
            _, _, rights, bottoms = zip(*boxes, strict=True)
            area = Rect(0, 0, max(*rights, 1), max(*bottoms, 1))
            self.camera = Camera.fit(area, STAGE.inset(MARGIN))

    def draw(self, canvas: Canvas, ui: Widgets, fraction: float) -> None:
        canvas.rect(self.camera.frame, canvas.theme.sunken)
        with canvas.camera(self.camera):
            draw_outlines(canvas, self.game.world, canvas.theme.accent)
