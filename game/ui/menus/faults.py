"""The page that a level opens to when it cannot be played."""

from __future__ import annotations

from collections.abc import Sequence

from game.level import Fault
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.faults import draw_fault, fault_height
from game.ui.layout import Rect
from game.ui.menus.page import MenuPage
from game.ui.play.strip import KeyHint
from game.wording import counted


class FaultsPage(MenuPage):
    hue = "red"

    def __init__(self, app: App, name: str, faults: Sequence[Fault]) -> None:
        super().__init__(app)
        self.faults = faults
        self.heading = name
        self.subheading = f"cannot be played: it has {counted(len(faults), 'fault')}."

    def hints(self) -> Sequence[KeyHint]:
        return [KeyHint(["Up", "Down"], "Scroll")]

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        room = canvas.panel(body).inset(8)
        heights = [fault_height(canvas, fault, room.width - 14) + 8 for fault in self.faults]
        for index, row in self.ui.rows(room, len(heights), heights, key="faults", focusable=True):
            draw_fault(canvas, self.faults[index], row)
