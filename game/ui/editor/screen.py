"""`EditorScreen`: lays out the editor's bars, panels and canvas, and shows its dialogs."""

from __future__ import annotations

from game.editor.model import EditorModel
from game.terminal import plain
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.editor.bars import draw_share_dialog, draw_tool_bar, draw_top_bar
from game.ui.editor.forms.panel import FormPanel
from game.ui.editor.input import EditorInput
from game.ui.editor.palette import draw_palette
from game.ui.editor.playtest import PLAY_HERE_KEY
from game.ui.editor.session import EditorSession
from game.ui.editor.side_panel import draw_side_panel
from game.ui.editor.verdicts import VERDICTS_HEIGHT, draw_verdicts
from game.ui.input.keys import CTRL
from game.ui.layout import STAGE, Rect
from game.ui.mode_views import view_of
from game.ui.play.dialogs import DialogButton, draw_question
from game.ui.play.strip import KeyHint, draw_strip
from game.ui.screen import Screen
from game.ui.theme import faded

TOP_BAR, _BODY = STAGE.cut_top(54)
SIDE_PANEL, _WORKSPACE = _BODY.cut_right(336)
PALETTE, _BESIDE_PALETTE = _WORKSPACE.cut_left(236)
_TOOL_BAR_HEIGHT = 48


class EditorScreen(Screen):
    toast_area = _BESIDE_PALETTE.cut_top(_TOOL_BAR_HEIGHT + VERDICTS_HEIGHT - 12)[1]

    def __init__(self, app: App, model: EditorModel) -> None:
        super().__init__(app)
        self.session = EditorSession(app, model, self._frame)
        self.input = EditorInput(self, self.session)
        self.panel = FormPanel(self.session, self.ui)
        self.hue = view_of(model.mode.name).hue if model.mode else self.hue

    @staticmethod
    def _frame(has_palette: bool) -> Rect:
        return (_BESIDE_PALETTE if has_palette else _WORKSPACE).cut_top(_TOOL_BAR_HEIGHT + VERDICTS_HEIGHT)[1]

    def title(self) -> str:
        document = self.session.document
        return f"{plain(document.path.name)}{'*' * document.modified} - Editor"

    def music(self) -> str | None:
        return None

    def update(self, seconds: float) -> None:
        self.session.update(seconds)

    def back(self) -> None:
        session, routing = self.session, self.ui.routing
        session.release()
        if session.dialog:
            session.close_dialog()
        elif self.panel.state.close_picker():
            return
        elif routing.editing:
            routing.focus = None
        elif session.canvas.deselect():
            return
        elif self.panel.state.can_go_up:
            self.panel.state.up()
        else:
            session.leave()

    def close(self) -> None:
        self.session.close()

    def on_crash(self, error: BaseException) -> str:
        self.session.keep_draft()
        return (
            "Your unsaved work will be back when you edit the level again." * self.session.document.modified
        )

    def draw(self, canvas: Canvas) -> None:
        session, ui, frame = self.session, self.ui, self.session.viewport.camera.frame
        self._draw_canvas(canvas, frame)
        draw_verdicts(canvas, ui, session, frame)
        draw_top_bar(canvas, ui, session, TOP_BAR)
        if session.canvas.layers():
            draw_palette(canvas, ui, session, PALETTE)
        draw_tool_bar(canvas, ui, session, Rect(frame.x, TOP_BAR.bottom, frame.width, _TOOL_BAR_HEIGHT))
        draw_side_panel(canvas, ui, session, self.panel, SIDE_PANEL)
        way_out = KeyHint(["Esc"], "Back" if self.panel.state.can_go_up else "Leave", self.back)
        draw_strip(canvas, ui, self._hints(), [way_out])
        self._draw_dialog(canvas)

    def _draw_canvas(self, canvas: Canvas, frame: Rect) -> None:
        session, theme, camera = self.session, canvas.theme, self.session.viewport.camera
        pointer = camera.to_level(*session.pointer) if session.pointer and not session.dialog else None
        canvas.rect(frame, theme.sunken)
        with canvas.camera(camera):
            session.canvas.draw(canvas, camera.seen, pointer)
        with canvas.clip(frame):
            for fault in session.model.faults:
                if place := session.canvas.place_of(fault.path):
                    color, mark = (
                        theme.warning if fault.warning else theme.danger,
                        camera.rect_to_screen(place),
                    )
                    canvas.rect(mark.inset(-3), color, radius=4, border=3)
                    canvas.circle(mark.right + 2, mark.y - 2, 10, theme.ink)
                    canvas.icon("warning", mark.right + 2, mark.y - 3, 13, color)
        if not session.model.level and not session.canvas.layers():
            words = "The level shows here once its faults are mended."
            canvas.text(words, frame.cx, frame.cy, color=theme.muted, align="center")
        if words := (pointer and plain(session.canvas.describe(pointer))) or "":
            tag = Rect(frame.x + 8, frame.bottom - 32, canvas.measure(words, theme.small) + 20, 24).within(
                frame
            )
            canvas.rect(tag, faded(theme.sunken, 0.85), radius=6)
            canvas.text(words, tag.x + 10, tag.cy, size=theme.small, color=theme.muted, width=tag.width - 19)

    def _hints(self) -> list[KeyHint]:
        session = self.session
        looking = [
            KeyHint(["Wheel"], "Zoom"),
            KeyHint(["Space", "Click"], "Pan"),
            KeyHint(["F"], "Fit", session.fit),
        ]
        editing = [
            KeyHint(["Right click"], "Erase"),
            KeyHint([f"{CTRL} C"], "Copy", session.copy),
            KeyHint([f"{CTRL} V"], "Paste", session.paste),
            KeyHint(["Del"], "Delete", session.delete),
        ]
        always = [KeyHint([f"{CTRL} Z"], "Undo", session.undo), KeyHint([f"{CTRL} S"], "Save", session.save)]
        here = [KeyHint([PLAY_HERE_KEY], "Play from here")] * session.can_skip
        return [*here, *looking, *(editing if session.canvas.tools() else ()), *always]

    def _draw_dialog(self, canvas: Canvas) -> None:
        session, name = self.session, plain(self.session.document.path.name)
        if session.dialog == "leave":
            choices = [
                DialogButton("Save", "", session.save_and_leave),
                DialogButton("Discard", "", session.discard_and_leave),
                DialogButton("Stay", "", session.close_dialog),
            ]
            draw_question(canvas, self.ui, "Save before leaving?", f"{name} has unsaved changes.", choices)
        elif session.dialog == "share":
            draw_share_dialog(canvas, self.ui, session)
        elif session.dialog == "conflict":
            choices = [
                DialogButton("Later", "", session.close_dialog),
                DialogButton("Load file", "", lambda: session.reload(discard=True)),
                DialogButton("Overwrite", "", lambda: session.save(overwrite=True)),
            ]
            words = (
                f"{session.document.clash} Load file drops your unsaved edits, and Undo brings them back."
                " Overwrite drops the file's changes."
            )
            draw_question(canvas, self.ui, "The file has changed", words, choices)
