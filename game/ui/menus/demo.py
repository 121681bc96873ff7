"""The demo game that a bot plays behind the title."""

from __future__ import annotations

from contextlib import suppress

from game.engine import Game
from game.level import Level, LevelError, catalogue, load_level
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.layout import Camera, Rect
from game.ui.mode_views import view_of
from game.ui.play.presenter import Presenter
from game.ui.theme import faded
from game.unattended import attach_bot

FADE_SECONDS = 0.35
LONGEST_SECONDS = 24
# A finished game stays on screen this long.
LINGER_SECONDS = 2.5


def _showcase(mode: str) -> Level:
    """Falls back to an empty level, since a designer may have broken the built-in one."""
    with suppress(LevelError):
        return load_level(view_of(mode).showcase or catalogue(mode)[0].id)
    return load_level({"mode": mode})


class TitleDemo:
    """One game of a mode's `showcase` level. Reading, starting and first drawing take a frame each."""

    def __init__(self, app: App, mode: str) -> None:
        self.mode = mode
        self._app = app
        self._level = _showcase(mode)
        self.presenter: Presenter | None = None
        self._age = 0.0
        self._ends_at = float(LONGEST_SECONDS)

    @property
    def finished(self) -> bool:
        return self._age >= self._ends_at

    def update(self, seconds: float) -> None:
        if self.presenter is None:
            game = Game(self._level, journal=False)
            with suppress(ValueError):
                attach_bot(game)
            self.presenter = Presenter(self._app, game)
            return
        if self._app.settings.less_motion:
            self._age = FADE_SECONDS
            return
        self._age += seconds
        self.presenter.advance(seconds)
        if self.presenter.game.status != "playing":
            self._ends_at = min(self._ends_at, self._age + LINGER_SECONDS)

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        if self.presenter is None or not self._age:
            return
        area = self.presenter.view.preview_area()
        zoom = max(rect.width / area.width, rect.height / area.height)
        with canvas.camera(Camera.on(area.cx, area.cy, zoom, rect)):
            self.presenter.draw()
        background = canvas.theme.background
        # Two fades give a softer edge.
        for width in (100, 180):
            canvas.fade(rect.cut_left(width)[0], background, "right")
        canvas.fade(rect.cut_bottom(48)[0], background, "up")
        shown = min(self._age, self._ends_at - self._age) / FADE_SECONDS
        if shown < 1:
            canvas.rect(rect, faded(background, 1 - shown))

    def close(self) -> None:
        if self.presenter:
            self.presenter.close()
