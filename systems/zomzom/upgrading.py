"""Between the stages of a level with no shop, the player chooses one of three upgrades."""

from components.arena.party import MenuCursor
from components.arena.player import Player
from components.arena.stages import Intermission, Stages
from components.core.commands import Press
from components.core.prefab import Prefabs
from components.zomzom.upgrades import Offer, Upgrades
from systems.arena.player.equipping import equip
from systems.arena.player.seats import (
    party_of,
    player_of,
    players_of,
    seat_of,
)
from systems.arena.waves.stages import StageEnded
from systems.core.event import Event
from systems.core.system import System
from systems.core.world import World

CHOICES = ("choose_1", "choose_2", "choose_3")


class Upgraded(Event):
    prefab: str
    seat: int = 0


class UpgradeOffering(System):
    """When a stage ends and another follows, three different upgrades are drawn for each player."""

    def process(self) -> None:
        world = self.world
        for ending in world.events(StageEnded):
            pool, shop = world.constant(Upgrades).prefabs, world.constant(Upgrades).shop
            if pool and not shop and not world.constant(Stages).is_last(ending.number):
                for player in players_of(world):
                    drawn = tuple(dict.fromkeys(world.random.shuffled(pool)))
                    # A lone player's offer is an entity of its own, as stored games have it.
                    if party_of(world):
                        make_offer(world, player, drawn[: len(CHOICES)])
                    else:
                        world.spawn(Offer(drawn[: len(CHOICES)]), Intermission())


class Upgrading(System):
    """Choosing an upgrade gives the player its gun, ammunition and perks, and ends their offer."""

    def process(self) -> None:
        world = self.world
        if world.constant(Upgrades, Upgrades()).shop:
            return
        for press in world.events(Press):
            if press.action in CHOICES and (holder := offer_to(world, press.player)):
                for prefab in world.get(holder, Offer).prefabs[CHOICES.index(press.action) :][:1]:
                    choose_upgrade(world, press.player, prefab)


def choose_upgrade(world: World, seat: int, prefab: str) -> None:
    equip(world, player_of(world, seat), world.constant(Prefabs)[prefab].build(world.random.random))
    end_offer(world, offer_to(world, seat))
    world.emit(Upgraded(prefab, seat))


def offer_to(world: World, seat: int) -> int:
    """The entity that has this seat's `Offer`, or 0."""
    holders = (entity for entity, _ in world.query(Offer))
    return next((each for each in holders if not world.has(each, Player) or seat_of(world, each) == seat), 0)


def make_offer(world: World, player: int, prefabs: tuple[str, ...]) -> None:
    """The next stage waits until it is over."""
    world.add(player, Offer(prefabs), Intermission())
    if party_of(world):
        world.add(player, MenuCursor(world.tick))


def end_offer(world: World, holder: int) -> None:
    if world.has(holder, Player):
        world.remove(holder, Offer, Intermission, MenuCursor)
    else:
        world.despawn(holder)
