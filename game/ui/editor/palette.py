"""The editor's left column: the layers, the canvas's own controls, and the palette of brushes."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import groupby

from game.terminal import plain
from game.ui.canvas import Canvas
from game.ui.editor.canvas import EditorCanvas
from game.ui.editor.session import EditorSession
from game.ui.layout import Rect
from game.ui.widgets import Widgets

_COLUMNS = 3
_ROW, _HEADING, _BRUSH = 30, 24, 70
_MOST_WITHOUT_SEARCH = 15


def edit(session: EditorSession, action: Callable[..., object], *values: object) -> None:
    """Calls one of the canvas's actions, as one step of undo."""
    with session.editing():
        action(*values)
    if session.canvas.wants_fit:
        session.canvas.wants_fit = False
        session.fit()


def draw_palette(canvas: Canvas, ui: Widgets, session: EditorSession, rect: Rect) -> None:
    canvas.rect(rect, canvas.theme.surface)
    room = _draw_layers(canvas, ui, session.canvas, rect.inset(12, 8))
    _draw_brushes(canvas, ui, session, _draw_controls(ui, session, room))


def _draw_layers(canvas: Canvas, ui: Widgets, editor: EditorCanvas, room: Rect) -> Rect:
    heading, room = room.cut_top(_ROW)
    canvas.label("Layers", heading.x, heading.cy)
    for number, layer in enumerate(editor.layers(), 1):
        row, room = room.cut_top(_ROW, gap=4)
        eye, button = row.cut_right(_ROW + 2, gap=4)
        choose, hidden = partial(editor.choose_layer, layer), layer in editor.hidden
        ui.button(button, layer, choose, shortcut=str(number), selected=layer == editor.layer)
        touch = ui.area(eye, f"Hide {layer}", partial(editor.hidden.symmetric_difference_update, {layer}))
        ui.face(eye, touch, canvas.theme.surface)
        color = canvas.theme.warning if hidden else canvas.theme.muted
        canvas.icon("eye_shut" if hidden else "eye", eye.cx, eye.cy, 18, color)
        ui.ring(eye, touch)
    return room.cut_top(6)[1]


def _draw_controls(ui: Widgets, session: EditorSession, room: Rect) -> Rect:
    for choice in session.canvas.choices():
        row, room = room.cut_top(_ROW, gap=4)
        ui.choice(row, choice.name, choice.options, choice.value, partial(edit, session, choice.choose))
    for command in session.canvas.commands():
        row, room = room.cut_top(_ROW, gap=4)
        run = partial(edit, session, command.run)
        ui.button(row, command.label, run, icon=command.icon, shortcut=command.key, enabled=command.enabled)
    return room


def _draw_brushes(canvas: Canvas, ui: Widgets, session: EditorSession, room: Rect) -> None:
    theme, editor = canvas.theme, session.canvas
    brushes = editor.brushes()
    if not brushes:
        return
    heading, room = room.cut_top(_ROW)
    width = heading.width - canvas.label("Palette", heading.x, heading.cy) - 8
    chosen = plain(editor.brush())
    canvas.text(
        chosen, heading.right, heading.cy, size=theme.small, color=theme.accent, align="right", width=width
    )
    if len(brushes) > _MOST_WITHOUT_SEARCH:
        field, room = room.cut_top(_ROW, gap=4)
        ui.field(field, "Search brushes", editor.search, partial(setattr, editor, "search"))
        if not editor.search:
            canvas.text("Search", field.x + 16, field.cy, size=theme.small, color=theme.faint)
        canvas.icon("search", field.right - 16, field.cy, 14, theme.faint)
        brushes = [brush for brush in brushes if _matches(editor, brush)]
    if not brushes:
        canvas.text(
            "Nothing matches.", room.cx, room.y + 24, size=theme.small, color=theme.muted, align="center"
        )
    # A heading, or a row of brushes.
    rows: list[str | list[str]] = []
    for group, members in groupby(brushes, editor.group_of):
        found = list(members)
        rows += [group] if group else []
        rows += [found[start : start + _COLUMNS] for start in range(0, len(found), _COLUMNS)]
    heights = [_HEADING if isinstance(row, str) else _BRUSH for row in rows]
    for index, rect in ui.rows(room, len(rows), heights, key=f"palette {editor.layer}"):
        if isinstance(row := rows[index], str):
            canvas.text(
                plain(row), rect.x + 2, rect.cy, size=theme.caption, color=theme.muted, width=rect.width
            )
            continue
        for brush, cell in zip(row, rect.cut_bottom(4)[1].columns(_COLUMNS, 4), strict=False):
            _draw_brush(canvas, ui, session, brush, cell)


def _matches(editor: EditorCanvas, brush: str) -> bool:
    text = f"{brush} {editor.group_of(brush)}".casefold()
    return all(word in text for word in editor.search.casefold().split())


def _draw_brush(canvas: Canvas, ui: Widgets, session: EditorSession, brush: str, cell: Rect) -> None:
    editor = session.canvas
    touch = ui.area(cell, f"brush {brush}", partial(edit, session, editor.choose_brush, brush))
    ui.face(cell, touch, selected=brush == editor.brush())
    editor.draw_brush(canvas, brush, Rect.around(cell.cx, cell.y + 25, 38, 38))
    name, color = (
        plain(editor.label_of(brush)),
        canvas.theme.text if brush == editor.brush() else canvas.theme.muted,
    )
    canvas.text(name, cell.cx, cell.bottom - 11, size=11, color=color, align="center", width=cell.width - 6)
    ui.ring(cell, touch)
