"""Between stages on a shared screen: a column of cards for each player, worked by their own keys."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

from components.arena.party import MenuCursor
from components.arena.stages import StageClock
from components.zomzom.upgrades import Inventory, Offer, Upgrades
from game.engine import Game
from game.modes.zomzom.loadout import Loadout
from game.ui.arena.objectives import stage_word
from game.ui.arena.party import draw_badge, name_of, seconds_to_wait, watched_seats
from game.ui.canvas import LINE_HEIGHT, Canvas
from game.ui.context import Context
from game.ui.layout import CORNER, GAP, MARGIN, Rect
from game.ui.modes.zomzom.build import draw_coins, draw_tile, look_of, tiles_in
from game.ui.modes.zomzom.shop import draw_changes
from game.ui.theme import faded, mix
from game.ui.widgets import Widgets
from systems.arena.player.seats import player_of
from systems.zomzom.menus import menu_rows
from systems.zomzom.stock import price_of, reroll_price

_WIDEST, _CARD_HEIGHT, _BUTTON_HEIGHT, _ROW_GAP = 420, 46, 32, 4
_FREE_HEIGHT = 440


def draw_party_cards(canvas: Canvas, ui: Widgets, game: Game, context: Context, frame: Rect) -> None:
    theme, world, seats = canvas.theme, game.world, watched_seats(game.world, context)
    shop, wait = world.constant(Upgrades).shop, seconds_to_wait(world)
    canvas.rect(frame, faded(theme.sunken, 0.93 if shop else 0.7))
    ui.block(frame)
    room = frame.inset(MARGIN / 2, 10)
    width = min(room.width, _WIDEST * len(seats))
    heading, room = Rect.around(room.cx, room.cy, width, room.height if shop else _FREE_HEIGHT).cut_top(
        30, gap=8
    )
    words = f"{stage_word(world)} {world.single(StageClock).number} is over" if shop else "Choose an upgrade"
    words += f" \N{MIDDLE DOT} {wait} s left" * bool(wait)
    canvas.text(words, heading.cx, heading.cy, size=theme.heading, align="center", bold=True)
    for seat, rect in zip(seats, room.columns(len(seats)), strict=True):
        _Column(canvas, ui, game, context, seat, player_of(world, seat)).draw(rect)


@dataclass(frozen=True)
class _Column:
    canvas: Canvas
    ui: Widgets
    game: Game
    context: Context
    seat: int
    player: int

    def draw(self, rect: Rect) -> None:
        canvas, theme, world = self.canvas, self.canvas.theme, self.game.world
        canvas.rect(rect, theme.surface, radius=CORNER)
        canvas.rect(rect, faded(theme.series(self.seat), 0.7), radius=CORNER, border=2)
        top, body = rect.inset(GAP).cut_top(26, gap=8)
        draw_badge(canvas, self.seat, top.x + 12, top.cy, 12)
        canvas.text(name_of(self.context, self.seat), top.x + 32, top.cy, bold=True, width=top.width - 120)
        keys, body = body.cut_bottom(22, gap=6)
        if inventory := world.find(self.player, Inventory):
            draw_coins(canvas, self.context, inventory.coins, top.right - 80, top.cy, 20)
            shelf, body = body.cut_bottom(58, gap=4)
            held = Counter(inventory.items)
            for tile, (prefab, count) in zip(tiles_in(shelf, len(held), 36), held.items(), strict=True):
                draw_tile(canvas, self.context, tile, look_of(world, prefab), count)
        if cursor := world.find(self.player, MenuCursor):
            self._draw_menu(body, cursor.row)
            self._draw_keys(keys)
        else:
            canvas.icon("check", body.cx, body.cy - 24, 48, theme.good)
            canvas.text("Ready", body.cx, body.cy + 24, size=theme.heading, align="center", bold=True)

    def _draw_menu(self, body: Rect, marked: int) -> None:
        canvas, theme, world = self.canvas, self.canvas.theme, self.game.world
        cards, color = world.get(self.player, Offer).prefabs, theme.series(self.seat)
        for row, action in enumerate(menu_rows(world, self.player)):
            rect, body = body.cut_top(_CARD_HEIGHT if row < len(cards) else _BUTTON_HEIGHT, gap=_ROW_GAP)
            touch = self.ui.shortcut(rect, f"{action} {self.seat}", partial(self.game.tap, action, self.seat))
            canvas.rect(
                rect, mix(theme.raised, color, 0.25 if row == marked else 0.12 * touch.hovered), radius=8
            )
            if row == marked:
                canvas.rect(rect, color, radius=8, border=2.5)
            if row < len(cards):
                self._draw_card(rect.inset(6), cards[row])
            else:
                canvas.text(action.title(), rect.x + 12, rect.cy, bold=True)
                if action == "reroll":
                    self._draw_price(rect.inset(6, 0), reroll_price(world, self.player))
        for prefab in filter(None, cards[marked : marked + 1]):
            words, figures = body.inset(2, 4).cut_top(2 * theme.small * LINE_HEIGHT + 2, gap=2)
            canvas.paragraph(look_of(world, prefab).text, words, size=theme.small)
            draw_changes(canvas, figures, Loadout.of(world, self.player).changes(prefab))

    def _draw_card(self, rect: Rect, prefab: str) -> None:
        canvas, theme, world = self.canvas, self.canvas.theme, self.game.world
        if not prefab:
            canvas.label("Sold out", rect.cx, rect.cy, color=theme.faint, align="center")
            return
        look, (icon, words) = look_of(world, prefab), rect.cut_left(rect.height, gap=8)
        draw_tile(canvas, self.context, icon, look, 1)
        if world.constant(Upgrades).shop is None:
            canvas.text(look.title, words.x, words.cy, bold=True, width=words.width)
            return
        canvas.text(look.title, words.x, words.y + 8, size=theme.small + 1, bold=True, width=words.width - 70)
        about = " \N{MIDDLE DOT} ".join(filter(None, (look.item.rarity, look.item.family))).capitalize()
        color = theme.color(look.color)
        canvas.text(about, words.x, words.y + 26, size=theme.caption, color=color, width=words.width - 70)
        self._draw_price(words, price_of(world, self.player, prefab))
        if prefab in world.get(self.player, Inventory).locked:
            canvas.icon("lock", words.right - 58, words.cy, 18)

    def _draw_price(self, rect: Rect, price: int) -> None:
        theme, coins = self.canvas.theme, self.game.world.get(self.player, Inventory).coins
        color = theme.warning if price <= coins else theme.faint
        words = f"{price:,}" if price else "Free"
        self.canvas.text(words, rect.right - 4, rect.cy, color=color, align="right", bold=True, width=44)

    def _draw_keys(self, rect: Rect) -> None:
        """Whoever has the whole keyboard has the mouse too."""
        canvas, theme, keys = self.canvas, self.canvas.theme, self.context.keys_of(self.seat)
        if self.context.read_only:
            return
        if not keys:
            caps = {"Choose": "A", "Lock": "X"}
        elif "Aim" in keys:
            caps = {"Choose": "".join(keys["Fire"]), "Lock": "".join(keys.get("Dash", ()))}
        else:
            caps = {"Choose": "Click", "Lock": " ".join(keys.get("Lock", ()))}
        x = rect.x
        for words, cap in list(caps.items())[: 2 if self.game.world.constant(Upgrades).shop else 1]:
            x += canvas.keycap(cap, x, rect.cy, theme.caption) + 6
            x += canvas.text(words, x, rect.cy, size=theme.caption, color=theme.muted) + 12
