"""The course of play, alike in every mode: pause, restart, next, reload and leave."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from game.level import Fault, LevelError, load_level
from game.replay import library
from game.ui.play.run import Run
from game.ui.play.session import Session
from game.ui.play.watching import Watcher
from game.ui.screen import Screen

if TYPE_CHECKING:
    from game.level import Level
    from game.replay import Recorder
    from game.ui.app import App

SLOW_MOTION = 0.25
# The game's last moment stays in sight this long, and keys still being hammered choose nothing.
RESULTS_AFTER_SECONDS = 0.9


class Flow(Screen):
    """The state of the play screen. `recorder` holds a game that is already under way."""

    def __init__(self, app: App, run: Run, recorder: Recorder | None = None) -> None:
        super().__init__(app)
        self.session = Session(app, run, self._play_derived, recorder)
        self.hue = self.session.view.hue
        self.paused = False
        # A designer's pause leaves the game in full sight.
        self.quiet = False
        self.slow = False
        self.inspecting = False
        self.results_hidden = False
        self.faults: tuple[Fault, ...] = ()
        self._watcher = Watcher(run.level.files) if run.watched else None
        self._asked: Run | None = None

    @property
    def dialog(self) -> str:
        """ "pause", "results" or "": the panel that lies over the game."""
        outcome = self.session.outcome
        if outcome is not None:
            return "results" if outcome.age >= RESULTS_AFTER_SECONDS and not self.results_hidden else ""
        return "pause" if self.paused and not self.quiet else ""

    def title(self) -> str:
        return " - ".join(filter(None, (self.session.name, self.session.view.title())))

    def music(self) -> str | None:
        return self.session.game.mode.name

    def update(self, seconds: float) -> None:
        if self._watcher and self._watcher.changed(seconds):
            self._reload(self._watcher)
        if self._asked is not None:
            self.start(self._asked)
        if not self.paused or self.session.game.status != "playing":
            self.session.advance(seconds, SLOW_MOTION if self.slow else self.app.settings.speed)
        if self.session.outcome is None:
            self.results_hidden = False

    def start(self, run: Run) -> None:
        """Puts a new game in place of this one, unless it cannot start."""
        self._asked = None
        try:
            session = Session(self.app, run, self._play_derived)
        except ValueError as error:
            self.app.toast(str(error))
            return
        session.steering.tried = self.session.steering.tried
        session.first_time &= run.key != self.session.run.key
        session.context.pointer = self.session.context.pointer
        left, self.session = self.session, session
        left.close(resumable=False)
        self.hue = session.view.hue
        self.paused = self.paused and self.quiet
        self.ui.reset()

    def restart(self) -> None:
        """A puzzle comes back as it was; any other level is dealt afresh unless its seed was given."""
        run, game = self.session.run, self.session.game
        self.start(replace(run, seed=game.seed) if game.mode.undoable(game.level) else run)

    def go_on(self) -> None:
        run = self.session.run
        if offered := self.session.offered:
            self.start(run.derived(*offered))
            return
        try:
            self.start(Run.of(load_level(run.following[0]), following=run.following[1:]))
        except LevelError as error:
            self.app.toast(error.faults[0].headline)

    def pause(self, paused: bool = True, *, quiet: bool = False) -> None:
        if paused and not self.paused:
            self.session.steering.let_go()
            self.session.autosave.save()
        self.paused = paused and self.session.outcome is None
        self.quiet = quiet or self.inspecting
        self.ui.reset()

    def single_step(self) -> None:
        if self.paused:
            self.quiet = True
            self.session.single_step()
        else:
            self.pause(quiet=True)

    def on_interrupted(self) -> None:
        super().on_interrupted()
        self.session.steering.let_go()
        if not self.paused and not self.session.view.holds_clock():
            self.pause(quiet=self._watcher is not None)

    def on_return(self) -> None:
        self.session.send_options()

    def on_crash(self, error: BaseException) -> str:
        self.session.crashed = True
        return library.keep_crash(self.session.recorder, error)

    def close(self) -> None:
        self.session.close(resumable=True)

    def _play_derived(self, level: Level, seed: int | None = None) -> None:
        # The view that asks is still running, so it is replaced at the next frame.
        self._asked = self.session.run.derived(level, seed)

    def _reload(self, watcher: Watcher) -> None:
        run = self.session.run
        try:
            level = load_level(run.watched)
        except LevelError as error:
            self.faults = error.faults
            watcher.follow((*run.level.files, *error.files))
            return
        self.faults = ()
        watcher.follow(level.files)
        self.app.textures.forget_files()
        self.app.audio.forget_files()
        # The same seed again, so that only the edit makes a difference.
        kept = self.session.game.seed if level.seed is None else None
        self.start(
            replace(
                run, level=level, seed=kept if run.seed is None or level.seed != run.level.seed else run.seed
            )
        )
        self.paused = False
        self.app.toast(level.warnings[0].headline if level.warnings else "Reloaded.")
