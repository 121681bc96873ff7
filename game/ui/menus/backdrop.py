"""The bot that plays behind the title."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from game.engine import Game
from game.level import Level, LevelError, catalogue, load_level
from game.ui.layout import Camera
from game.ui.play.stage import Stage
from game.ui.theme import faded
from game.ui.view import view_of
from game.unattended import attach_bot

if TYPE_CHECKING:
    from game.ui.app import App
    from game.ui.canvas import Canvas
    from game.ui.layout import Rect

FADE_SECONDS = 0.35
LONGEST_SECONDS = 24
# A finished game stays in sight this long.
LINGER_SECONDS = 2.5


def _showcase(mode: str) -> Level:
    """The built-in levels are files that a designer may have edited, and the title outlives that."""
    with suppress(LevelError):
        return load_level(view_of(mode).showcase or catalogue(mode)[0].id)
    return load_level({"mode": mode})


class Backdrop:
    """One game of a mode's `showcase` level. Reading, starting and first drawing take a frame each."""

    def __init__(self, app: App, mode: str) -> None:
        self.mode = mode
        self._app = app
        self._level = _showcase(mode)
        self.stage: Stage | None = None
        self._age = 0.0
        self._ends_at = float(LONGEST_SECONDS)

    @property
    def finished(self) -> bool:
        return self._age >= self._ends_at

    def update(self, seconds: float) -> None:
        if self.stage is None:
            game = Game(self._level, journal=False)
            with suppress(ValueError):
                attach_bot(game)
            self.stage = Stage(self._app, game)
            return
        if self._app.settings.less_motion:
            self._age = FADE_SECONDS
            return
        self._age += seconds
        self.stage.advance(seconds)
        if self.stage.game.status != "playing":
            self._ends_at = min(self._ends_at, self._age + LINGER_SECONDS)

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        if self.stage is None or not self._age:
            return
        area = self.stage.view.preview_area()
        zoom = max(rect.width / area.width, rect.height / area.height)
        with canvas.camera(Camera.on(area.cx, area.cy, zoom, rect)):
            self.stage.draw()
        background = canvas.theme.background
        # Twice over, which eases the edge.
        for width in (100, 180):
            canvas.fade(rect.cut_left(width)[0], background, "right")
        canvas.fade(rect.cut_bottom(48)[0], background, "up")
        shown = min(self._age, self._ends_at - self._age) / FADE_SECONDS
        if shown < 1:
            canvas.rect(rect, faded(background, 1 - shown))

    def close(self) -> None:
        if self.stage:
            self.stage.close()
