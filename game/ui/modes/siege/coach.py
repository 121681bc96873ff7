"""Tells a beginner what to do next, and shows where."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from components.handling import Grabbed
from components.siege.play import Daylight, Dealt, Spoil
from components.siege.rules import Tray
from game.modes.siege.planning import Plan, next_plan
from game.ui.layout import Camera, Rect
from game.ui.modes.siege.ground import fill_cells, outline_cells
from game.ui.theme import WHITE, faded
from systems import World
from systems.builder.polyominoes import cornered
from systems.siege.survey import survey_of
from systems.siege.walling import cells_of_piece

if TYPE_CHECKING:
    from game.ui.canvas import Canvas
    from game.ui.context import Context


class Lesson(NamedTuple):
    words: str
    plan: Plan | None = None


def lesson_for(world: World, context: Context) -> Lesson:
    survey, by_day, held = survey_of(world), bool(world.query(Daylight)), world.query(Dealt, Grabbed)
    if world.query(Spoil):
        return Lesson("Click salvage to take it. Only the top card of a stack comes free.")
    if not (plan := next_plan(world)):
        if by_day:
            return Lesson(f"Ready? Press {context.key_for('start') or 'Space'} to begin the night.")
        return Lesson("Hold the left button to fire. You can walk over your own walls.")
    if (
        held
        and held[0][1][0].slot == plan.slot
        and cornered(cells_of_piece(world, held[0][0])) != cornered(plan.cells)
    ):
        return Lesson("Right-click to turn the piece until it matches the outline.", plan)
    if survey.completed_by(plan.cells):
        return Lesson("Now! Fill the line, and it blows up in their faces.", plan)
    if survey.sealed:
        return Lesson("Drag a piece onto the outline, to make your walls stronger.", plan)
    return Lesson("Drag a piece from the tray onto the outline, to wall the core in.", plan)


def draw_plan(canvas: Canvas, world: World, camera: Camera, plan: Plan, seconds: float, pulse: float) -> None:
    """The place and the slot light up, and a pointer travels from one to the other."""
    well, tray = survey_of(world).well, world.constant(Tray)
    with canvas.camera(camera):
        fill_cells(canvas, well, plan.cells, faded(WHITE, 0.12 + 0.2 * pulse))
        outline_cells(canvas, well, plan.cells, WHITE, 3)
    if world.query(Grabbed):
        return
    slot = camera.rect_to_screen(Rect(*tray.slots[plan.slot]))
    canvas.rect(slot, faded(WHITE, 0.5 + 0.5 * pulse), radius=10, border=2.5)
    share = min(max(seconds % 2.4 - 0.4, 0) / 1.4, 1)
    share, (to_x, to_y) = share * share * (3 - 2 * share), camera.to_screen(*well.centre_of(*plan.grip))
    x, y = slot.cx + (to_x - slot.cx) * share + 8, slot.cy + (to_y - slot.cy) * share + 12
    canvas.icon("pointer", x + 1, y + 2, 36, canvas.theme.ink)
    canvas.icon("pointer", x, y, 30, WHITE)
