"""Between the stages of a level with no shop, the player chooses one of three upgrades."""

from components.arena.player import Player
from components.arena.stages import Intermission, Stages
from components.core.commands import Press
from components.core.prefab import Prefabs
from components.zomzom.upgrades import Offer, Upgrades
from systems.arena.player.equipping import equip
from systems.arena.waves.stages import StageEnded
from systems.core.event import Event
from systems.core.system import System

CHOICES = ("choose_1", "choose_2", "choose_3")


class Upgraded(Event):
    prefab: str


class UpgradeOffering(System):
    """When a stage ends and another follows, three different upgrades are drawn. The next stage waits."""

    def process(self) -> None:
        world = self.world
        for ending in world.events(StageEnded):
            pool, shop = world.constant(Upgrades).prefabs, world.constant(Upgrades).shop
            if pool and not shop and not world.constant(Stages).is_last(ending.number):
                drawn = tuple(dict.fromkeys(world.random.shuffled(pool)))
                world.spawn(Offer(drawn[: len(CHOICES)]), Intermission())


class Upgrading(System):
    """Choosing an upgrade gives the player its gun, ammunition and perks, and ends the offer."""

    def process(self) -> None:
        world = self.world
        if world.constant(Upgrades, Upgrades()).shop:
            return
        for entity, (offer,) in world.query(Offer):
            for action, prefab in zip(CHOICES, offer.prefabs, strict=False):
                if Press(action) in world.events(Press):
                    for player, _ in world.query(Player):
                        equip(world, player, world.constant(Prefabs)[prefab].build(world.random.random))
                    world.despawn(entity)
                    world.emit(Upgraded(prefab))
