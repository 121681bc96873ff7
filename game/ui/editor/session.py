"""`EditorSession`: the state of the editor's screen, and all that its buttons and keys do."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal

from game.editor import clipboard, drafts
from game.editor.model import EditorModel
from game.level import ConflictError, Fault, Level, LevelError
from game.mode import Imported
from game.replay import Replay
from game.ui.app import App
from game.ui.editor.canvas import Drag, canvas_for
from game.ui.editor.playtest import PlaytestScreen
from game.ui.editor.proving import Proving
from game.ui.editor.viewport import Viewport
from game.ui.layout import Point, Rect
from game.ui.play.run import PlayRequest
from game.ui.play.watching import Watcher

# The level is checked, and a draft kept, once the text has been still for this long.
SETTLE_SECONDS = 0.25


class EditorSession:
    """Points are the screen's. `frame` gives the canvas's place, with or without a palette."""

    def __init__(self, app: App, model: EditorModel, frame: Callable[[bool], Rect]) -> None:
        self.app, self.model, self.document = app, model, model.document
        self.canvas = canvas_for(app, model)
        self.viewport = Viewport(frame(bool(self.canvas.layers())))
        self._frame = frame
        self.dialog: Literal["", "leave", "conflict", "share"] = "conflict" if model.conflict else ""
        # The pointer's place while it is over the canvas, or drags from it.
        self.pointer: Point | None = None
        self.proving = Proving(model)
        self._mode = model.mode
        self._watcher = Watcher(model.files)
        self._drag: Drag | None = None
        self._drag_step = object()
        self._dragged_to: Point | None = None
        self._seen_text, self._still_seconds = self.document.text, 0.0
        self._drafted_text: str | None = self.document.text
        self._discarded = False
        self.fit()
        if model.recovered and self.document.modified:
            app.toast("Your unsaved work is back.")

    @contextmanager
    def editing(self, step: object = None) -> Iterator[None]:
        """Its edits are one step of undo. If one is refused, none is made and the designer is told why."""
        with self._reporting(), self.document.group(step):
            yield

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except ConflictError:
            self.dialog = "conflict"
        except (ValueError, OSError) as error:
            self._drag = None
            self.app.sound("error")
            self.app.toast(error.faults[0].headline if isinstance(error, LevelError) else str(error))

    def update(self, seconds: float) -> None:
        self._continue_drag()
        self.proving.update(seconds)
        if self._drag:
            return
        if self._watcher.changed(seconds):
            self.reload()
        if self._seen_text != self.document.text:
            self._seen_text, self._still_seconds = self.document.text, 0.0
        self._still_seconds += seconds
        if self._still_seconds >= SETTLE_SECONDS and self._drafted_text != self.document.text:
            if self.model.conflict:
                self._retry_merge()
            self.model.check()
            self._watcher.follow(self.model.files)
            self.keep_draft()
        if self.model.mode is not self._mode:
            self.canvas.close()
            self._mode, self.canvas = self.model.mode, canvas_for(self.app, self.model)
            self.viewport = Viewport(self._frame(bool(self.canvas.layers())))
            self.fit()

    def close(self) -> None:
        self.proving.close()
        self.keep_draft()
        self.canvas.close()

    def fit(self) -> None:
        self.viewport.fit(self.canvas.bounds())

    def show_fault(self, fault: Fault) -> None:
        self.model.selected = fault.path
        if place := self.canvas.place_of(fault.path):
            self.viewport.reveal(place)

    # Drags

    def press(self, point: Point, *, erase: bool) -> None:
        self.release()
        self.pointer, self._dragged_to, self._drag_step = point, None, object()
        with self.editing(self._drag_step):
            self._drag = self.canvas.press(self.viewport.camera.to_level(*point), erase=erase)
        self._continue_drag()

    def release(self) -> None:
        self._continue_drag()
        self._drag = None
        self.canvas.release()

    @property
    def dragging(self) -> bool:
        return self._drag is not None

    def _continue_drag(self) -> None:
        """Once a frame, however many moves the mouse reports."""
        if (
            self._drag
            and self.pointer
            and (point := self.viewport.camera.to_level(*self.pointer)) != self._dragged_to
        ):
            self._dragged_to = point
            with self.editing(self._drag_step):
                self._drag(point)
            self.viewport.follow(*self.canvas.shift)
            self.canvas.shift = 0, 0

    # Edits

    def undo(self) -> None:
        self.canvas.deselect()
        self.document.undo()

    def redo(self) -> None:
        self.canvas.deselect()
        self.document.redo()

    def delete(self) -> None:
        with self.editing():
            self.canvas.delete()

    def copy(self) -> None:
        if copied := self.canvas.copy():
            self.app.window.set_clipboard_text(clipboard.clipboard_text(self.model, copied))

    def cut(self) -> None:
        self.copy()
        self.delete()

    def paste(self) -> None:
        camera = self.viewport.camera
        point = camera.to_level(*(self.pointer or (camera.frame.cx, camera.frame.cy)))
        with self.editing():
            text = self.app.window.get_clipboard_text()
            clipboard.paste(self.model, text, lambda copied: self.canvas.paste(copied, point))

    def take_in(self, imported: Imported) -> None:
        """Writes an import's keys over the level's, all but its mode and title, as one step of undo."""
        self.canvas.deselect()
        with self.editing():
            for key in imported.displaces:
                if self.model.get((key,)) is not None:
                    self.model.remove((key,))
            for key, value in imported.data.items():
                # An object merges with the one that it inherits, so that one's other members must go.
                inherited = self.model.inherited((key,))
                if isinstance(value, dict) and isinstance(inherited, dict):
                    value = dict.fromkeys(inherited) | value
                if key not in ("mode", "title"):
                    self.model.set((key,), value)
        self.model.check()
        self.fit()

    # The file

    def keep_draft(self) -> None:
        self._drafted_text = self.document.text
        with self._reporting():
            drafts.drop(self.document.path) if self._discarded else self.model.keep_draft()

    def reload(self, *, discard: bool = False) -> None:
        with self._reporting():
            if self.model.refresh(discard=discard):
                self.app.toast(f"Took in the changes to {self.document.path.name}.")
        self._watcher.follow(self.model.files)
        self.app.textures.forget_files()
        if self.model.conflict or self.dialog == "conflict":
            self.dialog = "conflict" if self.model.conflict else ""

    def _retry_merge(self) -> None:
        """An edit or an undo may have ended the conflict. If not, the designer has been asked already."""
        dialog = self.dialog
        self.reload()
        if dialog != "conflict":
            self.dialog = dialog

    def save(self, *, overwrite: bool = False) -> None:
        self.dialog = ""
        with self._reporting():
            self.model.save(overwrite=overwrite)
            self.proving.follow()
            self.proving.proof.save()

    # Playing and sharing

    @property
    def can_skip(self) -> bool:
        """Whether a playtest can start at a later stage, or somewhere else."""
        return bool(self.model.mode and self.model.mode.skip_to and self.canvas.layers())

    def play(self, stage: int = 1, place: Point | None = None) -> None:
        if level := self._sound_level("played"):
            self.keep_draft()
            with self._reporting():
                run = PlayRequest(level, stage=stage, place=place)
                self.app.push(PlaytestScreen(self.app, run, self._keep_win))

    def play_here(self) -> None:
        """From the stage on show and, if it is over the level, the pointer's place."""
        place = self.viewport.camera.to_level(*self.pointer) if self.pointer else None
        self.play(
            self.canvas.stage_shown(), place if place and self.canvas.bounds().contains(*place) else None
        )

    def _keep_win(self, replay: Replay) -> None:
        if self.proving.proof.offer(replay):
            self.app.toast("This win is kept as proof that the level can be won.")
            if not self.document.modified:
                with self._reporting():
                    self.proving.proof.save()

    def share(self) -> None:
        """What is shared is the file, so this saves first."""
        if self._sound_level("shared"):
            self.save()
            if not self.document.modified:
                self.dialog = "share"

    def _sound_level(self, purpose: str) -> Level | None:
        """None, once the designer has been shown its first fault."""
        self.model.check()
        self.proving.follow()
        if not self.model.errors:
            return self.model.level
        self.app.sound("error")
        self.app.toast(f"It cannot be {purpose} yet. {self.model.errors[0].message}")
        self.show_fault(self.model.errors[0])
        return None

    # Leaving

    def leave(self) -> None:
        if self.document.modified:
            self.dialog = "leave"
        else:
            self.app.pop()

    def save_and_leave(self) -> None:
        self.save()
        if not self.document.modified:
            self.app.pop()

    def discard_and_leave(self) -> None:
        self._discarded = True
        self.app.pop()

    def close_dialog(self) -> None:
        self.dialog = ""
