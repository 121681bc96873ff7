"""What the player gains from pickups."""

import math
from collections.abc import Iterable
from dataclasses import fields, replace

from components import Health, Position, Velocity
from components.arena.player import Ammo, Arsenal, Gun, Perks, Player
from components.arena.roles import Counts, Pickup
from systems.arena.combat.fates import Taken
from systems.arena.player.firing import GunChanged
from systems.core.system import System
from systems.core.world import World
from systems.geometry.vectors import lengths, scaled_to

_PULL_SPEED = 420.0


class Equipping(System):
    """A pickup that the player has touched gives its gun, ammunition and perks."""

    def process(self) -> None:
        for taken in self.world.events(Taken):
            if self.world.has(taken.by, Player):
                equip(self.world, taken.by, self.world.components(taken.entity))


class PickupMagnet(System):
    """Pickups within reach of the player's magnet fly to them, but for those that count toward a goal."""

    def process(self) -> None:
        for _, (_, perks, position) in self.world.query(Player, Perks, Position):
            if perks.magnet:
                pickups = self.world.columns(Pickup, Position, Velocity, without=(Counts,))
                dx, dy = position.x - pickups[Position].x, position.y - pickups[Position].y
                near = lengths(dx, dy) < perks.magnet
                velocity = pickups.where(near)[Velocity]
                velocity.x, velocity.y = scaled_to(dx[near], dy[near], _PULL_SPEED)


def equip(world: World, player: int, gifts: Iterable[object]) -> None:
    """Gives the player whichever of these components are of use to them."""
    for gift in gifts:
        match gift:
            case Gun():
                _take_gun(world, player, gift)
            case Ammo(share):
                for gun in _guns(world, player):
                    gun.fired = max(gun.fired - math.ceil(gun.ammo * share), 0)
            case Perks():
                perks, health = world.get(player, Perks), world.get(player, Health)
                for perk in fields(Perks):
                    setattr(perks, perk.name, getattr(perks, perk.name) + getattr(gift, perk.name))
                health.maximum += gift.health
                health.current += gift.health


def _guns(world: World, player: int) -> list[Gun]:
    held = world.find(player, Gun)
    return [*([held] if held else []), *world.get(player, Arsenal).spare]


def _take_gun(world: World, player: int, gun: Gun) -> None:
    world.get(player, Arsenal).spare = [other for other in _guns(world, player) if other.title != gun.title]
    world.add(player, replace(gun))
    world.emit(GunChanged(gun.title))
