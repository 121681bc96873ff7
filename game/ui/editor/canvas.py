"""`EditorCanvas`: the middle of the editor. A mode's record names its subclass as `editor`."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from game.editor.clipboard import NOTHING_TO_PASTE
from game.editor.model import EditorModel
from game.engine import Game
from game.level import KeyPath
from game.registry import resolve
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.layout import STAGE, Point, Rect
from game.ui.mod_errors import reported
from game.ui.mode_views import view_of
from game.ui.play.presenter import Presenter
from game.ui.theme import WHITE, faded, rgba

# Called with the pointer's place in the level when its button goes down, and in each frame that it moves.
# All that one drag edits is one step of undo.
Drag = Callable[[Point], None]


class Tool(NamedTuple):
    """`name` is its icon's name too, and `key` is a name from `arcade.key`."""

    name: str
    key: str
    hint: str


ERASER = Tool("eraser", "E", "Drag to erase.")
SELECT = Tool("select", "V", "Drag to select, then to move.")


class Command(NamedTuple):
    """A button under the layers. `key` is a letter, or ""."""

    label: str
    icon: str
    run: Callable[[], object]
    key: str = ""
    enabled: bool = True


class Choice(NamedTuple):
    """A selector under the layers. `options` maps values to labels."""

    name: str
    options: Mapping[Any, str]
    value: Any
    choose: Callable[[Any], object]


class EditorCanvas:
    """As it stands, it shows the last good level in the mode's view, and has no tools.

    Points and boxes are in the level's coordinates: the screen zooms and pans. An edit may raise
    `ValueError` in a designer's words, and is then taken back.
    """

    def __init__(self, app: App, model: EditorModel) -> None:
        self.app, self.model = app, model
        # Names from `layers`, `tools` and `brushes`.
        self.layer = self.tool = ""
        self.hidden: set[str] = set()
        # What is typed in the palette's search field.
        self.search = ""
        # How far a drag has moved all the level's content. The screen pans to match, and sets it back.
        self.shift: Point = (0, 0)
        # Set by a command that has changed `bounds`, for the screen to fit them.
        self.wants_fit = False
        self.context = Context(
            mode="",
            settings=app.settings,
            theme=app.theme(view_of(model.mode.name).hue if model.mode else "yellow"),
            textures=app.textures,
            folder=model.document.path.parent,
        )
        self._presenter: Presenter | None = None

    def close(self) -> None:
        if self._presenter:
            self._presenter.close()
        self._presenter = None

    # Showing

    def bounds(self) -> Rect:
        """What "fit" shows."""
        return STAGE

    def draw(self, canvas: Canvas, seen: Rect, pointer: Point | None) -> None:
        if presenter := self.presenter():
            presenter.draw()

    def presenter(self) -> Presenter | None:
        """The last good level at its start, in the mode's view."""
        level = self.model.level
        if level and (self._presenter is None or self._presenter.game.level is not level):
            EditorCanvas.close(self)
            with reported(level.mode, "set-up"):
                self._presenter = Presenter(self.app, Game(level, level.seed or 1))
        return self._presenter

    def place_of(self, path: KeyPath) -> Rect | None:
        """Where a key is on the canvas, to mark its fault."""
        return None

    def prefab_rank(self, name: str) -> int:
        """Those with a lower one are offered first for a new spawn."""
        return 0

    def describe(self, point: Point) -> str:
        """A few words on what is under the pointer."""
        return ""

    def show(self, path: KeyPath) -> None:
        """The forms have gone to that key. A canvas that shows one stage at a time turns to its stage."""

    def stage_shown(self) -> int:
        """From 1. A playtest can start there."""
        return 1

    # Choosing

    def layers(self) -> Sequence[str]:
        return ()

    def tools(self) -> Sequence[Tool]:
        """Those of the present layer."""
        return ()

    def brushes(self) -> Sequence[str]:
        """The palette of the present layer."""
        return ()

    def brush(self) -> str:
        return ""

    def group_of(self, brush: str) -> str:
        """Its heading in the palette. `brushes` gives those of a group together."""
        return ""

    def label_of(self, brush: str) -> str:
        return brush

    def choices(self) -> Sequence[Choice]:
        return ()

    def commands(self) -> Sequence[Command]:
        return ()

    def choose_layer(self, layer: str) -> None:
        self.search = self.search if layer == self.layer else ""
        self.layer = layer
        self.hidden.discard(layer)
        names = [tool.name for tool in self.tools()]
        self.tool = self.tool if self.tool in names else next(iter(names), "")

    def choose_brush(self, brush: str) -> None:
        """The designer has picked it from the palette."""

    def draw_brush(self, canvas: Canvas, brush: str, rect: Rect) -> None:
        """Its picture in the palette, in screen coordinates."""

    # Editing

    def press(self, point: Point, *, erase: bool) -> Drag | None:
        """Starts to use the tool; `erase` is the right button."""
        return None

    def release(self) -> None:
        """The drag has ended."""

    def select_all(self) -> None:
        """Selects all of the present layer."""

    def deselect(self) -> bool:
        """Returns whether anything was selected."""
        return False

    def delete(self) -> None:
        """Removes what is selected."""

    def copy(self) -> dict[str, Any] | None:
        """What is selected, as JSON data for `paste`."""
        return None

    def paste(self, copied: dict[str, Any], point: Point) -> None:
        raise ValueError(NOTHING_TO_PASTE)


def draw_selection(canvas: Canvas, rect: Rect) -> None:
    canvas.rect(rect, faded(WHITE, 0.14))
    canvas.rect(rect, WHITE, border=2 * canvas.pixel)


def draw_handle(canvas: Canvas, x: float, y: float) -> None:
    canvas.circle(x, y, 7 * canvas.pixel, canvas.theme.ink)
    canvas.circle(x, y, 5 * canvas.pixel, WHITE)


def draw_handles(canvas: Canvas, rect: Rect) -> None:
    """On each side and corner."""
    for x, y in product((rect.x, rect.cx, rect.right), (rect.y, rect.cy, rect.bottom)):
        if (x, y) != (rect.cx, rect.cy):
            draw_handle(canvas, x, y)


def known_color(written: str, usual: str) -> str:
    """A colour from the document, which may be half typed."""
    try:
        rgba(written)
    except ValueError:
        return usual
    return written.lower()


def canvas_for(app: App, model: EditorModel) -> EditorCanvas:
    if model.mode and model.mode.editor:
        with reported(model.mode.name, "editor"):
            canvas: EditorCanvas = resolve(model.mode.editor)(app, model)
            return canvas
    return EditorCanvas(app, model)
