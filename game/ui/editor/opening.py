"""The way into the editor, and the page that asks a new level's mode."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from game.editor import drafts
from game.editor.model import EditorModel
from game.registry import mode_named, mode_names
from game.sharing.library import add_copy, is_read_only
from game.terminal import plain
from game.ui import emblems
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.editor.screen import EditorScreen
from game.ui.layout import Rect
from game.ui.menus.page import MenuPage
from game.ui.mode_views import view_of
from game.ui.screen import Screen
from game.ui.sharing import reporting

_ACROSS = 3


def editor_for(app: App, file: Path) -> Screen:
    """Raises `OSError`, or `LevelError` for a file that is not text."""
    if file.exists() or drafts.exists(file):
        model = EditorModel.open(file)
        if file.exists() or model.recovered:
            return EditorScreen(app, model)
    return NewLevelPage(app, file)


def open_editor(app: App, source: str | Path) -> None:
    """A level that comes with the game, or is in a zip, is copied to My levels first."""
    with reporting(app):
        if is_read_only(str(source)):
            source = add_copy(str(source))
            app.toast("This is your own copy. It is in My levels.")
        app.push(editor_for(app, Path(source)))


class NewLevelPage(MenuPage):
    heading = "New level"

    def __init__(self, app: App, file: Path) -> None:
        super().__init__(app)
        self.file = file
        self.subheading = f"Choose the mode of {plain(file.name)}."

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        names = list(mode_names())
        for index, row in self.ui.rows(body, -(-len(names) // _ACROSS), body.height / 2, key="modes"):
            cards = row.inset(4, 8).columns(_ACROSS, 16)
            for name, card in zip(names[index * _ACROSS :], cards, strict=False):
                with canvas.themed(self.app.theme(view_of(name).hue)):
                    self._draw_card(canvas, name, card)

    def _draw_card(self, canvas: Canvas, name: str, card: Rect) -> None:
        theme, mode = canvas.theme, mode_named(name)
        touch = self.ui.area(card, mode.title, partial(self._start, name), default=True)
        self.ui.face(card, touch, theme.surface, selected=touch.hovered)
        with canvas.moved(card.cx - emblems.WIDTH * 0.7, card.y + 28, 1.4):
            emblems.draw_emblem(canvas, self.app.textures, mode)
        title, blurb = card.inset(24, 16).cut_top(152)[1].cut_top(36)
        canvas.text(
            mode.title, title.cx, title.cy, size=theme.heading, color=theme.accent, bold=True, align="center"
        )
        canvas.paragraph(mode.blurb, blurb, size=theme.small, color=theme.muted, align="center")
        self.ui.ring(card, touch)

    def _start(self, mode: str) -> None:
        self.app.replace(EditorScreen(self.app, EditorModel.open(self.file, mode)))
