"""`PlaytestScreen`: the level in the editor being played, with one key to go back."""

from game.ui.app import App
from game.ui.input.keys import Key
from game.ui.play.input import PlayInput
from game.ui.play.run import PlayRequest
from game.ui.play.screen import PlayScreen

PLAY_KEY = "F9"


class PlaytestScreen(PlayScreen):
    def __init__(self, app: App, run: PlayRequest) -> None:
        super().__init__(app, run)
        self.input = self._play_input = _PlaytestInput(self, self.flow)
        app.toast(f"{PLAY_KEY} goes back to the editor.")


class _PlaytestInput(PlayInput):
    def on_key(self, key: Key) -> None:
        if key.name == PLAY_KEY:
            self.back()
        else:
            super().on_key(key)
