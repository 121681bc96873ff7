"""Small pictures of levels: from the album, or else made a little at a time so that the menu keeps moving."""

from __future__ import annotations

import time
from collections import OrderedDict
from collections.abc import Generator, Iterable
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

import arcade

from game.engine import Game
from game.level import Fault, Level, LevelError, Listing, load_level
from game.ui.layout import STAGE, Rect
from game.ui.menus.album import Album
from game.ui.play.stage import Stage
from game.ui.textures import texture_of
from game.unattended import attach_bot

if TYPE_CHECKING:
    from PIL.Image import Image

    from game.ui.app import App

SIZE = (512, 288)
SEED = 5
KEPT = 48
SECONDS_PER_FRAME = 0.012
# A level whose ticks are slow is pictured earlier than its view asks.
MOST_SECONDS_OF_PLAY = 0.25


@dataclass(frozen=True, slots=True)
class Preview:
    """A picture, or the faults that keep the level from having one."""

    texture: arcade.Texture | None = None
    faults: tuple[Fault, ...] = ()
    has_goal: bool = False


class Previews:
    """Keeps the most recently wanted, by level id or path."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._made: OrderedDict[str, Preview] = OrderedDict()
        self._album = Album()
        self._work: Generator[None, None, None] | None = None
        self._colorblind = app.settings.colorblind

    def get(self, level: str) -> Preview | None:
        if level in self._made:
            self._made.move_to_end(level)
        return self._made.get(level)

    def forget(self, levels: Iterable[str]) -> None:
        self.stop()
        for level in list(levels):
            self._made.pop(level, None)

    def work_on(self, wanted: Iterable[Listing]) -> None:
        """Spends part of a frame on the first of these that have no picture."""
        if self._colorblind != self._app.settings.colorblind:
            self._colorblind = self._app.settings.colorblind
            self.forget(self._made)
        deadline = time.perf_counter() + SECONDS_PER_FRAME
        for listing in wanted:
            if self._work is not None or time.perf_counter() > deadline:
                break
            if listing.id in self._made:
                continue
            if found := self._album.find(listing, colorblind=self._colorblind):
                self._keep(listing.id, Preview(texture_of(found[0]), has_goal=found[1]))
            else:
                self._work = self._make(listing.id)
        for _ in self._work or ():
            if time.perf_counter() > deadline:
                return
        self._work = None

    def stop(self) -> None:
        if self._work is not None:
            self._work.close()
            self._work = None

    def _make(self, source: str) -> Generator[None, None, None]:
        try:
            level = load_level(source)
        except LevelError as error:
            self._keep(source, Preview(faults=error.faults))
            return
        yield
        with closing(stage_for(self._app, level)) as stage:
            yield
            yield from _play(stage)
            yield
            texture = texture_of(photograph(self._app, stage))
            self._keep(source, Preview(texture, has_goal=stage.game.mode.has_goal(level)))

    def _keep(self, source: str, preview: Preview) -> None:
        self._made[source] = preview
        while len(self._made) > KEPT:
            self._made.popitem(last=False)


def stage_for(app: App, level: Level) -> Stage:
    stage = Stage(app, Game(level, SEED if level.seed is None else None, journal=False))
    if stage.view.preview_ticks():
        with suppress(ValueError):
            attach_bot(stage.game)
    return stage


def photograph(app: App, stage: Stage) -> Image:
    def draw() -> None:
        area = stage.view.preview_area()
        with app.canvas.miniature(STAGE, area), app.canvas.clip(STAGE if _fills(area) else area):
            stage.draw()

    screen = app.window.picture(draw, SIZE)
    return screen.crop((0, 0, SIZE[0], int(SIZE[0] * STAGE.height / STAGE.width))).convert("RGBA")


def _fills(area: Rect) -> bool:
    """Whether an area has so nearly the picture's shape that its surroundings may fill the rest."""
    return area.width / area.height > 1.75


def _play(stage: Stage) -> Generator[None, None, None]:
    game, ticks, spent = stage.game, stage.view.preview_ticks(), 0.0
    while game.tick < ticks and game.status == "playing" and spent < MOST_SECONDS_OF_PLAY:
        start = time.process_time()
        game.step()
        spent += time.process_time() - start
        yield
    stage.view.on_restore()
    stage.view.update(1.0)
