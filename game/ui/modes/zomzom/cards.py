"""The cards from which an upgrade is chosen."""

from functools import partial

from components.arena.roles import Caption
from components.core.appearance import Sprite
from components.core.prefab import Prefabs
from components.zomzom.upgrades import Offer
from game.engine import Game
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.layout import CORNER, Rect
from game.ui.theme import faded, mix
from game.ui.widgets import Widgets
from systems.zomzom.upgrading import CHOICES

_WIDTH, _HEIGHT, _GAP = 236, 274, 20
_WORDS = 74


def draw_offer(
    canvas: Canvas, ui: Widgets | None, game: Game, context: Context, offer: Offer, frame: Rect, seat: int = 0
) -> None:
    """Without `ui`, the cards take no clicks."""
    theme, count = canvas.theme, len(offer.prefabs)
    width, height = _WIDTH * theme.text_scale, _HEIGHT + _WORDS * (theme.text_scale - 1)
    row = Rect.around(frame.cx, frame.cy + 24, count * (width + _GAP) - _GAP, height)
    canvas.rect(frame, faded(theme.sunken, 0.55))
    canvas.text("Choose an upgrade", row.cx, row.y - 44, size=theme.title, align="center", bold=True)
    for card, action, prefab in zip(row.columns(count, _GAP), CHOICES, offer.prefabs, strict=False):
        parts = game.world.constant(Prefabs)[prefab].parts
        caption, image = parts.get(Caption, {}), parts.get(Sprite, {}).get("image") or "star"
        title = caption.get("title") or prefab
        hovered = ui is not None and ui.shortcut(card, title, partial(game.tap, action, seat)).hovered
        canvas.rect(card, mix(theme.surface, theme.accent, 0.15 * hovered), radius=CORNER)
        canvas.rect(card, theme.accent if hovered else theme.line, radius=CORNER, border=2)
        canvas.image(context.textures.get(image, context.folder), Rect.around(card.cx, card.y + 68, 88, 88))
        canvas.text(
            title, card.cx, card.y + 138, size=theme.heading, align="center", bold=True, width=width - 24
        )
        words = Rect(card.x + 16, card.y + 158, width - 32, _WORDS * theme.text_scale)
        canvas.paragraph(caption.get("text", ""), words, color=theme.muted, align="center")
        if key := context.key_for(action):
            canvas.keycap(
                key, card.cx - canvas.keycap_width(key, theme.small) / 2, card.bottom - 24, theme.small
            )
