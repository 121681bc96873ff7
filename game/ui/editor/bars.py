"""The editor's top bar, with its dialog for sharing, and its tool bar."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from game.terminal import plain
from game.ui.canvas import Canvas
from game.ui.editor.playtest import PLAY_KEY
from game.ui.editor.session import EditorSession
from game.ui.layout import Rect
from game.ui.play.dialogs import DialogButton, draw_choices
from game.ui.sharing import copy_buttons
from game.ui.widgets import Widgets
from game.wording import clock

_BUTTON = 36


def draw_top_bar(canvas: Canvas, ui: Widgets, session: EditorSession, rect: Rect) -> None:
    theme, document = canvas.theme, session.document
    canvas.rect(rect, theme.surface)
    canvas.line(rect.x, rect.bottom - 1, rect.right, rect.bottom - 1, theme.line)
    back, room = rect.inset(12, (rect.height - _BUTTON) / 2).cut_left(_BUTTON + 4, gap=14)
    ui.button(back, "", session.leave, icon="left", key="Leave")
    play, room = room.cut_right(132, gap=8)
    share, room = room.cut_right(106, gap=8)
    ui.button(share, "Share", session.share, icon="share")
    save, room = room.cut_right(100, gap=20)
    redo, room = room.cut_right(_BUTTON + 4, gap=6)
    undo, room = room.cut_right(_BUTTON + 4, gap=20)
    ui.button(undo, "", session.undo, icon="undo", key="Undo", enabled=document.can_undo)
    ui.button(redo, "", session.redo, icon="redo", key="Redo", enabled=document.can_redo)
    ui.button(save, "Save", session.save, icon="save", enabled=document.modified)
    ui.button(play, "Play", session.play, icon="play", shortcut=PLAY_KEY, primary=True)
    # It comes and goes, so it stands where it moves no other button.
    if (stage := session.canvas.stage_shown()) > 1:
        later, room = room.cut_right(128, gap=8)
        ui.button(later, f"Stage {stage}", partial(session.play, stage), icon="play", key="Play from stage")
    title = plain(session.model.get(("title",), "") or document.path.stem)
    x = (
        room.x
        + canvas.text(title, room.x, room.cy, size=theme.heading, bold=True, width=room.width * 0.4)
        + 16
    )
    name = plain(document.path.name)
    x += canvas.text(name, x, room.cy + 2, size=theme.small, color=theme.muted, width=room.width * 0.2) + 20
    words, color = ("Unsaved", theme.warning) if document.modified else ("Saved", theme.faint)
    if session.model.conflict:
        words, color = "Changed elsewhere too", theme.danger
    canvas.icon("circle" if document.modified else "check", x + 5, room.cy + 2, 12, color)
    canvas.text(words, x + 17, room.cy + 2, size=theme.small, color=color, width=room.right - x - 17)


def draw_tool_bar(canvas: Canvas, ui: Widgets, session: EditorSession, rect: Rect) -> None:
    theme, editor = canvas.theme, session.canvas
    canvas.rect(rect, theme.background)
    room = rect.inset(10, (rect.height - _BUTTON) / 2)
    named = next((tool for tool in editor.tools() if tool.name == editor.tool), None)
    for tool in editor.tools():
        button, room = room.cut_left(_BUTTON, gap=4)
        choose = partial(setattr, editor, "tool", tool.name)
        ui.button(
            button, "", choose, icon=tool.name, key=tool.name.title(), selected=tool.name == editor.tool
        )
        if ui.routing.pointer and button.contains(*ui.routing.pointer):
            named = tool
    fit, room = room.cut_right(64, gap=8)
    touch = ui.area(fit, "Fit", session.fit)
    ui.face(fit, touch)
    canvas.text(f"{session.viewport.camera.zoom:.0%}", fit.cx, fit.cy, size=theme.small, align="center")
    ui.ring(fit, touch)
    if named:
        x = room.x + 8
        x += canvas.text(named.name.title(), x, room.cy, size=theme.small, bold=True) + 6
        x += canvas.keycap(named.key, x, room.cy, color=theme.muted) + 8
        canvas.text(named.hint, x, room.cy, size=theme.small, color=theme.muted, width=room.right - x)


def draw_share_dialog(canvas: Canvas, ui: Widgets, session: EditorSession) -> None:
    def close_after(action: Callable[[], object]) -> None:
        session.close_dialog()
        action()

    proving, mode = session.proving, session.model.mode
    if replay := proving.proof.replay:
        state = f"You won it in {clock(replay.ticks)}, so your friend can too."
    elif proving.report and proving.report.winnable is not None:
        state = f"{proving.report.words}. You have not won it yourself yet."
    else:
        state = "Nobody has won it yet." if proving.has_goal else "It has no goal, so it cannot be won."
    choices = [
        *copy_buttons(session.app, str(session.document.path), mode.name if mode else ""),
        DialogButton("Close", "", lambda: None),
    ]
    words = f"{state} A code holds the whole level, with its comments, images and sounds."
    closing = [each._replace(on_press=partial(close_after, each.on_press)) for each in choices]
    draw_choices(canvas, ui, "Share this level", words, closing)
