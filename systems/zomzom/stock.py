"""What a shop offers a player, and at what price."""

from collections import Counter
from itertools import accumulate

from components.arena.player import Gun, Perks, factor
from components.arena.stages import StageClock
from components.core.prefab import Prefabs
from components.zomzom.upgrades import Inventory, Item, Offer, Shop, Upgrades
from systems.arena.player.equipping import guns_of
from systems.core.world import World

_MOST_AFFINITY = 4
# How much likelier a better gun of the kind in hand is than any other gun.
_SAME_GUN_ODDS = 6


def shop_of(world: World) -> Shop:
    shop = world.constant(Upgrades).shop
    assert shop is not None
    return shop


def item_of(world: World, prefab: str) -> Item:
    recipe = world.constant(Prefabs)[prefab]
    item: Item = recipe.build_one(Item, lambda: 0.5) if Item in recipe.parts else Item()
    return item


def gun_of(world: World, prefab: str) -> Gun | None:
    recipe = world.constant(Prefabs)[prefab]
    gun: Gun | None = recipe.build_one(Gun, lambda: 0.5) if Gun in recipe.parts else None
    return gun


def price_of(world: World, player: int, prefab: str) -> int:
    return _inflated(world, item_of(world, prefab).price * factor(-world.get(player, Perks).discount))


def reroll_price(world: World, player: int) -> int:
    """Nothing, once every card is sold."""
    offer = world.get(player, Offer)
    return _inflated(world, shop_of(world).reroll * (offer.rerolls + 1)) if any(offer.prefabs) else 0


def _inflated(world: World, price: float) -> int:
    return round(price * (1 + shop_of(world).inflation * (world.single(StageClock).number - 1)))


def is_of_use(world: World, player: int, prefab: str) -> bool:
    """False for an item at its limit, and for a gun that is below their best or that they have."""
    if gun := gun_of(world, prefab):
        return not any(
            own.tier > gun.tier or (own.title == gun.title and own.tier == gun.tier and not own.ammo)
            for own in guns_of(world, player)
        )
    return not 0 < item_of(world, prefab).limit <= world.get(player, Inventory).items.count(prefab)


def has_stock(world: World, player: int) -> bool:
    return bool(_odds(world, player))


def deal(world: World, player: int) -> tuple[str, ...]:
    """New cards around the locked ones. All differ, and one is a gun while there is a gun to offer."""
    cards, odds = list(world.get(player, Inventory).locked), _odds(world, player)
    cards += [""] * (shop_of(world).cards - len(cards))
    guns = {name for name in odds if gun_of(world, name)}
    for place in (place for place, card in enumerate(cards) if not card):
        left = [name for name in odds if name not in cards]
        wants_gun = len(cards) > 1 and guns.isdisjoint(cards)
        if pool := [name for name in left if (name in guns) == wants_gun or len(cards) == 1] or left:
            ends = list(accumulate(odds[name] for name in pool))
            drawn = world.random.random() * ends[-1]
            cards[place] = next(name for name, end in zip(pool, ends, strict=True) if drawn <= end)
    return tuple(cards)


def _odds(world: World, player: int) -> dict[str, float]:
    shop, stage, in_hand = shop_of(world), world.single(StageClock).number, world.find(player, Gun)
    families = Counter(item_of(world, name).family for name in world.get(player, Inventory).items)
    odds: dict[str, float] = {}
    for name in world.constant(Upgrades).prefabs:
        item, gun = item_of(world, name), gun_of(world, name)
        rarity = shop.rarities[item.rarity]
        if stage >= rarity.stage and is_of_use(world, player, name):
            weight = rarity.weight + rarity.growth * (stage - rarity.stage)
            if item.family:
                weight *= 1 + shop.affinity * min(families[item.family], _MOST_AFFINITY)
            if gun and in_hand and gun.title == in_hand.title:
                weight *= _SAME_GUN_ODDS
            odds[name] = odds.get(name, 0.0) + weight
    return odds
