"""How the bot shops: by one of the level's `builds`, or at random."""

from collections.abc import Sequence

from components.arena.player import Gun
from components.zomzom.upgrades import Inventory, Offer
from game.engine import Game
from game.modes.zomzom.level import AT_RANDOM, ZomZomLevel
from systems import World
from systems.core.rng import Rng
from systems.zomzom.shopping import BUYS, LOCKS
from systems.zomzom.stock import gun_of, has_stock, price_of, reroll_price

# It rerolls only while that leaves it this many times the reroll's price.
_REROLL_RESERVE = 4


def next_purchase(game: Game, player: int) -> str:
    """The next action of a player who is in the shop."""
    level, world = game.level, game.world
    assert isinstance(level, ZomZomLevel)
    if level.build == AT_RANDOM or not level.builds:
        return _at_random(world, player, Rng(game.seed, game.tick))
    return _by_list(world, player, level.builds[level.build or min(level.builds)])


def _at_random(world: World, player: int, rng: Rng) -> str:
    """Buys any card that it can afford, and takes a free reroll."""
    coins, cards = world.get(player, Inventory).coins, world.get(player, Offer).prefabs
    if affordable := [at for at, card in enumerate(cards) if card and price_of(world, player, card) <= coins]:
        return BUYS[rng.choice(affordable)]
    return "reroll" if _sold_out(world, player) else "ready"


def _by_list(world: World, player: int, build: Sequence[str]) -> str:
    """Buys the listed cards, earliest first. It locks and saves for one that is too dear, or else rerolls."""
    inventory, cards = world.get(player, Inventory), world.get(player, Offer).prefabs
    wanted = sorted((card for card in cards if card in build), key=build.index)
    if not wanted:
        can_spare = inventory.coins >= reroll_price(world, player) * _REROLL_RESERVE > 0
        return "reroll" if can_spare or _sold_out(world, player) else "ready"
    best = wanted[0]
    if price_of(world, player, best) <= inventory.coins:
        return BUYS[cards.index(best)]
    if best not in inventory.locked:
        return LOCKS[cards.index(best)]
    if not _is_better_gun(world, player, best):
        for card in wanted:
            if price_of(world, player, card) <= inventory.coins:
                return BUYS[cards.index(card)]
    return "ready"


def _is_better_gun(world: World, player: int, prefab: str) -> bool:
    gun, in_hand = gun_of(world, prefab), world.find(player, Gun)
    return gun is not None and (in_hand is None or gun.tier > in_hand.tier)


def _sold_out(world: World, player: int) -> bool:
    """Whether it has bought every card, and a reroll would bring more."""
    return not any(world.get(player, Offer).prefabs) and has_stock(world, player)
