"""Draws enemy telegraphs: where a blast will land, a charger rush, or a shooter fire."""

import numpy as np

from components import Position, Shape
from components.arena.behaviour import Charges, Fuse
from components.arena.combat import Blast, Shoots
from components.arena.roles import Enemy
from components.time import TICKS_PER_SECOND
from game.ui.canvas import Canvas
from game.ui.theme import faded
from systems import World
from systems.arena.combat.charging import charge_phases
from systems.core.storage.crowd import Crowd
from systems.core.storage.table import Floats
from systems.geometry.vectors import body_radii

_SHOT_WARNING_TICKS = 30


def draw_telegraphs(canvas: Canvas, world: World, apart: tuple[type, ...] = ()) -> None:
    """Each warning fills up as its moment nears, so none depends on colour alone."""
    blasts = world.columns(Blast, Position, Shape, without=apart)
    if len(blasts):
        blasts = blasts.where(blasts[Blast].warning > 0)
        share = blasts[Blast].age_ticks / (blasts[Blast].warning * TICKS_PER_SECOND)
        _draw_filling(canvas, blasts, body_radii(blasts), share)
    fuses = world.columns(Fuse, Position)
    if len(fuses):
        fuses = fuses.where(fuses[Fuse].age_ticks > 0)
        share = fuses[Fuse].age_ticks / (fuses[Fuse].seconds * TICKS_PER_SECOND)
        _draw_filling(canvas, fuses, fuses[Fuse].range + body_radii(fuses), share)
    _draw_lanes(canvas, world.columns(Charges, Position, Shape))


def _draw_filling(canvas: Canvas, crowd: Crowd, radius: Floats, share: Floats) -> None:
    x, y, danger = crowd[Position].x, crowd[Position].y, canvas.theme.danger
    canvas.circles(x, y, radius, faded(danger, 0.16))
    canvas.circles(x, y, radius * np.minimum(share, 1), faded(danger, 0.35))
    canvas.circles(x, y, radius, danger, border=2)


def _draw_lanes(canvas: Canvas, chargers: Crowd) -> None:
    if not len(chargers):
        return
    chargers = chargers.where(charge_phases(chargers)[0])
    charge, position, width = chargers[Charges], chargers[Position], 2 * body_radii(chargers)
    whole, danger = charge.speed * charge.seconds, canvas.theme.danger
    angle = np.degrees(np.arctan2(-charge.aim_y, charge.aim_x))
    filled = whole * charge.age_ticks / np.maximum(charge.warning * TICKS_PER_SECOND, 1)
    for length, opacity, border in ((whole, 0.14, 0), (filled, 0.3, 0), (whole, 0.8, 1.5)):
        x, y = position.x + charge.aim_x * length / 2, position.y + charge.aim_y * length / 2
        color = faded(danger, opacity)
        canvas.rects(x, y, length + width, width, color, angle=angle, radius=width / 2, border=border)


def draw_shot_warnings(canvas: Canvas, world: World) -> None:
    """A ring closes on an enemy that is about to fire."""
    shooters = world.columns(Shoots, Enemy, Position, Shape)
    if len(shooters):
        left = shooters[Shoots].wait_ticks / _SHOT_WARNING_TICKS
        soon = (left > 0) & (left < 1)
        position, radius = shooters.where(soon)[Position], body_radii(shooters)[soon] * (1.2 + left[soon])
        canvas.circles(position.x, position.y, radius, faded(canvas.theme.warning, 0.22))
        canvas.circles(position.x, position.y, radius, faded(canvas.theme.warning, 0.85), border=2)
