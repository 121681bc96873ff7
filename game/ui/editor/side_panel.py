"""The editor's side panel: the forms, over the list of faults."""

from __future__ import annotations

from functools import partial

from game.level import Fault
from game.terminal import plain
from game.ui.canvas import Canvas
from game.ui.editor.forms.panel import FormPanel
from game.ui.editor.session import EditorSession
from game.ui.layout import Rect
from game.ui.widgets import Widgets
from game.wording import counted

_MOST_FAULT_LINES = 5
_WORDS_WIDTH = 260


def draw_side_panel(
    canvas: Canvas, ui: Widgets, session: EditorSession, panel: FormPanel, rect: Rect
) -> None:
    theme, model = canvas.theme, session.model
    canvas.rect(rect, theme.surface)
    room = rect.inset(12, 8)
    step = theme.small * 1.4
    heights = [
        min(len(canvas.wrap(plain(fault.message), _WORDS_WIDTH, theme.small)), _MOST_FAULT_LINES) * step + 38
        for fault in model.faults
    ]
    listing, room = room.cut_bottom(min(sum(heights), room.height * 0.2))
    heading, room = room.cut_bottom(34, gap=4)
    panel.draw(canvas, ui, session, room)
    errors, warnings = len(model.errors), len(model.faults) - len(model.errors)
    color = theme.danger if errors else theme.warning if warnings else theme.good
    words = counted(errors, "fault") if errors else counted(warnings, "warning") if warnings else "No faults"
    canvas.icon("warning" if model.faults else "check", heading.x + 8, heading.cy, 15, color)
    canvas.label(words, heading.x + 24, heading.cy, color=color)
    for index, row in ui.rows(listing, len(heights), heights, key="faults"):
        _draw_fault(canvas, ui, session, index, row.cut_bottom(4)[1])


def _draw_fault(canvas: Canvas, ui: Widgets, session: EditorSession, index: int, rect: Rect) -> None:
    theme, fault = canvas.theme, session.model.faults[index]
    touch = ui.area(rect, f"fault {index}", partial(session.show_fault, fault))
    ui.face(rect, touch)
    canvas.icon("warning", rect.x + 16, rect.y + 17, 14, theme.warning if fault.warning else theme.danger)
    place, words = rect.inset(8, 7).cut_left(24)[1].cut_bottom(18)
    canvas.paragraph(plain(fault.message), words._replace(width=_WORDS_WIDTH), size=theme.small)
    canvas.text(
        _place(session, fault), place.x, place.cy, size=theme.caption, color=theme.muted, width=place.width
    )
    ui.ring(rect, touch)


def _place(session: EditorSession, fault: Fault) -> str:
    own = fault.file == str(session.document.path)
    return f"Line {fault.line}" if own else f"{plain(fault.file)}, line {fault.line}"
