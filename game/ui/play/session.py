"""`Session`: one game with a player, from its start until it is left. It is recorded, scored and kept."""

from __future__ import annotations

from collections.abc import Callable

from components.core.commands import Axis, ButtonDown, Press
from game.level import Level
from game.profile import unfinished
from game.profile.daily import is_daily
from game.replay import Recorder, library
from game.terminal import plain
from game.ui.app import App
from game.ui.input.keymap import keymap_of
from game.ui.play.autosave import Autosave
from game.ui.play.hints import labels
from game.ui.play.presenter import Presenter, context_for
from game.ui.play.results import Results, record_results
from game.ui.play.run import PlayRequest
from game.ui.play.steering import Steering
from game.ui.view import ModeView


class Session:
    """Starts `run`, or continues the game of a `recorder`. `play` is how its view starts another level."""

    def __init__(
        self,
        app: App,
        run: PlayRequest,
        play: Callable[[Level, int | None], None],
        recorder: Recorder | None = None,
    ) -> None:
        self.app = app
        self.run = run
        self.recorder = recorder or Recorder(run.start())
        self.game = self.recorder.game
        self.results: Results | None = None
        # The level and seed that the view offers as the next.
        self.offered: tuple[Level, int | None] | None = None
        self.slowest = 1.0
        self.crashed = False
        self.resumed = False
        self.age = 0.0
        records = app.records.value
        self.first_time = bool(run.key) and not self.game.tick and not records.of(run.key).plays
        # Until a level of this mode has been finished, the controls that are yet to be tried are highlighted.
        self.newcomer = self.first_time and not any(
            key.startswith(f"{run.level.mode}/") for key in records.levels
        )
        self._sent_options: dict[str, float | bool] = {}
        self.keymap = keymap_of(self.game.level, app.settings)
        self.context = context_for(app, self.game, sound=True)
        self.context.read_only, self.context.folder = False, run.level.folder
        self.context.play, self.context.toast, self.context.key_for = play, app.toast, self._key_for
        self.context.keys_of = self._keys_of
        self.presenter = Presenter(app, self.game, self.context)
        self.context.step = self.presenter.step
        self.steering = Steering(self.presenter)
        self.autosave = Autosave(self, app.records.path, run.key)
        self.send_options()
        app.preloader.expect(run.level, self.view.extra_font_sizes())

    @property
    def view(self) -> ModeView:
        return self.presenter.view

    @property
    def acted(self) -> bool:
        return any(isinstance(command, Press | ButtonDown | Axis) for _, command in self.game.journal)

    @property
    def worth_resuming(self) -> bool:
        return bool(self.run.key) and self.game.status == "playing" and self.acted

    def copy_to_resume(self) -> unfinished.Copy:
        run = self.run
        return unfinished.copy_of(self.recorder, seed=run.seed, following=run.following, speed=self.slowest)

    @property
    def name(self) -> str:
        title = plain(self.game.level.title or self.game.mode.title)
        return f"Daily: {title}" if is_daily(self.run.key) else title

    def send_options(self) -> None:
        """Settings that change play enter it as commands, so that replays hold them."""
        mode = self.game.mode
        for option in self.view.options:
            chosen = (
                f"{mode.name}.{option.name}" in self.app.settings.options or option.name in self._sent_options
            )
            value = self.context.option(option)
            if chosen and option.name in mode.messages and self._sent_options.get(option.name) != value:
                self._sent_options[option.name] = value
                self.game.send(option.name, value)

    def advance(self, seconds: float, speed: float) -> None:
        self.age += seconds
        if self.game.status == "playing":
            self.slowest = min(self.slowest, speed)
        if not self.view.holds_clock():
            self.steering.aim()
        self.presenter.advance(seconds, speed, eager=self.steering.urgent)
        self.steering.urgent = False
        self._follow_status(seconds)
        self.autosave.update()

    def single_step(self) -> None:
        self.slowest = 0
        self.steering.aim()
        self.presenter.step()
        self.presenter.animate(1 / self.presenter.pace)
        self._follow_status(0)

    def _follow_status(self, seconds: float) -> None:
        if self.game.status == "playing":
            if self.results is not None:
                self.results, self._sent_options = None, {}
                self.send_options()
        elif self.results is None:
            self.steering.let_go()
            self._forget_unfinished()
            self.results = record_results(self.view, self.app.records, self.run.key, self.slowest)
            self.offered = self.view.next_level()
            self.app.sound("win" if self.results.won else "lose")
        else:
            self.results.age += seconds

    def _forget_unfinished(self) -> None:
        self.autosave.wait()
        unfinished.discard(self.app.records, self.run.key, unseen=self.autosave.has_saved)

    def save_replay(self) -> None:
        try:
            self.app.toast(f"Saved as {library.keep(self.recorder.replay(), 'saved')}")
        except OSError as error:
            self.app.toast(f"The replay cannot be saved ({error.strerror}).")

    def close(self, *, resumable: bool) -> None:
        """Saves the replay and, if it is unfinished, the game itself."""
        self.autosave.wait()
        try:
            if self.crashed:
                return
            if self.acted or self.game.status != "playing" or self.game.tick >= self.presenter.pace:
                library.keep(self.recorder.replay())
            if resumable and self.worth_resuming:
                unfinished.put_aside(self.app.records, self.run.key, self.copy_to_resume())
            elif self.autosave.has_saved or (self.resumed and not resumable):
                self._forget_unfinished()
        except OSError as error:
            self.app.toast(f"This game cannot be kept ({error.strerror}). You can play on.")
        finally:
            self.presenter.close()

    def _keys_of(self, player: int) -> dict[str, list[str]]:
        keys: dict[str, list[str]] = {}
        for binding in self.keymap.bindings if self.app.input.device == "keys" else ():
            if binding.player == player and binding.action in self.game.mode.actions:
                keys.setdefault(binding.label, []).extend(labels(self.app, self.keymap, binding)[:1])
        return keys

    def _key_for(self, action: str) -> str:
        bound = (each for each in self.keymap.bindings if each.action == action)
        return next((label for binding in bound for label in labels(self.app, self.keymap, binding)), "")
