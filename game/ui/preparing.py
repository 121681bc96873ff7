"""Gets ready, a little in each frame, what would otherwise stall the frame that first needs it."""

from __future__ import annotations

import string
from collections.abc import Iterator, Sequence
from importlib import import_module
from itertools import chain, product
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

LETTERS_PER_FRAME = 4
# The commonest come first.
_LETTERS = string.ascii_lowercase + string.digits + ".,:+" + string.ascii_uppercase + "!?'%-()/"
# Otherwise the first `np.unique` and the first save import these, in the middle of play.
LATE_IMPORTS = ("numpy.ma", "filelock")

# Each `next` does one frame's share.
Steps = Iterator[None]
# A size of type, and whether it is bold.
Type = tuple[float, bool]


class Preparation:
    """A frame's share is a count and not a time, so that the same happens on any machine."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._built_ins = _built_ins(app)
        self._level_files: Steps = iter(())
        self._view_type: Sequence[Type] = ()
        self._letters: Steps = iter(())
        self._letters_for: object = None

    def expect(self, level: Level, view_type: Sequence[Type]) -> None:
        """What a level and its view need goes before the rest."""
        self._level_files, self._view_type = _level_files(self._app, level), view_type

    def step(self) -> None:
        """Call it while a frame is being drawn, since glyphs are made for that frame's scale."""
        canvas, text_scale = self._app.canvas, self._app.settings.text_scale
        if (wanted := (canvas.pixel, text_scale, self._view_type)) != self._letters_for:
            self._letters_for = wanted
            self._letters = chain(
                _letters(canvas, self._view_type), _letters(canvas, _theme_type(text_scale))
            )
        next(self._letters, None)
        next(chain(self._level_files, self._built_ins), None)


def _built_ins(app: App) -> Steps:
    for brush in BRUSHES:
        app.canvas.warm_up(brush)
        yield
    for module in LATE_IMPORTS:
        import_module(module)
        yield
    for name in assets.image_names():
        yield from _image(app.textures, name, None)


def _level_files(app: App, level: Level) -> Steps:
    from game.level.paths import relative

    for path in level.files:
        name, suffix = relative(path, level.folder), path.suffix.lower()
        if suffix == ".png":
            yield from _image(app.textures, name, level.folder)
        elif suffix == ".wav":
            app.audio.read_ahead(name, level.folder)
            yield


def _image(textures: Textures, name: str, folder: Path | None) -> Steps:
    textures.get(name, folder)
    yield
    for _ in textures.later_frames(name, folder):
        yield


def _theme_type(text_scale: float) -> list[Type]:
    """That of the panels that open during play."""
    theme = Theme(text_scale=text_scale)
    small = product((theme.body, theme.small, theme.caption), (True, False))
    return [*small, (theme.heading, True), (theme.title, True)]


def _letters(canvas: Canvas, types: Sequence[Type]) -> Steps:
    for start, (size, bold) in product(range(0, len(_LETTERS), LETTERS_PER_FRAME), types):
        canvas.prepare_text(_LETTERS[start : start + LETTERS_PER_FRAME], size, bold=bold)
        yield
