"""Draws the rows of a page: a label at the left, then a control, then a button for its commands."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from functools import partial

from game.editor.forms.entity_slots import EntitySlot, PrefabSlot
from game.editor.forms.kinds import Listed, brief, fits_one_line, in_words, is_range, variants
from game.editor.forms.offers import refers
from game.editor.forms.pages import Row, contents
from game.editor.forms.slots import Slot
from game.level import Fault
from game.level.forms.containers import ListForm, TupleForm
from game.level.forms.scalars import Choice, Flag, Number, Text
from game.terminal import plain
from game.ui.canvas import LINE_HEIGHT, Canvas
from game.ui.editor.forms.pictures import PICTURED, draw_picture
from game.ui.editor.forms.state import REMOVE, RESET, FormState, key_of, number_in
from game.ui.layout import Rect
from game.ui.theme import Color, faded
from game.ui.widgets import Widgets

_INDENT, _MENU_WIDTH, _LABEL_WIDTH = 12, 24, 108
_STORY_LINES = 3
# A text that may be this long, and names nothing, is prose: it gets several lines.
_PROSE_FROM = 250
_LONGEST_TEXT = 10_000
_ICONS = {RESET: "undo", REMOVE: "trash"}


class RowPainter:
    def __init__(self, canvas: Canvas, ui: Widgets, state: FormState) -> None:
        self._canvas, self._ui, self._state = canvas, ui, state

    @property
    def _line(self) -> float:
        return self._canvas.theme.small + 18

    def height(self, row: Row, width: float) -> float:
        return self._body_height(row) + self.faults_height(row.faults, width - row.depth * _INDENT)

    def _body_height(self, row: Row) -> float:
        small = self._canvas.theme.small
        if row.kind == "field" and _is_prose(row.slot):
            return self._line + _STORY_LINES * small * LINE_HEIGHT + 10
        return self._line + (small if _is_card(row) else 0)

    def draw(self, row: Row, rect: Rect) -> None:
        canvas, theme = self._canvas, self._canvas.theme
        for depth in range(row.depth):
            canvas.rect(Rect(rect.x + depth * _INDENT + 3, rect.y, 2, rect.height), theme.line)
        body, below = rect.cut_left(row.depth * _INDENT)[1].cut_top(self._body_height(row))
        body = body.inset(0, 2)
        if row.kind == "heading":
            canvas.label(row.label, body.x, body.cy + 4, color=theme.faint)
            return
        button, body = body.cut_right(_MENU_WIDTH, gap=2)
        if row.kind == "add":
            self._draw_add(row, body)
            return
        {"field": self._draw_field, "link": self._draw_link, "group": self._draw_group}[row.kind](row, body)
        self.draw_commands(button._replace(height=self._line - 4), *filter(None, (row.slot, row.owner)))
        self.draw_faults(row.faults, below)

    def draw_commands(self, rect: Rect, *slots: Slot, key: str = "") -> None:
        """A field's lone reset or remove is a button of its own. Anything else is named, in a menu."""
        state, theme = self._state, self._canvas.theme
        commands = [each for slot in slots for each in state.commands_of(slot)]
        if not commands:
            return
        is_lone = len(commands) == 1 and fits_one_line(slots[0].form)
        icon = _ICONS.get(commands[0].label, "more") if is_lone else "more"
        press = partial(state.open_menu, *slots) if icon == "more" else commands[0].value
        name = "menu" if icon == "more" else commands[0].label.lower()
        touch = self._ui.area(rect, f"{key or key_of(slots[-1].path)} {name}", press)
        if touch.hovered or touch.focused:
            self._ui.face(rect, touch)
        self._canvas.icon(icon, rect.cx, rect.cy, 14, theme.text if touch.hovered else theme.faint)
        self._ui.ring(rect.inset(2), touch)

    # Faults

    def faults_height(self, faults: Sequence[Fault], width: float) -> float:
        size = self._canvas.theme.caption
        lines = sum(len(self._canvas.wrap(plain(each.message), width - 22, size)) for each in faults[:3])
        return lines * size * LINE_HEIGHT + 6 * bool(lines)

    def draw_faults(self, faults: Sequence[Fault], rect: Rect) -> None:
        canvas, size, y = self._canvas, self._canvas.theme.caption, rect.y + 1
        for fault in faults[:3]:
            color = self._alarm([fault])
            canvas.icon("warning", rect.x + 8, y + size * 0.7, size, color)
            room = Rect(rect.x + 20, y, rect.width - 22, rect.bottom - y)
            y += canvas.paragraph(plain(fault.message), room, size=size, color=color)

    def _alarm(self, faults: Sequence[Fault]) -> Color:
        theme = self._canvas.theme
        return theme.warning if all(each.warning for each in faults) else theme.danger

    # Rows that hold or lead to others

    def _draw_add(self, row: Row, rect: Rect) -> None:
        canvas, theme = self._canvas, self._canvas.theme
        touch = self._ui.area(rect, f"{key_of(row.slot.path)} add", partial(self._state.add, row.slot))
        canvas.rect(rect, faded(theme.accent, 0.2 if touch.hovered else 0.08), radius=6)
        canvas.icon("plus", rect.x + 14, rect.cy, 11, theme.accent)
        canvas.text(
            row.label, rect.x + 27, rect.cy, size=theme.small, color=theme.accent, width=rect.width - 32
        )
        self._ui.ring(rect.inset(2), touch)

    def _draw_group(self, row: Row, rect: Rect) -> None:
        canvas, theme, slot = self._canvas, self._canvas.theme, row.slot
        color = self._alarm(row.faults) if row.faults else theme.text if slot.written else theme.muted
        taken = canvas.text(
            row.label, rect.x, rect.cy, size=theme.small, bold=True, color=color, width=rect.width
        )
        if not slot.written and slot.inherits and slot.parent.lender:
            words, room = f"from {slot.parent.lender}", rect.width - taken - 8
            canvas.text(
                words, rect.right, rect.cy, size=theme.caption, color=theme.faint, align="right", width=room
            )

    def _draw_link(self, row: Row, rect: Rect) -> None:
        canvas, theme, slot = self._canvas, self._canvas.theme, row.slot
        touch = self._ui.area(rect, key_of(slot.path), partial(self._state.go, slot.path))
        self._ui.face(rect, touch)
        self._ui.ring(rect.inset(2), touch)
        arrow, room = rect.inset(8, 0).cut_right(12, gap=4)
        canvas.icon("forward", arrow.cx, arrow.cy, 12, theme.muted)
        if faults := row.faults + row.faults_inside:
            mark, room = room.cut_right(14, gap=4)
            canvas.icon("warning", mark.cx, mark.cy, 14, self._alarm(faults))
            canvas.rect(rect, self._alarm(faults), radius=8, border=1.5)
        if isinstance(slot, EntitySlot):
            box, room = room.cut_left(min(32.0, room.height - 4), gap=8)
            name = str(slot.step) if isinstance(slot, PrefabSlot) else slot.prefab
            draw_picture(
                canvas, self._state.session, "prefab", name, Rect.around(box.cx, box.cy, box.width, box.width)
            )
        words, color = (
            contents(slot) or ("As usual" if slot.keys else "None" * (slot.form is not None)),
            theme.muted if slot.written else theme.faint,
        )
        if _is_card(row):
            canvas.text(row.label, room.x, room.cy - 8, size=theme.small, bold=True, width=room.width)
            self._cut(words, room.moved(0, 9), theme.caption, color)
            return
        taken = canvas.text(row.label, room.x, room.cy, size=theme.small, bold=True, width=room.width * 0.7)
        self._cut(
            words, room.cut_left(max(taken + 10, _LABEL_WIDTH - (room.x - rect.x)))[1], theme.caption, color
        )

    def _cut(self, words: str, rect: Rect, size: float, color: Color) -> None:
        """One line, which is cut short rather than shrunk."""
        line = Rect(rect.x, rect.cy - size * LINE_HEIGHT / 2, max(rect.width, size), size * LINE_HEIGHT)
        self._canvas.paragraph(words.replace("\n", " "), line, size=size, color=color)

    # Fields

    def _draw_field(self, row: Row, rect: Rect) -> None:
        canvas, theme, slot = self._canvas, self._canvas.theme, row.slot
        if _is_prose(slot):
            name, box = rect.cut_top(self._line - 6)
        else:
            is_item = isinstance(slot.step, int) and row.label.isdecimal()
            name, box = rect.cut_left(24 if is_item else _LABEL_WIDTH - 6 - row.depth * _INDENT, gap=6)
        color = self._alarm(row.faults) if row.faults else theme.text if slot.written else theme.muted
        canvas.text(row.label, name.x, name.cy, size=theme.small, color=color, width=name.width)
        self._draw_control(slot, box, bool(row.faults) and not all(each.warning for each in row.faults))

    def _draw_control(self, slot: Slot, rect: Rect, faulty: bool) -> None:
        form, value, state = slot.form, slot.value, self._state
        takes = form is not None and form.takes(value)
        is_only_variant = slot.key is not None and len(variants(slot.key.form)) == 1
        if form is None:
            self._cut(
                json.dumps(value, ensure_ascii=False)[:80], rect, self._canvas.theme.small, self._ink(slot)
            )
        elif slot.own is None and slot.inherits and value is None:
            self._draw_button(slot, rect, "Removed", partial(state.edit, slot, Slot.reset))
        elif isinstance(form, Number) and (takes or is_only_variant):
            self._draw_number(slot, rect, faulty)
        elif isinstance(form, Flag) and takes:
            with self._canvas.opacity(1 if slot.written else 0.6):
                self._ui.switch(rect, key_of(slot.path), value, partial(state.set, slot))
        elif is_range(form) and isinstance(value.get("between"), list):
            self._draw_numbers(slot.child("between"), rect, faulty, "to")
        elif isinstance(form, TupleForm) and takes and len(value) == len(form.items):
            self._draw_numbers(slot, rect, faulty)
        elif _is_typed(slot) and isinstance(form, Text):
            self._ui.field(
                rect, key_of(slot.path), value if takes else "", partial(state.type, slot),
                limit=form.max_length or _LONGEST_TEXT, multiline=_is_prose(slot), error="!" * faulty,
                error_width=0, mono=isinstance(slot.parent.form, ListForm), size=self._canvas.theme.small,
                color=self._ink(slot), placeholder="" if takes else brief(value),
                on_submit=self._leave_field,
            )  # fmt: skip
        else:
            words = (
                in_words(value) if isinstance(form, Choice) and takes else brief(value) if value else "None"
            )
            self._draw_button(slot, rect, words, partial(state.choose, slot), faulty)

    def _ink(self, slot: Slot) -> Color:
        return self._canvas.theme.text if slot.written else self._canvas.theme.faint

    def _draw_number(self, slot: Slot, rect: Rect, faulty: bool) -> None:
        draft, value = self._state.draft(slot), slot.value
        text = "" if value is None else json.dumps(value, ensure_ascii=False)[:40].removesuffix(".0")
        unread = bool(draft) and draft not in ("-", ".") and number_in(str(draft)) is None
        self._ui.field(
            rect, key_of(slot.path), text if draft is None else draft, partial(self._state.type_number, slot),
            error="!" * (faulty or unread), error_width=0, size=self._canvas.theme.small,
            color=self._ink(slot), placeholder="None" if value is None else text, on_submit=self._leave_field,
        )  # fmt: skip

    def _leave_field(self) -> None:
        """Gives the keys back to the tools."""
        self._ui.routing.focus = None

    def _draw_numbers(self, slot: Slot, rect: Rect, faulty: bool, between: str = "") -> None:
        theme, numbers = self._canvas.theme, slot.children()[:4]
        for number, box in zip(numbers, rect.columns(len(numbers), 24 if between else 3), strict=True):
            self._draw_number(number, box, faulty)
        self._canvas.text(between, rect.cx, rect.cy, size=theme.caption, color=theme.muted, align="center")

    def _draw_button(
        self, slot: Slot, rect: Rect, words: str, press: Callable[[], object], faulty: bool = False
    ) -> None:
        canvas, theme = self._canvas, self._canvas.theme
        touch = self._ui.area(rect, key_of(slot.path), press)
        self._ui.face(rect, touch)
        self._ui.ring(rect.inset(2), touch)
        if faulty:
            canvas.rect(rect, theme.danger, radius=8, border=2)
        arrow, room = rect.inset(8, 0).cut_right(10, gap=4)
        canvas.icon("expand", arrow.cx, arrow.cy, 11, theme.muted)
        if refers(slot.form) in PICTURED and isinstance(slot.value, str) and slot.value:
            box, room = room.moved(-3, 0).cut_left(room.height - 4, gap=5)
            draw_picture(canvas, self._state.session, refers(slot.form), slot.value, box.inset(0, 2))
        canvas.text(words, room.x, room.cy, size=theme.small, color=self._ink(slot), width=room.width)


def _is_typed(slot: Slot) -> bool:
    """Whether it is a text that names nothing, and cannot be anything else just now."""
    form = slot.form
    if not isinstance(form, Text) or isinstance(form, Listed) or form.refers or slot.key is None:
        return False
    return isinstance(slot.value, str) or len(variants(slot.key.form)) == 1


def _is_prose(slot: Slot) -> bool:
    return _is_typed(slot) and isinstance(slot.form, Text) and (slot.form.max_length or 0) >= _PROSE_FROM


def _is_card(row: Row) -> bool:
    """An item of a list, or a prefab, has a second line to say what it holds."""
    slot = row.slot
    return row.kind == "link" and (isinstance(slot.step, int) or isinstance(slot, PrefabSlot))
