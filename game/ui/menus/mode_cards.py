"""A mode's card on the title screen."""

from __future__ import annotations

from dataclasses import dataclass

from game.registry import mode_named
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.layout import CORNER, Rect
from game.ui.menus import emblems
from game.ui.mode_views import view_of
from game.ui.theme import mix
from game.ui.widgets.areas import ControlState


@dataclass(frozen=True, slots=True)
class ModeCard:
    """Making one loads the mode."""

    name: str
    title: str
    blurb: str
    hue: str

    @staticmethod
    def of(name: str) -> ModeCard:
        mode = mode_named(name)
        return ModeCard(name, mode.title, mode.blurb, view_of(name).hue)


def draw_card(app: App, canvas: Canvas, rect: Rect, card: ModeCard | None, touch: ControlState) -> None:
    """A card that is not loaded yet is a blank."""
    theme, lit = canvas.theme, touch.hovered or touch.focused
    if card is None:
        canvas.rect(rect, theme.surface, radius=CORNER)
        return
    accent = app.theme(card.hue).accent
    rect = rect.moved(0, -4 * (lit and not app.settings.less_motion))
    canvas.rect(rect, theme.raised if lit else theme.surface, radius=CORNER)
    # The emblem shrinks to make room for larger text.
    zoom = theme.text_scale**-2.4
    plate, words = rect.inset(6).cut_top(emblems.HEIGHT * zoom, gap=8)
    canvas.rect(plate, mix(theme.sunken, accent, 0.2 if lit else 0.11), radius=CORNER - 4)
    if emblem := emblems.EMBLEMS.get(card.name):
        with canvas.moved(plate.cx - emblems.WIDTH * zoom / 2, plate.y, zoom):
            emblem(canvas, app.textures)
    name, blurb = words.inset(7, 0).cut_top(26, gap=1)
    records = app.records.value.levels
    if stars := sum(record.stars for key, record in records.items() if key.startswith(f"{card.name}/")):
        taken = canvas.text(
            str(stars), name.right, name.cy, size=theme.small, color=theme.muted, bold=True, align="right"
        )
        canvas.icon("star", name.right - taken - 11, name.cy - 1, 14, theme.warning)
    canvas.text(
        card.title, name.x, name.cy, size=theme.heading * 0.95, color=accent, bold=True, width=name.width - 48
    )
    canvas.paragraph(card.blurb, blurb, size=theme.caption, color=theme.muted)
    if lit:
        canvas.rect(rect, accent, radius=CORNER, border=2)
