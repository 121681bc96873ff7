"""`PlaytestScreen`: the level in the editor being played, with one key to go back."""

from collections.abc import Callable

from game.replay import Replay
from game.ui.app import App
from game.ui.input.keys import Key
from game.ui.play.input import PlayInput
from game.ui.play.results import Results
from game.ui.play.run import PlayRequest
from game.ui.play.screen import PlayScreen
from game.ui.play.strip import KeyHint

PLAY_KEY = "F9"
PLAY_HERE_KEY = "F8"


class PlaytestScreen(PlayScreen):
    """`on_win` is given each win that used no cheat and no single steps."""

    def __init__(self, app: App, run: PlayRequest, on_win: Callable[[Replay], object]) -> None:
        super().__init__(app, run)
        self.input = self._play_input = _PlaytestInput(self, self.flow)
        self._on_win = on_win
        self._seen: Results | None = None
        self._overlay.way_out = KeyHint([PLAY_KEY], "Editor", self.back)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        session = self.session
        if session.results is not self._seen:
            self._seen = session.results
            if session.game.status == "won" and session.slowest and not session.game.progress.cheated:
                self._on_win(session.recorder.replay())


class _PlaytestInput(PlayInput):
    def on_key(self, key: Key) -> None:
        if key.name == PLAY_KEY:
            self.back()
        else:
            super().on_key(key)
