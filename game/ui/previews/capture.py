"""Draws the preview of a level."""

from __future__ import annotations

import time
from contextlib import closing, suppress

from PIL.Image import Image

from game.engine import Game
from game.level import Level, LevelError, Listing, load_level
from game.ui.app import App
from game.ui.layout import STAGE, Rect
from game.ui.pictures import fast_forward
from game.ui.play.presenter import Presenter
from game.ui.previews.cache import Entry, PreviewCache, file_checksum
from game.ui.previews.freshness import fingerprint
from game.ui.previews.renderer import PreviewImage
from game.ui.textures import Textures
from game.unattended import attach_bot

SIZE = (512, 288)
SEED = 5
# A level whose ticks are slow is captured earlier than its view asks.
MOST_SECONDS_OF_PLAY = 0.25


def render_preview(app: App, source: str) -> PreviewImage:
    try:
        level = load_level(source)
    except LevelError as error:
        return PreviewImage(faults=error.faults)
    with closing(presenter_for(app, level)) as presenter:
        _play(presenter)
        return PreviewImage(capture(app, presenter), has_goal=presenter.game.mode.has_goal(level))


def presenter_for(app: App, level: Level) -> Presenter:
    presenter = Presenter(app, Game(level, SEED if level.seed is None else None, journal=False))
    if presenter.view.preview_ticks():
        with suppress(ValueError):
            attach_bot(presenter.game)
    return presenter


def capture(app: App, presenter: Presenter) -> Image:
    def draw() -> None:
        area = presenter.view.preview_area()
        with app.canvas.miniature(STAGE, area), app.canvas.clip(STAGE if _fills(area) else area):
            presenter.draw()

    screen = app.window.picture(draw, SIZE)
    return screen.crop((0, 0, SIZE[0], int(SIZE[0] * STAGE.height / STAGE.width))).convert("RGBA")


def _fills(area: Rect) -> bool:
    """Whether an area has so nearly the picture's shape that its surroundings may fill the rest."""
    return area.width / area.height > 1.75


def _play(presenter: Presenter) -> None:
    game, ticks, deadline = (
        presenter.game,
        presenter.view.preview_ticks(),
        time.process_time() + MOST_SECONDS_OF_PLAY,
    )
    while game.tick < ticks and game.status == "playing" and time.process_time() < deadline:
        game.step()
    presenter.view.on_restore()
    presenter.animate(1.0)


def update_cache(app: App, cache: PreviewCache, listing: Listing) -> None:
    """Renders a committed preview in both palettes: with no time limit, and with effects under way."""
    level, pictures = load_level(listing.path), {}
    # Starting with none loaded shows which images this level uses.
    app.textures = Textures()
    for colorblind in (False, True):
        app.settings.colorblind = colorblind
        with closing(presenter_for(app, level)) as presenter:
            fast_forward(presenter, presenter.view.preview_ticks())
            if not presenter.game.tick:
                presenter.animate(1.0)
            pictures[colorblind] = capture(app, presenter)
    images, has_goal = app.textures.loaded_names(), presenter.game.mode.has_goal(level)
    entry = Entry(file_checksum(listing.path), has_goal, fingerprint(level, images), images)
    cache.store(listing.id, entry, pictures)
