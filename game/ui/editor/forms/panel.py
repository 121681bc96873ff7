"""`FormPanel`: a page of the level's forms, under a heading and over the help for what is pointed at."""

from __future__ import annotations

from functools import partial
from itertools import accumulate

from game.editor.forms.pages import Page, accepted, description, fallback, label
from game.editor.forms.slots import Slot
from game.terminal import plain
from game.ui.canvas import LINE_HEIGHT, Canvas
from game.ui.editor.forms.rows import RowPainter
from game.ui.editor.forms.state import FormState, key_of
from game.ui.editor.session import EditorSession
from game.ui.layout import Rect
from game.ui.theme import faded
from game.ui.widgets import Widgets
from game.ui.widgets.scrolling import SCROLLBAR_ROOM

_HELP_LINES = 5


class FormPanel:
    def __init__(self, session: EditorSession, ui: Widgets) -> None:
        self.state = FormState(session, ui)
        self._shows_text = False

    def draw(self, canvas: Canvas, ui: Widgets, session: EditorSession, rect: Rect) -> None:
        state, theme = self.state, canvas.theme
        state.follow()
        self._shows_text &= not state.reveal
        heading, room = rect.cut_top(40, gap=6)
        if not isinstance(session.document.data, dict):
            canvas.text("Mend this in a text editor", heading.x, heading.cy, bold=True, width=heading.width)
            _draw_text(canvas, ui, session, room)
            return
        page, painter = state.page, RowPainter(canvas, ui, state)
        self._draw_heading(canvas, ui, painter, page, heading)
        if self._shows_text:
            _draw_text(canvas, ui, session, room)
            return
        help_box, room = room.cut_bottom(_HELP_LINES * theme.caption * LINE_HEIGHT + 14, gap=6)
        faults, room = room.cut_top(painter.faults_height(page.faults, room.width))
        painter.draw_faults(page.faults, faults)
        _draw_help(canvas, self._draw_rows(canvas, ui, painter, page, room), help_box)
        if state.picker:
            state.picker.draw(canvas, ui, session, rect)

    def _draw_heading(self, canvas: Canvas, ui: Widgets, painter: RowPainter, page: Page, rect: Rect) -> None:
        theme = canvas.theme
        if not page.trail:
            canvas.text("Level", rect.x, rect.cy, bold=True)
            words = "Show form" if self._shows_text else "Show file"
            ui.button(rect.cut_right(96)[0].inset(0, 6), words, self._switch_view)
            return
        back, room = rect.cut_left(32, gap=8)
        ui.button(back.inset(0, 4), "", self.state.up, icon="back", key="Form back")
        menu, room = room.cut_right(28, gap=4)
        painter.draw_commands(menu.inset(0, 6), page.slot, key="Page")
        canvas.text(label(page.slot), room.x, room.cy + 9, bold=True, width=room.width)
        x, share = room.x, room.width / min(len(page.trail), 4) - 12
        for slot in page.trail[-4:]:
            width = min(canvas.measure(label(slot), theme.caption), share)
            crumb = Rect(x, room.y, width + 4, 18)
            hovered = ui.shortcut(
                crumb, f"crumb {key_of(slot.path)}", partial(self.state.go, slot.path)
            ).hovered
            color = theme.accent if hovered else theme.muted
            canvas.text(label(slot), x, crumb.cy, size=theme.caption, color=color, width=width + 0.5)
            canvas.icon("forward", x + width + 6, crumb.cy, 8, theme.faint)
            x += width + 12

    def _switch_view(self) -> None:
        self._shows_text = not self._shows_text

    def _draw_rows(self, canvas: Canvas, ui: Widgets, painter: RowPainter, page: Page, rect: Rect) -> Slot:
        """Returns the slot to give help on: the one that is pointed at, or has the focus, or the page's."""
        state, routing, key = self.state, ui.routing, f"form {key_of(page.slot.path)}"
        heights = [painter.height(row, rect.width - SCROLLBAR_ROOM) for row in page.rows]
        marked = page.row_of(state.path) if state.path != page.slot.path else None
        if state.reveal and marked:
            bottom = next(y for row, y in zip(page.rows, accumulate(heights), strict=True) if row is marked)
            ui.scroll_to(key, bottom - rect.height * 0.6)
        state.reveal = False
        pointer = routing.pointer if not routing.focus_shown and not state.picker else None
        pointed = focused = None
        for index, box in ui.rows(rect, len(heights), heights, key=key):
            row = page.rows[index]
            if row is marked:
                canvas.rect(box, faded(canvas.theme.accent, 0.1), radius=6)
            had_focus = routing.focused is not None
            painter.draw(row, box._replace(width=rect.width - SCROLLBAR_ROOM + 4))
            if routing.focused and not had_focus:
                focused = row.slot
            if pointer and box.within(rect).contains(*pointer):
                pointed = row.slot
        return pointed or focused or (marked.slot if marked else page.slot)


def _draw_help(canvas: Canvas, slot: Slot, rect: Rect) -> None:
    theme, size = canvas.theme, canvas.theme.caption
    canvas.rect(rect, theme.sunken, radius=8)
    name, room = rect.inset(10, 7).cut_top(size * LINE_HEIGHT)
    taken = canvas.text(label(slot), name.x, name.cy, size=size, bold=True, color=theme.accent, width=120)
    usual = name.cut_left(taken + 12)[1]
    canvas.paragraph(fallback(slot), usual, size=size, color=theme.muted, align="right")
    words, takes = description(slot), accepted(slot)
    lines = sum(len(canvas.wrap(each, room.width, size)) for each in (words, takes) if each)
    size *= 1 if lines < _HELP_LINES else 0.85
    room = room.cut_top(canvas.paragraph(words, room, size=size))[1]
    if room.height >= size:
        canvas.paragraph(takes, room, size=size, color=theme.muted)


def _draw_text(canvas: Canvas, ui: Widgets, session: EditorSession, rect: Rect) -> None:
    theme, lines = canvas.theme, session.document.text.splitlines()
    canvas.rect(rect, theme.sunken, radius=8)
    for index, row in ui.rows(rect.inset(8), len(lines), theme.caption * 1.3, key="file"):
        text = plain(lines[index][:60].expandtabs(2))
        with canvas.clip(row):
            canvas.text(text, row.x, row.cy, size=theme.caption * 0.9, color=theme.muted, mono=True)
