"""Draws fire, frost and lightning."""

import numpy as np

from components import Position, Shape
from components.arena.effects import Alight, Chilled
from game.engine import Game
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.theme import WHITE, faded
from systems.arena.effects.hit_effects import Arced
from systems.geometry.vectors import body_radii

_ARC_TICKS = 9
_KINK_SHARES = ((0.3, 0.12), (0.65, -0.1))


class ItemEffects:
    """Call `react` after each tick."""

    def __init__(self, game: Game, context: Context) -> None:
        self._game, self._context = game, context
        self._arcs: list[tuple[int, Arced]] = []

    def react(self) -> None:
        tick, new = self._game.tick, self._game.events_of(Arced)
        self._arcs = [each for each in self._arcs if tick - each[0] < _ARC_TICKS] + [
            (tick, arc) for arc in new
        ]
        if new:
            self._context.sound("zap", 0.5)

    def draw(self, canvas: Canvas) -> None:
        flicker = 0.0 if self._context.settings.less_motion else 0.15
        self._draw_status(canvas, Chilled, "item_ice_pack", 1.5, 0, 0.0)
        self._draw_status(canvas, Alight, "bullet_flamer", 2.2, -90, flicker)
        for tick, arc in self._arcs:
            points, opacity = _jagged(arc.points), 1 - max(0, self._game.tick - tick) / _ARC_TICKS
            canvas.lines(points, faded(canvas.theme.color("cyan"), 0.5 * opacity), 7)
            canvas.lines(points, faded(WHITE, opacity), 2.5)

    def _draw_status(
        self, canvas: Canvas, kind: type, image: str, scale: float, angle: float, flicker: float
    ) -> None:
        crowd, tick = self._game.world.columns(kind, Position, Shape), self._game.tick
        if len(crowd := crowd.where(crowd[kind].until_tick > tick)):
            radius = np.minimum(body_radii(crowd), 22)
            size = radius * scale * (1 + flicker * np.sin(tick / 3 + crowd.ids))
            x, y, texture = crowd[Position].x, crowd[Position].y, self._context.textures.get(image)
            canvas.images(texture, x, y - radius * 0.4, size, size, angle=angle, colors=(255, 255, 255, 205))


def _jagged(points: tuple[tuple[float, float], ...]) -> list[tuple[float, float]]:
    path = [points[0]]
    for x, y in points[1:]:
        (from_x, from_y), dx, dy = path[-1], x - path[-1][0], y - path[-1][1]
        path += [(from_x + dx * on - dy * off, from_y + dy * on + dx * off) for on, off in _KINK_SHARES]
        path.append((x, y))
    return path
