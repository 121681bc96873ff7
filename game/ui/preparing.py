"""Gets ready, a little in each frame, what would otherwise stall the frame that first needs it."""

from __future__ import annotations

import string
from collections.abc import Iterator
from importlib import import_module
from itertools import product
from typing import TYPE_CHECKING

import assets
from game.ui.render.quads import BRUSHES
from game.ui.theme import Theme

if TYPE_CHECKING:
    from pathlib import Path

    from game.level import Level
    from game.ui.app import App
    from game.ui.canvas import Canvas
    from game.ui.textures import Textures

LETTERS_PER_FRAME = 8
_LETTERS = string.ascii_letters + string.digits + ".,:!?'%+-()/"

# Each `next` does one frame's share.
Steps = Iterator[None]


class Preparation:
    """A frame's share is a count and not a time, so that the same happens on any machine."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._loading = _loading(app)
        self._level_files: Steps = iter(())
        self._letters: Steps = iter(())
        self._letters_for: tuple[float, float] | None = None

    def expect(self, level: Level) -> None:
        """The level's own images and sounds are read before any more built-in ones."""
        self._level_files = _level_files(self._app, level)

    def step(self) -> None:
        """Call it while a frame is being drawn, since glyphs are made for that frame's scale."""
        app = self._app
        if (sizes := (app.canvas.pixel, app.settings.text_scale)) != self._letters_for:
            self._letters_for, self._letters = sizes, _letters(app.canvas, app.settings.text_scale)
        next(self._letters, None)
        if next(self._level_files, "done") == "done":
            next(self._loading, None)


def _loading(app: App) -> Steps:
    for brush in BRUSHES:
        app.canvas.rehearse(brush)
        yield
    # The first save would import it, in the middle of play.
    import_module("filelock")
    yield
    yield from _images(app.textures, assets.image_names(), None)


def _images(textures: Textures, names: list[str], folder: Path | None) -> Steps:
    for name in names:
        textures.get(name, folder)
        yield
        for _ in textures.later_frames(name, folder):
            yield


def _level_files(app: App, level: Level) -> Steps:
    from game.level.paths import relative

    for path in level.files:
        name, suffix = relative(path, level.folder), path.suffix.lower()
        if suffix == ".png":
            yield from _images(app.textures, [name], level.folder)
        elif suffix == ".wav":
            app.audio.read_ahead(name, level.folder)
            yield


def _letters(canvas: Canvas, text_scale: float) -> Steps:
    """The sizes of the theme, in which panels that open during play are set."""
    theme = Theme(text_scale=text_scale)
    styles = [(theme.title, True), (theme.heading, True)]
    styles += product((theme.body, theme.small, theme.caption), (True, False))
    for (size, bold), start in product(styles, range(0, len(_LETTERS), LETTERS_PER_FRAME)):
        canvas.prepare_text(_LETTERS[start : start + LETTERS_PER_FRAME], size, bold=bold)
        yield
