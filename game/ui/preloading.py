"""Loads glyphs, shaders, images and sounds a little in each frame, so that their first use does not stall."""

from __future__ import annotations

import string
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from itertools import chain, product
from pathlib import Path
from typing import TYPE_CHECKING

import assets
from game.profile.settings import Settings
from game.ui.canvas import Canvas
from game.ui.render.quads import BRUSHES
from game.ui.textures import Textures
from game.ui.theme import Theme

if TYPE_CHECKING:
    from game.level import Level
    from game.ui.audio import Audio

LETTERS_PER_FRAME = 4
# The commonest come first.
_LETTERS = string.ascii_lowercase + string.digits + ".,:+" + string.ascii_uppercase + "!?'%-()/"
# Otherwise the first `np.unique` and the first save import these, in the middle of play.
LATE_IMPORTS = ("numpy.ma", "filelock")

# Each `next` does one frame's share.
Steps = Iterator[None]
# A font size, and whether it is bold.
Font = tuple[float, bool]


class Preloader:
    """Each frame loads a fixed number of things, so that the same happens on any machine."""

    def __init__(
        self, canvas: Canvas, textures: Textures, settings: Settings, audio: Callable[[], Audio]
    ) -> None:
        """`audio` is called only once a level has a sound to load."""
        self._canvas = canvas
        self._textures = textures
        self._settings = settings
        self._audio = audio
        self._built_ins = _built_ins(canvas, textures)
        self._level_files: Steps = iter(())
        self._view_fonts: Sequence[Font] = ()
        self._letters: Steps = iter(())
        self._letters_for: object = None

    def expect(self, level: Level, view_fonts: Sequence[Font]) -> None:
        """Puts a level's files and its view's font sizes at the front of the queue."""
        self._level_files, self._view_fonts = _level_files(level, self._textures, self._audio), view_fonts

    def step(self) -> None:
        """Call it while a frame is being drawn, since glyphs are made for that frame's scale."""
        canvas, text_scale = self._canvas, self._settings.text_scale
        if (wanted := (canvas.pixel, text_scale, self._view_fonts)) != self._letters_for:
            self._letters_for = wanted
            self._letters = chain(
                _letters(canvas, self._view_fonts), _letters(canvas, _theme_fonts(text_scale))
            )
        next(self._letters, None)
        next(chain(self._level_files, self._built_ins), None)


def _built_ins(canvas: Canvas, textures: Textures) -> Steps:
    for brush in BRUSHES:
        canvas.warm_up(brush)
        yield
    for module in LATE_IMPORTS:
        import_module(module)
        yield
    for name in assets.image_names():
        yield from _image(textures, name, None)


def _level_files(level: Level, textures: Textures, audio: Callable[[], Audio]) -> Steps:
    # Imported late: the first frame needs no level loader.
    from game.level.paths import SOUND_SUFFIXES, relative

    for path in level.files:
        name, suffix = relative(path, level.folder), path.suffix.lower()
        if suffix == ".png":
            yield from _image(textures, name, level.folder)
        elif suffix in SOUND_SUFFIXES:
            audio().read_ahead(name, level.folder)
            yield


def _image(textures: Textures, name: str, folder: Path | None) -> Steps:
    textures.get(name, folder)
    yield
    for _ in textures.later_frames(name, folder):
        yield


def _theme_fonts(text_scale: float) -> list[Font]:
    """The fonts of the dialogs that open during play."""
    theme = Theme(text_scale=text_scale)
    small = product((theme.body, theme.small, theme.caption), (True, False))
    return [*small, (theme.heading, True), (theme.title, True)]


def _letters(canvas: Canvas, types: Sequence[Font]) -> Steps:
    for start, (size, bold) in product(range(0, len(_LETTERS), LETTERS_PER_FRAME), types):
        canvas.prepare_text(_LETTERS[start : start + LETTERS_PER_FRAME], size, bold=bold)
        yield
