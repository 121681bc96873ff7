"""Draws robots gliding from cell to cell, and beams for their instant shots."""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from components import Health, Position, Shape
from components.battle.field import Battlefield
from components.battle.robot import Robot
from components.core.appearance import Sprite
from components.core.body import Point
from game.engine import Game
from game.ui.arena.entities import draw_health_bars
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.effects import Effects
from game.ui.layout import Rect
from game.ui.theme import WHITE, Color, faded, rgba
from systems.battle.events import RobotAttacked
from systems.geometry.vectors import body_radius
from systems.siege.castles import well_of

_GLIDING = 10.0
_BEAM_SECONDS = 0.16
_POP_SECONDS = 0.2


@dataclass(slots=True)
class _Pose:
    x: float
    y: float
    angle: float = 0.0
    age: float = 0.0


@dataclass(slots=True)
class _Beam:
    start: Point
    end: Point
    color: Color
    left: float = _BEAM_SECONDS


class RobotRenderer:
    def __init__(self, game: Game, context: Context, effects: Effects) -> None:
        self._game, self._context, self._effects = game, context, effects
        self._poses = {
            robot: _Pose(at.x, at.y, age=1) for robot, (_, at) in game.world.query(Robot, Position)
        }
        self._beams: list[_Beam] = []

    def after_tick(self) -> None:
        world, theme = self._game.world, self._context.theme
        self._poses = {
            robot: self._poses.get(robot) or _Pose(at.x, at.y)
            for robot, (_, at) in world.query(Robot, Position)
        }
        size = world.constant(Battlefield).cell_size
        for attack in self._game.events_of(RobotAttacked):
            if pose := self._poses.get(attack.robot):
                struck = world.find(attack.target, Position) if attack.target else None
                x, y = (
                    (struck.x, struck.y)
                    if struck
                    else ((attack.column + 0.5) * size, (attack.row + 0.5) * size)
                )
                color = theme.good if attack.damage < 0 else theme.color("cyan")
                pose.angle = math.degrees(math.atan2(pose.y - y, x - pose.x))
                self._beams.append(_Beam((pose.x, pose.y), (x, y), color))
                self._effects.burst("sparks", x, y, color, pose.angle, 0.7)
                self._context.sound(
                    "heal" if attack.damage < 0 else "laser" if attack.shot else "clash", 0.25
                )

    def update(self, seconds: float) -> None:
        share = 1 - math.exp(-_GLIDING * seconds)
        for robot, pose in self._poses.items():
            if position := self._game.world.find(robot, Position):
                dx, dy = position.x - pose.x, position.y - pose.y
                if abs(dx) + abs(dy) > 12:
                    pose.angle = math.degrees(math.atan2(-dy, dx))
                pose.x, pose.y, pose.age = pose.x + dx * share, pose.y + dy * share, pose.age + seconds
        for beam in self._beams:
            beam.left -= seconds
        self._beams = [beam for beam in self._beams if beam.left > 0]

    def draw(self, canvas: Canvas) -> None:
        world, textures = self._game.world, self._context.textures
        for beam in self._beams:
            canvas.line(*beam.start, *beam.end, faded(beam.color, beam.left / _BEAM_SECONDS), 6)
            canvas.line(*beam.start, *beam.end, faded(WHITE, beam.left / _BEAM_SECONDS), 2.2)
        poses = {robot: pose for robot, pose in self._poses.items() if world.has(robot, Health)}
        for robot, pose in poses.items():
            sprite = world.find(robot, Sprite) or Sprite()
            size = (
                body_radius(world.get(robot, Shape))
                * 3
                * sprite.scale
                * min(0.3 + pose.age / _POP_SECONDS, 1)
            )
            canvas.image(textures.get("shadow"), Rect.around(pose.x + 2, pose.y + 4, size, size))
            canvas.circle(pose.x, pose.y, size * 0.42, faded(canvas.theme.sunken, 0.6))
            canvas.circle(pose.x, pose.y, size * 0.42, rgba(sprite.color), border=2)
            picture = textures.get(sprite.image or "robot", self._context.folder)
            canvas.image(
                picture, Rect.around(pose.x, pose.y, size, size), color=rgba(sprite.color), angle=pose.angle
            )
        if poses:
            x, y = np.array([(pose.x, pose.y) for pose in poses.values()]).T
            draw_health_bars(canvas, world.crowd(list(poses)), x, y - 24, np.full(len(x), 14.0))
            self._draw_counts(canvas, poses)

    def _draw_counts(self, canvas: Canvas, poses: dict[int, _Pose]) -> None:
        """A badge on each cell that holds several."""
        well, theme = well_of(self._game.world), canvas.theme
        for cell, count in Counter(well.cell_at(pose.x, pose.y) for pose in poses.values()).items():
            if count > 1:
                x, y = well.centre_of(cell[0] + 0.32, cell[1] + 0.32)
                canvas.circle(x, y, 12, theme.ink)
                canvas.circle(x, y, 10.5, theme.text)
                canvas.text(str(count), x, y, size=15, color=theme.ink, align="center", bold=True, width=19)
