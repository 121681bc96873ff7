"""`MenuPage`: a menu screen with a heading, a way back, and the controls along the bottom."""

from __future__ import annotations

from collections.abc import Sequence

from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.layout import STAGE, Rect
from game.ui.play.strip import KeyHint, draw_strip
from game.ui.screen import Screen

SIDE = 40
HEADER = Rect(SIDE, 24, STAGE.width - 2 * SIDE, 48)
BODY = Rect(SIDE, 96, HEADER.width, STAGE.height - 96 - 20)


def menu_hints(app: App, confirm: str = "Choose") -> list[KeyHint]:
    return [
        KeyHint(["Left", "Up", "Down", "Right"], "Move"),
        KeyHint(["A" if app.input.device == "pad" else "Enter"], confirm),
    ]


class MenuPage(Screen):
    """Subclasses set `heading`, and write `draw_body`."""

    heading = ""
    subheading = ""

    def title(self) -> str:
        return self.heading

    def hints(self) -> Sequence[KeyHint]:
        return menu_hints(self.app)

    def draw_header(self, canvas: Canvas, room: Rect) -> None:
        """What stands beside the heading."""
        size, color = canvas.theme.small, canvas.theme.muted
        canvas.text(self.subheading, room.x, room.cy + 6, size=size, color=color, width=room.width - 130)

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        raise NotImplementedError

    def draw(self, canvas: Canvas) -> None:
        theme = canvas.theme
        back, room = HEADER.cut_left(44, gap=16)
        back = back.inset(0, 2)
        self.ui.face(back, self.ui.shortcut(back, "Back", self.back))
        canvas.icon("left", back.cx, back.cy, 20)
        width = canvas.text(self.heading, room.x, room.cy, size=theme.title, bold=True, width=room.width / 2)
        room = room.cut_left(width, gap=20)[1]
        self.draw_header(canvas, room)
        self.draw_body(canvas, BODY)
        leave = KeyHint(["B" if self.app.input.device == "pad" else "Esc"], "Back", self.back)
        draw_strip(canvas, self.ui, self.hints(), [leave])
