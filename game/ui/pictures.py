"""Pictures of a level without a player: for `shot`, and for previews."""

from __future__ import annotations

from collections.abc import Iterator
from io import BytesIO

from PIL import Image

from components.time import TICKS_PER_SECOND
from game.ui.app import App
from game.ui.input.keymap import keymap_of
from game.ui.play.hints import game_hints
from game.ui.play.presenter import Presenter
from game.ui.play.strip import KeyHint, draw_strip
from game.ui.widgets import Widgets

# The view is updated for this long before a picture, so that its effects are under way.
SEEN_SECONDS = 2
GIF_FRAMES_PER_SECOND = 20


def fast_forward(presenter: Presenter, ticks: int) -> None:
    pace = presenter.pace
    seen = min(ticks, max(1, round(SEEN_SECONDS * pace)))
    if ticks > seen:
        presenter.skip(ticks - seen)
    for _ in range(seen):
        presenter.step()
        presenter.animate(min(1 / pace, 6 / TICKS_PER_SECOND))


def picture_of(app: App, presenter: Presenter, size: tuple[int, int]) -> Image.Image:
    """The whole screen as a player would see it."""

    def draw() -> None:
        presenter.draw(banners=presenter.draw_story)
        hints = game_hints(app, keymap_of(presenter.game.level, app.settings), presenter.view)
        draw_strip(app.canvas, Widgets(app.canvas), hints, [KeyHint([], f"Seed {presenter.game.seed}")])

    return app.window.picture(draw, size)


def gif_frames(
    app: App, presenter: Presenter, size: tuple[int, int], seconds: float
) -> Iterator[Image.Image]:
    """Frames at the pace of play. It ends a second after the game does."""
    ticks_per_frame, first, over = presenter.pace / GIF_FRAMES_PER_SECOND, presenter.game.tick, 0
    for frame in range(1, max(1, round(seconds * GIF_FRAMES_PER_SECOND)) + 1):
        yield picture_of(app, presenter, size)
        for _ in range(first + int(frame * ticks_per_frame) - presenter.game.tick):
            presenter.step()
        presenter.animate(1 / GIF_FRAMES_PER_SECOND)
        over += presenter.game.status != "playing"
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
