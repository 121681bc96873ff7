"""The shop between waves: its cards, the player's figures, and what they hold."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

from components.arena.stages import StageClock, Stages
from components.zomzom.upgrades import Inventory, Offer
from game.engine import Game
from game.modes.zomzom.loadout import Change, Loadout
from game.ui.arena.party import (
    seconds_to_wait,
)
from game.ui.canvas import LINE_HEIGHT, Canvas
from game.ui.context import Context
from game.ui.layout import CORNER, GAP, MARGIN, Rect
from game.ui.modes.zomzom.build import Look, draw_coins, draw_tile, look_of, tiles_in
from game.ui.theme import faded, mix
from game.ui.widgets import Widgets
from systems.zomzom.shopping import BUYS, LOCKS
from systems.zomzom.stock import price_of, reroll_price

_STATS_WIDTH, _BUTTON_HEIGHT, _HELD_HEIGHT = 250, 42, 118


@dataclass(frozen=True)
class ShopScreen:
    """One frame of the shop of the player in `seat`, whose entity is `player`."""

    canvas: Canvas
    ui: Widgets
    game: Game
    context: Context
    seat: int
    player: int

    def draw(self, frame: Rect) -> None:
        canvas, world = self.canvas, self.game.world
        canvas.rect(frame, faded(canvas.theme.sunken, 0.93))
        self.ui.block(frame)
        side, main = frame.inset(MARGIN, 12).cut_right(_STATS_WIDTH, gap=GAP)
        heading, main = main.cut_top(_BUTTON_HEIGHT, gap=GAP)
        held, row = main.cut_bottom(_HELD_HEIGHT, gap=GAP)
        cards, loadout = world.get(self.player, Offer).prefabs, Loadout.of(world, self.player)
        for place, (rect, prefab) in enumerate(zip(row.columns(len(cards)), cards, strict=True)):
            if prefab:
                self._draw_card(rect, place, prefab, loadout)
            else:
                self._draw_gap(rect, place)
        self._draw_heading(heading)
        self._draw_held(held)
        self._draw_stats(side, loadout)

    def _tap(self, action: str) -> None:
        self.game.tap(action, self.seat)

    def _draw_heading(self, rect: Rect) -> None:
        canvas, theme, world = self.canvas, self.canvas.theme, self.game.world
        number, coins = world.single(StageClock).number, world.get(self.player, Inventory).coins
        ready, rect = rect.cut_right(180, gap=GAP)
        reroll, rect = rect.cut_right(190, gap=GAP)
        purse, words = rect.cut_right(130, gap=GAP)
        canvas.text(f"Wave {number} is over", words.x, words.y + 11, size=22, bold=True, width=words.width)
        title = world.constant(Stages)[number + 1].title
        canvas.text(
            f"Next: {title}" * bool(title),
            words.x,
            words.y + 35,
            size=theme.small,
            color=theme.accent,
            width=words.width,
        )
        draw_coins(canvas, self.context, coins, purse.x, purse.cy, 28)
        price = reroll_price(world, self.player)
        self.ui.button(
            reroll,
            f"Reroll for {price:,}" if price else "Reroll, free",
            partial(self._tap, "reroll"),
            shortcut=self.context.key_for("reroll"),
            enabled=price <= coins,
            key="reroll",
        )
        key = self.context.key_for("ready")
        wait = seconds_to_wait(world)
        label = "Next wave" if self.game.players == 1 else f"Ready ({wait})" if wait else "Ready"
        self.ui.button(ready, label, partial(self._tap, "ready"), shortcut=key, primary=True, key="Next wave")

    def _draw_gap(self, rect: Rect, place: int) -> None:
        """It keeps the focus, so that a second press buys nothing else."""
        theme = self.canvas.theme
        self.canvas.rect(rect, faded(theme.line, 0.5), radius=CORNER, border=1)
        button = rect.inset(GAP).cut_bottom(_BUTTON_HEIGHT)[0]
        self.canvas.label("Sold out", button.cx, button.cy, color=theme.faint, align="center")
        self.ui.ring(button, self.ui.area(button, f"buy {place + 1}", default=True))

    def _draw_card(self, rect: Rect, place: int, prefab: str, loadout: Loadout) -> None:
        canvas, theme, world = self.canvas, self.canvas.theme, self.game.world
        look, inventory = look_of(world, prefab), world.get(self.player, Inventory)
        color, locked = theme.color(look.color), prefab in inventory.locked
        canvas.rect(rect, mix(theme.surface, color, 0.07), radius=CORNER)
        canvas.rect(rect, theme.text if locked else faded(color, 0.75), radius=CORNER, border=2 + locked)
        top, body = rect.inset(GAP).cut_top(60, gap=8)
        icon, names = top.cut_left(60, gap=10)
        canvas.image(self.context.textures.get(look.image, self.context.folder), icon)
        canvas.text(look.title, names.x, names.y + 11, bold=True, width=names.width)
        canvas.label(look.item.rarity, names.x, names.y + 33, color=color, width=names.width)
        about = ", ".join(filter(None, (look.item.family.capitalize(), _held(look, inventory, prefab))))
        canvas.text(about, names.x, names.y + 51, size=theme.caption, color=theme.muted, width=names.width)
        buy, body = body.cut_bottom(_BUTTON_HEIGHT, gap=6)
        lock, body = body.cut_bottom(30, gap=6)
        words, figures = body.cut_top(3 * theme.small * LINE_HEIGHT, gap=4)
        canvas.paragraph(look.text, words, size=theme.small)
        draw_changes(canvas, figures, loadout.changes(prefab))
        self._draw_buy(buy, place, price_of(world, self.player, prefab), inventory.coins)
        self.ui.button(
            lock,
            "Locked" if locked else "Lock",
            partial(self._tap, LOCKS[place]),
            icon="lock",
            shortcut=self.context.key_for(LOCKS[place]),
            selected=locked,
            key=f"lock {place + 1}",
        )

    def _draw_buy(self, rect: Rect, place: int, price: int, coins: float) -> None:
        short = price - int(coins)
        self.ui.button(
            rect,
            f"Buy for {price:,}" if short <= 0 else f"{price:,} ({short:,} short)",
            partial(self._tap, BUYS[place]),
            shortcut=self.context.key_for(BUYS[place]),
            selected=short <= 0,
            key=f"buy {place + 1}",
            default=True,
        )

    def _draw_held(self, rect: Rect) -> None:
        """Pointing at an item, or moving the focus to it, names it."""
        canvas, theme, world = self.canvas, self.canvas.theme, self.game.world
        held = Counter(world.get(self.player, Inventory).items)
        canvas.panel(rect)
        heading, grid = rect.inset(GAP, 8).cut_top(22, gap=3)
        told = "" if held else "Nothing yet. Items of a family that you hold come up more often."
        for tile, (prefab, count) in zip(tiles_in(grid, len(held), 50), held.items(), strict=True):
            look, touch = look_of(world, prefab), self.ui.area(tile, f"held {prefab}")
            draw_tile(canvas, self.context, tile, look, count)
            self.ui.ring(tile, touch)
            told = f"{look.title}. {look.text}" if touch.hovered or touch.focused else told
        x = heading.x + canvas.label("Your items", heading.x, heading.cy) + 16
        canvas.text(told, x, heading.cy, size=theme.small, width=heading.right - x)

    def _draw_stats(self, rect: Rect, loadout: Loadout) -> None:
        canvas, theme = self.canvas, self.canvas.theme
        area = canvas.panel(rect, "Your build")
        if loadout.procs:
            note, area = area.cut_bottom(theme.caption * LINE_HEIGHT)
            words = "Gadgets: how many \N{MULTIPLICATION SIGN} damage"
            canvas.text(words, note.x, note.cy, size=theme.caption, color=theme.faint, width=note.width)
        stats = [(label, stat) for label, stat in loadout.stats().items() if not stat.idle]
        step = min(area.height / len(stats), theme.small * 1.8)
        size = min(theme.small, step / 1.25)
        for row, (label, stat) in enumerate(stats):
            y = area.y + (row + 0.5) * step
            taken = canvas.text(stat.text, area.right, y, size=size, align="right", bold=True)
            canvas.text(label, area.x, y, size=size, color=theme.muted, width=area.width - taken - 8)


def draw_changes(canvas: Canvas, area: Rect, changes: list[Change]) -> None:
    """Each figure before and after. Where they do not all fit, every cost is among those shown."""
    theme = canvas.theme
    size = theme.caption + 1
    fitting = sorted(changes, key=lambda change: change.is_gain)[: int(area.height // (size * 1.5))]
    canvas.line(area.x, area.y, area.right, area.y, theme.line)
    for row, change in enumerate(change for change in changes if change in fitting):
        y, color = area.y + 5 + (row + 0.5) * size * 1.5, theme.good if change.is_gain else theme.danger
        x = area.right - canvas.text(
            change.after, area.right, y, size=size, color=color, align="right", bold=True
        )
        canvas.icon("right", x - 9, y, 11, color)
        x -= 18 + canvas.text(change.before, x - 18, y, size=size, color=theme.muted, align="right")
        # The sign tells a gain from a cost without colour.
        canvas.icon("plus" if change.is_gain else "minus", area.x + 4, y, 9, color)
        canvas.text(change.label, area.x + 13, y, size=size, width=x - area.x - 18)


def _held(look: Look, inventory: Inventory, prefab: str) -> str:
    count, limit = inventory.items.count(prefab), look.item.limit
    return f"have {count} of {limit}" if limit else f"have {count}" if count else ""
