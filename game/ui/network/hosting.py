"""`HostScreen`: the last look before this computer starts to listen."""

from __future__ import annotations

from game.level import Level
from game.net.host import Host, Terms
from game.net.offers import usual_players
from game.net.room import Room
from game.profile.settings import EVERY_ADDRESS
from game.terminal import plain
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.layout import GAP, Rect
from game.ui.menus.page import MenuPage
from game.ui.mode_views import view_of
from game.ui.network.form import draw_name_field, labelled
from game.ui.network.level_panel import WIDTH, LevelPanel
from game.ui.network.level_picker import LevelPicker
from game.ui.network.lobby import LobbyScreen
from game.ui.sharing import reporting

_ADVICE = (
    ("place", "Nearby", f"{EVERY_ADDRESS} lets in your own network, and 127.0.0.1 only this computer."),
    (
        "share",
        "Far away",
        "Share a VPN, or forward the port on your router and put its address in the invite.",
    ),
    ("lock", "Who gets in", "Only those who have your invite. The connection is not encrypted."),
)


def choose_and_host(app: App) -> None:
    app.push(LevelPicker(app, lambda level: app.replace(HostScreen(app, level))))


class HostScreen(MenuPage):
    heading = "Host a game"
    subheading = "Nothing listens until you open it."

    def __init__(self, app: App, level: Level) -> None:
        super().__init__(app)
        self._panel = LevelPanel(self, self._change)
        self._change(level, usual_players(level))
        self._address, self._port = app.settings.listen_address, str(app.settings.listen_port)
        self._error = ""

    def _change(self, level: Level, players: int) -> None:
        self._level, self._players, self.hue = level, players, view_of(level.mode).hue

    def update(self, seconds: float) -> None:
        self._panel.update()

    def close(self) -> None:
        self.app.previews.stop()

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        theme, ui = canvas.theme, self.ui
        side, main = body.cut_left(WIDTH, gap=2 * GAP)
        self._panel.draw(canvas, side, self._level, self._players, self._level.id or "")
        button, main = main.cut_bottom(56, gap=GAP)
        name, room = canvas.panel(main).inset(8).cut_top(96)
        draw_name_field(canvas, self, name)
        row, room = room.cut_top(88)
        port, address = row.cut_right(160, gap=GAP)
        ui.field(
            labelled(canvas, address, "Listen on"), "Listen on", self._address, self._set_address, limit=64
        )
        ui.field(labelled(canvas, port, "Port"), "Port", self._port, self._set_port, limit=5)
        error, advice = room.cut_bottom(60)
        self._draw_advice(canvas, advice.cut_top(12)[1])
        canvas.paragraph(self._error, error, color=theme.danger)
        ui.button(button, "Open the game", self._open, icon="share", primary=True, default=True)

    def _draw_advice(self, canvas: Canvas, room: Rect) -> None:
        theme = canvas.theme
        for rect, (icon, heading, words) in zip(room.rows(len(_ADVICE), 4), _ADVICE, strict=True):
            canvas.icon(icon, rect.x + 12, rect.y + 12, 20, theme.accent)
            head, rest = rect.cut_left(38)[1].cut_top(24)
            canvas.text(heading, head.x, head.cy, size=theme.small, bold=True)
            canvas.paragraph(words, rest, size=theme.small, color=theme.muted)

    def _set_address(self, text: str) -> None:
        self._address, self._error = text, ""

    def _set_port(self, text: str) -> None:
        self._port, self._error = text, ""

    def _open(self) -> None:
        address, port = self._address.strip(), self._port.strip()
        if not address or not port.isdecimal() or int(port) > 65535:
            self._refuse("Give an address, and a port from 1 to 65535. Port 0 takes any that is free.")
            return
        with reporting(self.app):
            host = Host(self._level, self._players, Terms())
            try:
                room = Room.hosted(host, address, int(port))
            except OSError as error:
                self._refuse(f"{error} Port 0 takes any that is free.")
                return
            self.app.change_settings(listen_address=address, listen_port=int(port))
            room.take_a_seat(self.app.settings.player_name, ready=False)
            self.app.replace(LobbyScreen(self.app, room))

    def _refuse(self, why: str) -> None:
        self.app.sound("error")
        self._error = plain(why)
