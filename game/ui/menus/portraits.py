"""Takes the picture by which a list shows a level.

`python -m game.ui.menus.portraits` does so for a `Studio`: it answers each pickled request on its input.
"""

from __future__ import annotations

import os
import pickle
import sys
import time
from contextlib import closing, suppress
from typing import TYPE_CHECKING

from game.engine import Game
from game.level import Level, LevelError, load_level
from game.ui.layout import STAGE, Rect
from game.ui.menus.studio import Portrait
from game.unattended import attach_bot

if TYPE_CHECKING:
    from PIL.Image import Image

    from game.ui.app import App
    from game.ui.play.stage import Stage

SIZE = (512, 288)
SEED = 5
# A level whose ticks are slow is pictured earlier than its view asks.
MOST_SECONDS_OF_PLAY = 0.25


def portrait_of(app: App, source: str) -> Portrait:
    try:
        level = load_level(source)
    except LevelError as error:
        return Portrait(faults=error.faults)
    with closing(stage_for(app, level)) as stage:
        _play(stage)
        return Portrait(photograph(app, stage), has_goal=stage.game.mode.has_goal(level))


def stage_for(app: App, level: Level) -> Stage:
    # It imports arcade, which must wait until `open_window` has set its options.
    from game.ui.play.stage import Stage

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


def _play(stage: Stage) -> None:
    game, ticks, deadline = stage.game, stage.view.preview_ticks(), time.process_time() + MOST_SECONDS_OF_PLAY
    while game.tick < ticks and game.status == "playing" and time.process_time() < deadline:
        game.step()
    stage.view.on_restore()
    stage.view.update(1.0)


def main() -> None:
    from game.ui.launch import open_window

    # Whatever a library prints must stay out of the answers.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    window = open_window((640, 360), visible=False)
    from game.ui.app import App

    with answers, suppress(EOFError):
        while True:
            source, settings = pickle.load(sys.stdin.buffer)
            app = App(window, settings)
            pickle.dump(portrait_of(app, source), answers)
            answers.flush()
            window.ctx.gc()


if __name__ == "__main__":
    main()
