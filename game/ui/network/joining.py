"""`JoinScreen`: takes an invite, and calls its host."""

from __future__ import annotations

from contextlib import suppress
from functools import partial

from game.net.invite import read_invite
from game.net.room import Room
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.input.keys import CTRL
from game.ui.layout import GAP, Rect
from game.ui.menus.page import MenuPage
from game.ui.network.form import draw_name_field, labelled
from game.ui.network.lobby import LobbyScreen


class JoinScreen(MenuPage):
    """An invite in `text`, or else on the clipboard, or else that of a game left by a crash, is filled in."""

    heading = "Join a game"
    subheading = "Ask the host for the invite."
    hue = "blue"

    def __init__(self, app: App, text: str = "") -> None:
        super().__init__(app)
        self.invite, self.error = app.settings.invite, ""
        with suppress(ValueError):
            self.invite = read_invite(text or app.window.get_clipboard_text())
        self._calling: Room | None = None

    def update(self, seconds: float) -> None:
        if (room := self._calling) and room.guest:
            room.update()
            if room.guest.farewell:
                self._refuse(room.guest.farewell)
            elif room.guest.level:
                self._calling = None
                self.app.push(LobbyScreen(self.app, room))

    def close(self) -> None:
        if self._calling:
            self._calling.close()
            self._calling = None

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        theme, ui = canvas.theme, self.ui
        room = canvas.panel(Rect(body.cx - 380, body.y + 60, 760, 400)).inset(12)
        name, room = room.cut_top(92)
        draw_name_field(canvas, self, name)
        invite, room = room.cut_top(88)
        ui.field(
            labelled(canvas, invite, "Invite"),
            "Invite",
            self.invite,
            self._set_invite,
            on_submit=self._call,
            limit=300,
            default=True,
            placeholder=f"ws://ADDRESS:PORT/SECRET   ({CTRL} V pastes)",
        )
        buttons, words = room.cut_bottom(56, gap=GAP)
        news = self.error or ("Calling the host..." if self._calling else "")
        canvas.paragraph(news, words, color=theme.danger if self.error else theme.muted)
        play, watch = buttons.columns(2)
        ui.button(play, "Take a seat", self._call, icon="play", primary=True)
        ui.button(watch, "Watch", partial(self._call, spectates=True), icon="eye")

    def _set_invite(self, text: str) -> None:
        self.invite, self.error = text, ""

    def _call(self, *, spectates: bool = False) -> None:
        self.close()
        try:
            invite, self.error = read_invite(self.invite), ""
        except ValueError as error:
            self._refuse(str(error))
        else:
            name = self.app.settings.player_name
            self._calling = Room.joined(invite, name, spectates=spectates, tell=self.app.toast)

    def _refuse(self, why: str) -> None:
        self.close()
        self.app.sound("error")
        self.error = why
