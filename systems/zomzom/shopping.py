"""Coins, and the shop between stages. Each player has their own."""

from components import Health
from components.arena.player import Perks, factor
from components.arena.stages import Stages
from components.core.commands import Press
from components.core.prefab import Prefabs
from components.core.progress import Progress
from components.zomzom.upgrades import Coins, Inventory, Offer, Upgrades
from systems.arena.combat.removal_events import Taken
from systems.arena.player.equipping import equip
from systems.arena.player.seats import (
    player_of,
    seat_of,
)
from systems.arena.waves.stages import StageEnded, clear_stage
from systems.core.event import Event
from systems.core.system import System
from systems.core.world import World
from systems.zomzom.stock import deal, gun_of, is_of_use, price_of, reroll_price
from systems.zomzom.upgrading import CHOICES, Upgraded, end_offer, make_offer

BUYS = (*CHOICES, "choose_4")
LOCKS = ("lock_1", "lock_2", "lock_3", "lock_4")
SHOP_ACTIONS = (*BUYS, *LOCKS, "reroll", "ready")


class Rerolled(Event):
    player: int


class LockChanged(Event):
    player: int
    prefab: str
    locked: bool


class TooDear(Event):
    """A player has asked for something that costs more than they have."""

    player: int


def give_item(world: World, player: int, prefab: str) -> None:
    equip(world, player, world.constant(Prefabs)[prefab].build(world.random.random))
    inventory, gun = world.get(player, Inventory), gun_of(world, prefab)
    # A gun takes the place of the one that has its title.
    kept = (
        name
        for name in inventory.items
        if not (gun and (old := gun_of(world, name)) and old.title == gun.title)
    )
    inventory.items = (*kept, prefab)


def _earn(world: World, inventory: Inventory, coins: float) -> None:
    inventory.coins += coins
    world.single(Progress).count("coins", coins)


class CoinTaking(System):
    """Coins go to the player who touches them, raised by their `greed`.

    Friends are all paid, and less by as much as more enemies come, so that each earns what one alone would.
    """

    def process(self) -> None:
        world = self.world
        for taken in world.events(Taken):
            if (coins := world.find(taken.entity, Coins)) and world.has(taken.by, Inventory):
                for _, (inventory, perks) in world.query(Inventory, Perks):
                    _earn(
                        world, inventory, coins.amount / world.constant(Stages).crowding * factor(perks.greed)
                    )


class ShopOpening(System):
    """When a stage ends and another follows, each player is healed, paid and dealt cards. The stage waits."""

    def process(self) -> None:
        world = self.world
        for ending in world.events(StageEnded):
            shop, stages = world.constant(Upgrades).shop, world.constant(Stages)
            if shop is None or stages.is_last(ending.number):
                return
            customers, lying = world.query(Inventory, Perks, Health), world.columns(Coins)
            share = sum(lying[Coins].amount.tolist()) * shop.sweep / stages.crowding
            for coin in lying.ids.tolist():
                world.despawn(coin)
            if not stages[ending.number + 1].keep:
                clear_stage(world)
            for player, (inventory, perks, health) in customers:
                _earn(world, inventory, share * factor(perks.greed) + inventory.coins * perks.interest)
                health.current = max(
                    min(health.current + health.maximum * shop.heal, health.maximum), health.current
                )
                make_offer(world, player, deal(world, player))


class Shopping(System):
    """In the shop a player buys cards, locks them for later, pays for new ones, or is ready to go on."""

    wakes_on = (Press,)

    def process(self) -> None:
        world = self.world
        for press in world.events(Press) if world.constant(Upgrades, Upgrades()).shop else ():
            player = player_of(world, press.player)
            if (offer := world.find(player, Offer)) is None:
                continue
            for place, prefab in enumerate(offer.prefabs):
                if prefab and press.action == BUYS[place]:
                    self._buy(player, offer, prefab)
                elif prefab and press.action == LOCKS[place]:
                    self._toggle_lock(player, offer, prefab)
            if press.action == "reroll":
                self._reroll(player, offer)
            elif press.action == "ready":
                end_offer(world, player)

    def _buy(self, player: int, offer: Offer, prefab: str) -> None:
        world, inventory = self.world, self.world.get(player, Inventory)
        if self._pay(player, price_of(world, player, prefab)):
            give_item(world, player, prefab)
            offer.prefabs = tuple(
                card if card and card != prefab and is_of_use(world, player, card) else ""
                for card in offer.prefabs
            )
            inventory.locked = tuple(card if card in offer.prefabs else "" for card in inventory.locked)
            world.emit(Upgraded(prefab, seat_of(world, player)))

    def _toggle_lock(self, player: int, offer: Offer, prefab: str) -> None:
        inventory = self.world.get(player, Inventory)
        locked = {*inventory.locked} ^ {prefab}
        inventory.locked = tuple(card if card in locked else "" for card in offer.prefabs)
        self.world.emit(LockChanged(player, prefab, prefab in locked))

    def _reroll(self, player: int, offer: Offer) -> None:
        world = self.world
        all_locked = all(offer.prefabs) and offer.prefabs == world.get(player, Inventory).locked
        if not all_locked and self._pay(player, price := reroll_price(world, player)):
            offer.prefabs, offer.rerolls = deal(world, player), offer.rerolls + bool(price)
            world.emit(Rerolled(player))

    def _pay(self, player: int, price: int) -> bool:
        inventory = self.world.get(player, Inventory)
        if inventory.coins < price:
            self.world.emit(TooDear(player))
            return False
        inventory.coins -= price
        return True
