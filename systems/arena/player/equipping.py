"""What the player gains from pickups."""

import math
from collections.abc import Iterable
from dataclasses import fields, replace

from components import Health
from components.arena.effects import Proc, Procs
from components.arena.player import Ammo, Arsenal, Gun, Perks, Player
from systems.arena.combat.removal_events import Taken
from systems.arena.factory import add_health
from systems.arena.player.firing import GunChanged
from systems.arena.player.seats import (
    seat_of,
)
from systems.core.system import System
from systems.core.world import World


class Equipping(System):
    """A pickup that the player has touched gives its gun, ammunition, perks and proc."""

    def process(self) -> None:
        for taken in self.world.events(Taken):
            if self.world.has(taken.by, Player):
                equip(self.world, taken.by, self.world.components(taken.entity))


def equip(world: World, player: int, gifts: Iterable[object]) -> None:
    """Applies any `Gun`, `Ammo`, `Perks` and `Proc` among these components to the player."""
    for gift in gifts:
        match gift:
            case Gun():
                _take_gun(world, player, gift)
            case Ammo(share):
                for gun in guns_of(world, player):
                    gun.fired = max(gun.fired - math.ceil(gun.ammo * share), 0)
            case Perks():
                perks = world.get(player, Perks)
                for perk in fields(Perks):
                    setattr(perks, perk.name, getattr(perks, perk.name) + getattr(gift, perk.name))
                add_health(world.get(player, Health), gift.health)
            case Proc():
                held = world.find(player, Procs) or Procs()
                world.add(player, Procs([*held.procs, replace(gift)]))


def guns_of(world: World, player: int) -> list[Gun]:
    held = world.find(player, Gun)
    return [*([held] if held else []), *world.get(player, Arsenal).spare]


def _take_gun(world: World, player: int, gun: Gun) -> None:
    world.get(player, Arsenal).spare = [other for other in guns_of(world, player) if other.title != gun.title]
    world.add(player, replace(gun))
    world.emit(GunChanged(gun.title, seat=seat_of(world, player)))
