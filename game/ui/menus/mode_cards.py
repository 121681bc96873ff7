"""The modes' cards on the title screen."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from game.profile.keys import best_stars
from game.registry import mode_named
from game.ui import emblems
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.layout import CORNER, Rect
from game.ui.mode_views import view_of
from game.ui.theme import mix
from game.ui.widgets import Widgets
from game.ui.widgets.routing import Control, ControlState

MOST_CARDS = 6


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
    with (
        canvas.clip(plate),
        canvas.moved(plate.cx - emblems.WIDTH * zoom / 2, plate.y, zoom),
        canvas.themed(app.theme(card.hue)),
    ):
        emblems.draw_emblem(canvas, app.textures, mode_named(card.name))
    name, blurb = words.inset(7, 0).cut_top(26, gap=1)
    best = best_stars(app.records.value)
    if stars := sum(stars for level, stars in best.items() if level.startswith(f"{card.name}/")):
        taken = canvas.text(
            str(stars), name.right, name.cy, size=theme.small, color=theme.muted, bold=True, align="right"
        )
        canvas.icon("star", name.right - taken - 11, name.cy - 1, 14, theme.warning)
    canvas.text(
        card.title,
        name.x,
        name.cy,
        size=theme.heading * 0.95,
        color=accent,
        bold=True,
        width=name.width - 48 * bool(stars),
    )
    canvas.paragraph(card.blurb, blurb, size=theme.caption, color=theme.muted)
    if lit:
        canvas.rect(rect, accent, radius=CORNER, border=2)


class CardRow:
    """Shows `MOST_CARDS` at once. More scroll sideways: by keys, pad, wheel, or the arrows at its ends."""

    def __init__(self, app: App, ui: Widgets, modes: Sequence[str], on_open: Callable[[str], object]) -> None:
        self.cards: dict[str, ModeCard] = {}
        self._app = app
        self._ui = ui
        self._modes = modes
        self._on_open = on_open
        self._first = 0

    def load_next(self) -> bool:
        """Loads one card, as a frame has time for no more. False once all are loaded."""
        mode = next((each for each in self._modes if each not in self.cards), None)
        if mode:
            self.cards[mode] = ModeCard.of(mode)
        return mode is not None

    def scroll(self, cards: int) -> None:
        self._first = max(0, min(len(self._modes) - MOST_CARDS, self._first + cards))

    def draw(self, canvas: Canvas, area: Rect) -> str | None:
        """Returns the mode that has the pointer or the focus."""
        pointed, shown = None, self._modes[self._first : self._first + MOST_CARDS]
        for mode, rect in zip(shown, area.columns(len(shown)), strict=True):
            control = Control(
                mode, rect, press=partial(self._on_open, mode), steer=partial(self._steer, mode)
            )
            touch = self._ui.routing.add(control, default=True)
            draw_card(self._app, canvas, rect, self.cards.get(mode), touch)
            if touch.hovered or touch.focused:
                pointed = mode
        later = len(self._modes) - self._first - len(shown)
        self._draw_arrow(canvas, area._replace(x=area.x - 34, width=28), "Earlier modes", -1, self._first)
        self._draw_arrow(canvas, area._replace(x=area.right + 6, width=28), "More modes", 1, later)
        return pointed

    def _draw_arrow(self, canvas: Canvas, rect: Rect, key: str, direction: int, hidden: int) -> None:
        if hidden:
            self._ui.face(rect, self._ui.shortcut(rect, key, partial(self.scroll, direction * MOST_CARDS)))
            canvas.icon("right" if direction > 0 else "left", rect.cx, rect.cy - 10, 18)
            canvas.label(str(hidden), rect.cx, rect.cy + 14, align="center", width=rect.width)

    def _steer(self, mode: str, direction: str) -> bool:
        """Scrolls when the focus moves past either end of the cards that show."""
        step = {"left": -1, "right": 1}.get(direction, 0)
        index = self._modes.index(mode) + step
        if not 0 <= index < len(self._modes) or self._first <= index < self._first + MOST_CARDS:
            return False
        self.scroll(step)
        self._ui.routing.focus = self._modes[index]
        self._app.sound("menu_move")
        return True
