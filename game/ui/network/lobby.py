"""`LobbyScreen`: the seats, the level and the invite. It owns the room, and opens each match over itself."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from game.level import Level
from game.net.ending import Ending
from game.net.match import Match
from game.net.protocol import Lobby, Occupant, tidy_name
from game.net.room import Room
from game.net.sockets import finish_sending
from game.registry import mode_named
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.layout import GAP, Rect
from game.ui.menus.page import MenuPage
from game.ui.mode_views import view_of
from game.ui.network.level_panel import WIDTH, LevelPanel
from game.ui.network.match_screen import MatchScreen
from game.ui.play.dialogs import DialogButton, draw_question

_SEAT_HEIGHT = 66
# Round trips, in milliseconds, from which a ping is shown as fair and as poor.
_FAIR_PING, _POOR_PING = 120, 250


class LobbyScreen(MenuPage):
    """With `bot`, the mode's bot plays this window's seat. `on_ending` gets each match as it closes."""

    heading = "Lobby"

    def __init__(
        self, app: App, room: Room, *, bot: bool = False, on_ending: Callable[[Ending], object] | None = None
    ) -> None:
        super().__init__(app)
        assert room.guest
        self.room, self.guest = room, room.guest
        room.report_to(app.toast)
        self._bot, self._on_ending = bot, on_ending
        self._panel = LevelPanel(self, self._change_level if room.host else None)
        self._shown: Match | None = None
        self._confirming = False
        if not room.host:
            app.change_settings(invite=room.invite)

    def update(self, seconds: float) -> None:
        self._panel.update()
        self.update_beneath(seconds)

    def update_beneath(self, seconds: float) -> None:
        self.room.update()
        if self.guest.level:
            self.hue = view_of(self.guest.level.mode).hue
        if (match := self.guest.match) and match is not self._shown:
            self._shown, self._confirming = match, False
            self._uncover()
            self.app.previews.stop()
            self.app.push(MatchScreen(self.app, self.room, self._leave, self._on_ending, bot=self._bot))

    def close(self) -> None:
        self.app.previews.stop()
        self.room.close()
        if not self.room.host:
            self.app.change_settings(invite="")
        if not self.app.screens:
            finish_sending()

    def _uncover(self) -> None:
        while self.app.screen is not self:
            self.app.pop()

    def _leave(self) -> None:
        self._uncover()
        super().back()

    def back(self) -> None:
        """A host who has guests is asked first."""
        lobby = self.guest.lobby
        people = (
            [each for each in (*lobby.seats, *lobby.spectators) if each and not each.is_bot] if lobby else []
        )
        if self._confirming or (self.room.host and len(people) > 1):
            self._confirming = not self._confirming
            self.ui.routing.reset()
        else:
            super().back()

    def _change_level(self, level: Level, players: int) -> None:
        assert self.room.host
        self.room.host.change_level(level, players)
        self.guest.set_ready(False)

    def _copy_invite(self) -> None:
        self.app.window.set_clipboard_text(self.room.invite)
        self.app.toast("Copied the invite. A friend chooses Join on the title screen.")

    # Drawing

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        guest, host = self.guest, self.room.host
        side, main = body.cut_left(WIDTH, gap=2 * GAP)
        if guest.level and guest.lobby:
            level = host.source if host else guest.level
            self._panel.draw(canvas, side, level, len(guest.lobby.seats), guest.built_in)
            invite, main = main.cut_top(84, gap=GAP)
            button, seats = main.cut_bottom(56, gap=GAP)
            self._draw_invite(canvas, invite)
            self._draw_seats(canvas, canvas.panel(seats), guest.lobby)
            self._draw_button(button, guest.lobby)
            self.subheading = self._status(guest.lobby)
        if guest.farewell:
            leave = DialogButton("Leave", "left", self.back)
            draw_question(canvas, self.ui, "Disconnected", guest.farewell, [leave])
        elif self._confirming:
            choices = [
                DialogButton("Stay", "check", self.back),
                DialogButton("Close it", "cross", self._leave),
            ]
            draw_question(canvas, self.ui, "Close the game?", "The others will be disconnected.", choices)

    def _status(self, lobby: Lobby) -> str:
        if self.guest.lost_at is not None:
            return "The connection was lost. Trying again..."
        if free := lobby.seats.count(None):
            return f"Waiting for {free} more to join."
        return "The match starts when everyone is ready."

    def _draw_invite(self, canvas: Canvas, rect: Rect) -> None:
        button, room = canvas.panel(rect).cut_right(170, gap=GAP)
        canvas.label("Invite", room.x, rect.cy - 16, color=canvas.theme.accent)
        canvas.text(self.room.invite, room.x, rect.cy + 12, bold=True, width=room.width)
        button = Rect(button.x, rect.cy - 22, button.width, 44)
        self.ui.button(button, "Copy invite", self._copy_invite, icon="copy")

    def _draw_seats(self, canvas: Canvas, room: Rect, lobby: Lobby) -> None:
        theme = canvas.theme
        watching, room = room.cut_bottom(24, gap=8)
        for seat, rect in self.ui.rows(room, len(lobby.seats), _SEAT_HEIGHT, key="seats"):
            self._draw_seat(canvas, rect.cut_bottom(8)[1], seat, lobby.seats[seat], is_own=seat == lobby.you)
        if names := ", ".join(tidy_name(each.name) for each in lobby.spectators):
            words = f"Watching: {names}"
            canvas.text(words, watching.x, watching.cy, size=theme.small, color=theme.muted, width=room.width)

    def _draw_seat(
        self, canvas: Canvas, rect: Rect, seat: int, who: Occupant | None, *, is_own: bool
    ) -> None:
        theme = canvas.theme
        canvas.rect(rect, theme.background, radius=8)
        number, room = rect.inset(12, 10).cut_left(38, gap=14)
        canvas.circle(number.cx, number.cy, 17, theme.series(seat) if who else theme.line)
        ink = theme.ink if who else theme.muted
        canvas.text(str(seat + 1), number.cx, number.cy, color=ink, bold=True, align="center")
        if self.room.host:
            action, room = room.cut_right(112, gap=GAP)
            self._draw_seat_button(action, seat, who)
        if who is None:
            canvas.text("Free", room.x, room.cy, color=theme.faint)
            return
        state, room = room.cut_right(104, gap=GAP)
        ping, room = room.cut_right(76, gap=GAP)
        width = canvas.text(tidy_name(who.name), room.x, room.cy, bold=True, width=room.width - 84)
        roles = ", ".join(["you"] * is_own + ["host"] * who.is_host)
        canvas.text(roles, room.x + width + 10, room.cy + 1, size=theme.small, color=theme.faint)
        if not (who.is_host or who.is_bot or who.away):
            color = (
                theme.good
                if who.ping < _FAIR_PING
                else theme.warning
                if who.ping < _POOR_PING
                else theme.danger
            )
            canvas.text(f"{who.ping} ms", ping.right, ping.cy, size=theme.small, color=color, align="right")
        words, color = (
            ("Ready", theme.good) if who.ready else ("Away" if who.away else "Not ready", theme.faint)
        )
        canvas.text(words, state.right, state.cy, size=theme.small, color=color, bold=True, align="right")

    def _draw_seat_button(self, rect: Rect, seat: int, who: Occupant | None) -> None:
        host = self.room.host
        assert host
        seating = mode_named(host.level.mode).seating
        if who and not who.is_host:
            remove = partial(host.toggle_bot if who.is_bot else host.remove, seat)
            self.ui.button(rect, "Remove", remove, key=f"seat {seat + 1}")
        elif who is None and seating and seating.bot:
            self.ui.button(rect, "Add a bot", partial(host.toggle_bot, seat), key=f"seat {seat + 1}")

    def _draw_button(self, rect: Rect, lobby: Lobby) -> None:
        guest = self.guest
        others = [each for seat, each in enumerate(lobby.seats) if seat != lobby.you]
        if lobby.you is None:
            self.ui.button(rect, "You are watching", self.back, icon="eye", enabled=False)
            return
        starts = all(each and each.ready for each in others)
        label, icon = (
            ("Not ready", "cross") if guest.ready else ("Start", "play") if starts else ("Ready", "check")
        )
        toggle = partial(guest.set_ready, not guest.ready)
        self.ui.button(rect, label, toggle, icon=icon, primary=not guest.ready, key="Ready", default=True)
