"""A player's coins and items: the strip in play, and the tiles that the shop shares with it."""

from collections import Counter
from typing import NamedTuple

from components.arena.player import Gun
from components.arena.roles import Caption
from components.core.appearance import Sprite
from components.core.prefab import Prefabs
from components.zomzom.upgrades import Inventory, Item, Rarity, Upgrades
from game.modes.zomzom.loadout import tier_numeral, typical_parts
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.layout import Point, Rect
from game.ui.theme import faded, mix
from systems import World

_TILE, _GAP, _PURSE = 34, 3, 96


class Look(NamedTuple):
    """How an upgrade is shown. `tier` is a gun's, as a numeral."""

    title: str
    text: str
    image: str
    item: Item
    color: str
    tier: str


def look_of(world: World, prefab: str) -> Look:
    parts, shop = typical_parts(world.constant(Prefabs), prefab), world.constant(Upgrades).shop
    caption, item = parts.get(Caption, Caption()), parts.get(Item, Item())
    tier = tier_numeral(parts[Gun]) if Gun in parts and shop else ""
    title, image = f"{caption.title or prefab} {tier}".strip(), parts.get(Sprite, Sprite()).image or "star"
    rarity = shop.rarities[item.rarity] if shop else Rarity()
    return Look(title, caption.text, image, item, rarity.color, tier)


def draw_tile(canvas: Canvas, context: Context, rect: Rect, look: Look, count: int) -> None:
    theme, color = canvas.theme, canvas.theme.color(look.color)
    canvas.rect(rect, mix(theme.sunken, color, 0.16), radius=6)
    canvas.rect(rect, faded(color, 0.7), radius=6, border=1)
    canvas.image(context.textures.get(look.image, context.folder), rect.inset(3))
    if badge := look.tier or str(count) * (count > 1):
        width = canvas.measure(badge, 12, bold=True) + 6
        plate = Rect(rect.right - width, rect.bottom - 14, width, 14)
        canvas.rect(plate, faded(theme.ink, 0.9), radius=4)
        canvas.text(badge, plate.cx, plate.cy, size=12, align="center", bold=True)


def tiles_in(area: Rect, count: int, largest: float) -> list[Rect]:
    """Rows of squares, as large as lets `count` of them fit."""
    side = largest
    while side > 8 and (area.width + _GAP) // (side + _GAP) * ((area.height + _GAP) // (side + _GAP)) < count:
        side -= 2
    across = max(int((area.width + _GAP) // (side + _GAP)), 1)
    return [
        Rect(area.x + at % across * (side + _GAP), area.y + at // across * (side + _GAP), side, side)
        for at in range(count)
    ]


def draw_coins(canvas: Canvas, context: Context, coins: float, x: float, y: float, size: float) -> None:
    canvas.image(context.textures.get("salvage_gold"), Rect(x, y - size / 2, size, size))
    canvas.text(f"{int(coins):,}", x + size + 6, y, size=size, color=canvas.theme.warning, bold=True)


def draw_build(canvas: Canvas, context: Context, world: World, player: int, frame: Rect, at: Point) -> None:
    """Along the bottom of `frame`. It thins out while the player, who is `at` on screen, is behind it."""
    inventory = world.get(player, Inventory)
    held, row = (
        Counter(inventory.items),
        Rect(frame.x + 14, frame.bottom - _TILE - 12, frame.width - 28, _TILE),
    )
    purse, rest = row.cut_left(_PURSE)
    tiles = tiles_in(rest, len(held), _TILE)
    plate = row._replace(width=max((tile.right for tile in tiles), default=rest.x) - row.x).inset(-5)
    with canvas.opacity(0.3 if plate.inset(-30).contains(*at) else 1):
        canvas.rect(plate, faded(canvas.theme.sunken, 0.75), radius=9)
        draw_coins(canvas, context, inventory.coins, purse.x + 4, purse.cy, 22)
        for tile, (prefab, count) in zip(tiles, held.items(), strict=True):
            draw_tile(canvas, context, tile, look_of(world, prefab), count)
