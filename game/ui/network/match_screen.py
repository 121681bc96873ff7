"""`MatchScreen`: the play screen of a game across a network. It lies over the lobby."""

from __future__ import annotations

from collections.abc import Callable

from game.net.ending import Ending
from game.net.room import Room
from game.replay import Recorder
from game.ui.app import App
from game.ui.input.party import Party
from game.ui.network.match_overlay import MatchOverlay
from game.ui.network.match_session import MatchFlow
from game.ui.play.flow import PlayFlow
from game.ui.play.overlay import PlayOverlay
from game.ui.play.run import PlayRequest
from game.ui.play.screen import PlayScreen
from game.ui.screen import Screen
from game.ui.sharing import reporting
from game.unattended import seat_bot


class MatchScreen(PlayScreen):
    """`leave` closes the lobby too."""

    flow: MatchFlow

    def __init__(
        self,
        app: App,
        room: Room,
        leave: Callable[[], object],
        on_ending: Callable[[Ending], object] | None,
        *,
        bot: bool = False,
    ) -> None:
        assert room.guest and room.guest.match
        self._room, self._guest, self._leave, self._on_ending = room, room.guest, leave, on_ending
        self.match = match = room.guest.match
        super().__init__(
            app, PlayRequest(match.game.level, party=Party.across_a_network(match.names, match.seat))
        )
        if bot and match.seat is not None:
            with reporting(app):
                match.bot = seat_bot(match.game, match.seat)

    def _new_flow(self, run: PlayRequest, recorder: Recorder | None) -> PlayFlow:
        return MatchFlow(self.app, self.ui, run, self.match)

    def _new_overlay(self) -> PlayOverlay:
        return MatchOverlay(self, self.flow, self._open_settings, self._room, self._leave)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._room.pass_on()
        if self.match.over and not self.match.is_decided:
            # With the host gone, the menu says so. A host that has moved on to another level is in the lobby.
            self.flow.paused = True
            if not self._guest.farewell:
                self._to_lobby()

    def update_beneath(self, seconds: float) -> None:
        self.flow.update(seconds)

    def back(self) -> None:
        """Esc opens the menu, since one slip should not end everyone's game."""
        if not self.match.over:
            self.flow.toggle_pause()
        elif self._guest.farewell:
            self._leave()
        else:
            self._to_lobby()

    def _to_lobby(self) -> None:
        Screen.back(self)

    def close(self) -> None:
        if not self.session.crashed:
            if not self.match.over:
                self._guest.leave()
                self.match.abandon()
            if self._on_ending:
                self._on_ending(Ending.of(self.match.recorder))
        else:
            self.match.over = True
        super().close()
