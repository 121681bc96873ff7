"""How the session and the flow of play differ across a network: time is the match's, and never stops."""

from __future__ import annotations

from game.net.match import Match
from game.replay import Recorder
from game.ui.app import App
from game.ui.play.flow import PlayFlow
from game.ui.play.results import Results, record_results
from game.ui.play.run import PlayRequest
from game.ui.play.session import Session
from game.ui.widgets import Widgets


class MatchSession(Session):
    """It sets no record, and cannot be put aside. Its replay is filed as soon as it is over."""

    def __init__(self, app: App, run: PlayRequest, match: Match) -> None:
        self.match = match
        # How long it has been unable to play on.
        self.seconds_waiting = 0.0
        self._has_ended = False
        super().__init__(app, run, lambda level, seed: None, match.recorder)
        # Also in a level for one, which others only watch.
        self.context.networked = True
        self.presenter.clock, match.prediction.audience = match.clock, self.presenter

    def advance(self, seconds: float, speed: float) -> None:
        match, steering = self.match, self.steering
        self.age += seconds
        if match.bot:
            match.game.drop_commands()
        elif not match.countdown and not match.is_waiting:
            steering.aim()
        match.update(seconds, eager=steering.urgent)
        steering.urgent = False
        self.seconds_waiting = self.seconds_waiting + seconds if match.is_waiting else 0.0
        self.presenter.moving = not (match.countdown or match.is_waiting or match.over)
        self.presenter.animate(seconds)
        if match.over and not self._has_ended:
            self._has_ended = True
            self._file_replay()
        if self.results:
            self.results.age += seconds
        elif match.over and match.is_decided:
            steering.let_go()
            self.results = self._results()
            self.app.sound("win" if self.results.won else "lose")

    def _results(self) -> Results:
        if self.game.status == "playing":
            headline = "Stopped by the host" if self.match.was_stopped else "Time is up"
            return Results(headline, "", not self.match.was_stopped, None, self.view.results())
        results = record_results(self.view, self.app.records, "", 1.0)
        results.stars, results.note = None, ""
        return results

    @property
    def _worth_filing(self) -> bool:
        return self.game.tick > self._first_tick


class MatchFlow(PlayFlow):
    """`paused` only says that the menu is open."""

    session: MatchSession

    def __init__(self, app: App, ui: Widgets, run: PlayRequest, match: Match) -> None:
        self._match = match
        super().__init__(app, ui, run)

    def _first_session(self, run: PlayRequest, recorder: Recorder | None) -> Session:
        return MatchSession(self.app, run, self._match)

    def update(self, seconds: float) -> None:
        self.session.advance(seconds, 1.0)
        self.paused &= self.session.results is None

    def restart(self) -> None:
        """One player cannot start the others' game again."""

    def single_step(self) -> None:
        """Nor stop its time."""

    def interrupt(self) -> None:
        self.session.steering.let_go()

    def pause(self, paused: bool = True, *, quiet: bool = False) -> None:
        self.session.steering.let_go()
        self.paused = paused and self.session.results is None
        self.ui.routing.reset()
