"""From a replay to the play screen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.ui.play.run import Run
from game.ui.play.screen import PlayScreen

if TYPE_CHECKING:
    from game.replay import Recorder
    from game.ui.app import App


def play_on(app: App, recorder: Recorder) -> PlayScreen:
    """The game sets no record: it may have been someone else's until now, or been tried many times."""
    return PlayScreen(app, Run(recorder.game.level, recorder.game.seed), recorder)
