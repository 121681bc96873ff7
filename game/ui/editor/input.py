"""Routes each input in the editor to a dialog, a widget, a shortcut or the canvas."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from game.ui.editor.palette import edit
from game.ui.editor.playtest import PLAY_HERE_KEY, PLAY_KEY
from game.ui.editor.session import EditorSession
from game.ui.input.keys import Key
from game.ui.input.widget_input import WidgetInput
from game.ui.layout import Point
from game.ui.screen import Screen

_PAN_STEP = 60
# These work while a field is being typed in, too.
_EVERYWHERE = ("CTRL+S", "CTRL+Z", "CTRL+Y", "CTRL+SHIFT+Z", PLAY_KEY, PLAY_HERE_KEY)


class EditorInput(WidgetInput):
    def __init__(self, screen: Screen, session: EditorSession) -> None:
        super().__init__(screen.ui, screen.back, screen.app.window)
        self.session = session
        self._space_held = False
        self._panning_from: Point | None = None

    def _shortcuts(self) -> dict[str, Callable[[], object]]:
        session, canvas, viewport = self.session, self.session.canvas, self.session.viewport
        return {
            **{tool.key: partial(setattr, canvas, "tool", tool.name) for tool in canvas.tools()},
            **{each.key: partial(edit, session, each.run) for each in canvas.commands() if each.enabled},
            **{f"KEY_{n}": partial(canvas.choose_layer, layer) for n, layer in enumerate(canvas.layers(), 1)},
            **dict.fromkeys(("DELETE", "BACKSPACE"), session.delete),
            **dict.fromkeys(("CTRL+Y", "CTRL+SHIFT+Z"), session.redo),
            **dict.fromkeys(("EQUAL", "PLUS", "NUM_ADD"), partial(viewport.zoom, 1)),
            **dict.fromkeys(("MINUS", "NUM_SUBTRACT"), partial(viewport.zoom, -1)),
            "CTRL+Z": session.undo,
            "CTRL+S": session.save,
            "CTRL+A": canvas.select_all,
            "CTRL+C": session.copy,
            "CTRL+X": session.cut,
            "CTRL+V": session.paste,
            PLAY_KEY: session.play,
            PLAY_HERE_KEY: session.play_here,
            "F": session.fit,
            "LEFT": partial(viewport.pan, _PAN_STEP, 0),
            "RIGHT": partial(viewport.pan, -_PAN_STEP, 0),
            "UP": partial(viewport.pan, 0, _PAN_STEP),
            "DOWN": partial(viewport.pan, 0, -_PAN_STEP),
        }

    def on_key(self, key: Key) -> None:
        routing = self.ui.routing
        in_widgets = routing.editing is not None or (routing.focus_shown and self.intent(key) is not None)
        action = self._shortcuts().get(key.chord)
        if (
            self.session.dialog
            or key.name in ("ESCAPE", "TAB")
            or (in_widgets and key.chord not in _EVERYWHERE)
        ):
            super().on_key(key)
        elif key.name == "SPACE":
            self._space_held = True
        elif action:
            self.session.release()
            action()

    def on_key_up(self, key: Key) -> None:
        self._space_held &= key.name != "SPACE"

    def on_pointer_move(self, x: float, y: float) -> None:
        super().on_pointer_move(x, y)
        if self._panning_from:
            self.session.viewport.pan(x - self._panning_from[0], y - self._panning_from[1])
            self._panning_from = x, y
        self.session.pointer = (x, y) if self.session.dragging or self._on_canvas(x, y) else None

    def on_pointer_down(self, x: float, y: float, button: str) -> None:
        super().on_pointer_down(x, y, button)
        if not self._on_canvas(x, y):
            return
        if button == "middle" or self._space_held or not self.session.canvas.tools():
            self._panning_from = x, y
        else:
            self.session.press((x, y), erase=button == "right")

    def on_pointer_up(self, x: float, y: float, button: str) -> None:
        self._panning_from = None
        self.session.release()
        super().on_pointer_up(x, y, button)

    def on_wheel(self, x: float, y: float, amount: float) -> None:
        if not self.ui.routing.wheel(x, y, amount) and self._on_canvas(x, y):
            self.session.viewport.zoom(max(-3.0, min(amount, 3.0)), (x, y))

    def on_interrupted(self) -> None:
        super().on_interrupted()
        self._space_held, self._panning_from = False, None
        self.session.release()

    def _on_canvas(self, x: float, y: float) -> bool:
        return self.session.viewport.camera.frame.contains(x, y) and self.ui.routing.under(x, y) is None
