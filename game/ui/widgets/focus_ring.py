"""The outline of the control that has the keyboard's or the pad's focus."""

from game.ui.canvas import Canvas
from game.ui.layout import Rect
from game.ui.widgets.routing import ControlState


def draw_focus_ring(canvas: Canvas, rect: Rect, state: ControlState, radius: float = 8) -> None:
    if state.focused:
        canvas.rect(rect.inset(-3), canvas.theme.text, radius=radius + 3, border=2)
