"""`PackMaker`: the page that puts the player's levels in order, and exports them as a pack."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.level import Listing
from game.registry import mode_named
from game.sharing.library import export_pack
from game.terminal import plain
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.layout import GAP, Rect
from game.ui.menus.page import MenuPage
from game.ui.play.dialogs import DialogButton, draw_question
from game.ui.sharing import open_folder, reporting
from game.wording import counted

_ROW, _BUTTON = 50, 38


class PackMaker(MenuPage):
    heading = "Make a pack"
    subheading = "Several levels in order, as one file to send."
    hue = "blue"

    def __init__(self, app: App, levels: Sequence[Listing]) -> None:
        super().__init__(app)
        self.levels = levels
        self.chosen: list[Listing] = []
        self.texts = {"Title": "My pack", "Author": ""}
        self.in_order = True
        self.exported: Path | None = None

    def back(self) -> None:
        if self.exported:
            self.exported = None
        else:
            super().back()

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        about, lists = body.cut_right(320, gap=GAP)
        offered, chosen = lists.columns(2, GAP)
        self._draw_offered(canvas, canvas.panel(offered, "Your levels"))
        self._draw_chosen(canvas, canvas.panel(chosen, "In the pack, in order"))
        self._draw_about(canvas, canvas.panel(about))
        if file := self.exported:
            choices = [
                DialogButton("Open folder", "folder", partial(open_folder, self.app, file.parent)),
                DialogButton("Close", "", self.back),
            ]
            words = f"Send {plain(file.name)} to a friend, who drops it on the game's window."
            draw_question(canvas, self.ui, "Exported", words, choices)

    def _draw_offered(self, canvas: Canvas, room: Rect) -> None:
        theme = canvas.theme
        for index, row in self.ui.rows(room, len(self.levels), _ROW, key="offered"):
            level, row = self.levels[index], row.cut_bottom(6)[1]
            taken = level in self.chosen
            touch = self.ui.area(row, f"level {level.id}", partial(self._toggle, level), default=index == 0)
            self.ui.face(row, touch)
            canvas.icon("check" if taken else "plus", row.x + 22, row.cy, 16, theme.accent if taken else None)
            mode = mode_named(level.mode).title
            used = canvas.text(
                mode, row.right - 12, row.cy, size=theme.small, color=theme.muted, align="right"
            )
            color = theme.muted if taken else theme.text
            canvas.text(plain(level.title), row.x + 44, row.cy, color=color, width=row.width - used - 68)
            self.ui.ring(row, touch)

    def _draw_chosen(self, canvas: Canvas, room: Rect) -> None:
        theme, chosen = canvas.theme, self.chosen
        if not chosen:
            hint = "Choose levels on the left."
            canvas.text(hint, room.cx, room.y + 60, color=theme.muted, align="center")
        for index, row in self.ui.rows(room, len(chosen), _ROW, key="chosen"):
            level, row = chosen[index], row.cut_bottom(6)[1]
            canvas.rect(row, theme.background, radius=8)
            buttons, words = row.inset(3).cut_right(3 * _BUTTON + 8, gap=8)
            up, down, remove = buttons.columns(3, 4)
            for rect, icon, step in ((up, "up", -1), (down, "down", 1)):
                fits = 0 <= index + step < len(chosen)
                move = partial(self._move, level, step)
                self.ui.button(rect, "", move, icon=icon, key=f"{icon} {level.id}", enabled=fits)
            self.ui.button(remove, "", partial(self._toggle, level), icon="cross", key=f"remove {level.id}")
            canvas.text(str(index + 1), words.x + 19, words.cy, color=theme.accent, bold=True, align="center")
            canvas.text(plain(level.title), words.x + 41, words.cy, width=words.width - 41)

    def _draw_about(self, canvas: Canvas, room: Rect) -> None:
        for name, text in self.texts.items():
            label, room = room.cut_top(canvas.theme.caption * 1.4, gap=8)
            canvas.label(name, label.x, label.cy)
            field, room = room.cut_top(42, gap=18)
            self.ui.field(field, name, text, partial(self.texts.__setitem__, name), limit=200)
        switch, room = room.cut_top(36)
        canvas.text("Unlock in order", switch.x, switch.cy, width=switch.width - 100)
        self.ui.switch(switch, "Unlock in order", self.in_order, partial(setattr, self, "in_order"))
        words = f"Export {counted(len(self.chosen), 'level')}" if self.chosen else "Export"
        ready = bool(self.chosen and self.texts["Title"].strip())
        button = room.cut_bottom(48)[0]
        self.ui.button(button, words, self._export, icon="save", key="Export", primary=True, enabled=ready)

    def _toggle(self, level: Listing) -> None:
        (self.chosen.remove if level in self.chosen else self.chosen.append)(level)

    def _move(self, level: Listing, step: int) -> None:
        index = self.chosen.index(level)
        self.chosen.insert(max(0, index + step), self.chosen.pop(index))

    def _export(self) -> None:
        about = {name.lower(): text.strip() for name, text in self.texts.items()}
        with reporting(self.app):
            unlock = "in_order" if self.in_order else "all"
            self.exported = export_pack([each.id for each in self.chosen], about | {"unlock": unlock})
            self.ui.routing.reset()
