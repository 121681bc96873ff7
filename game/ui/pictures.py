"""Pictures of a level without a player: for `shot`, and for the menu's album."""

from __future__ import annotations

from collections.abc import Iterator
from io import BytesIO
from typing import TYPE_CHECKING

from PIL import Image

from components.time import TICKS_PER_SECOND
from game.ui.input.keymap import keymap_of
from game.ui.play.hints import game_hints
from game.ui.play.stage import Stage
from game.ui.play.strip import Hint, draw_strip
from game.ui.widgets import Widgets

if TYPE_CHECKING:
    from game.ui.app import App

# The view sees this much of the way to a picture, so that effects are under way in it.
SEEN_SECONDS = 2
GIF_FRAMES_PER_SECOND = 20


def play_on(stage: Stage, ticks: int) -> None:
    pace = stage.pace
    seen = min(ticks, max(1, round(SEEN_SECONDS * pace)))
    if ticks > seen:
        stage.skip(ticks - seen)
    for _ in range(seen):
        stage.step()
        stage.view.update(min(1 / pace, 6 / TICKS_PER_SECOND))


def picture_of(app: App, stage: Stage, size: tuple[int, int]) -> Image.Image:
    """The whole screen as a player would see it."""

    def draw() -> None:
        stage.draw()
        hints = game_hints(app, keymap_of(stage.game.level, app.settings), stage.view)
        draw_strip(app.canvas, Widgets(app.canvas), hints, [Hint([], f"Seed {stage.game.seed}")])

    return app.window.picture(draw, size)


def film_of(app: App, stage: Stage, size: tuple[int, int], seconds: float) -> Iterator[Image.Image]:
    """Frames at the pace of play. It ends a second after the game does."""
    ticks_per_frame, first, over = stage.pace / GIF_FRAMES_PER_SECOND, stage.game.tick, 0
    for frame in range(1, max(1, round(seconds * GIF_FRAMES_PER_SECOND)) + 1):
        yield picture_of(app, stage, size)
        for _ in range(first + int(frame * ticks_per_frame) - stage.game.tick):
            stage.step()
        stage.view.update(1 / GIF_FRAMES_PER_SECOND)
        over += stage.game.status != "playing"
        if over > GIF_FRAMES_PER_SECOND:
            return


def png_bytes(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def gif_bytes(frames: Iterator[Image.Image]) -> bytes:
    reduced = (frame.quantize(255, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE) for frame in frames)
    file = BytesIO()
    next(reduced).save(
        file, "GIF", save_all=True, append_images=reduced, duration=1000 // GIF_FRAMES_PER_SECOND, loop=0
    )
    return file.getvalue()
