"""The player aims, fires and changes guns."""

from components import Position
from components.arena.player import Arsenal, AutoFire, Gun, Perks, Player, factor
from components.core.body import Point
from components.core.commands import ButtonDown, Move, Press
from components.time import ticks_in
from systems.arena.player.auto_aim import auto_aim
from systems.arena.player.seats import (
    hands_of,
    is_free_to_act,
    seat_of,
)
from systems.arena.player.walking import input_direction
from systems.core.event import Event
from systems.core.system import System
from systems.core.world import World
from systems.geometry.vectors import unit
from systems.shooting import fanned, fire

AIM_ACTIONS = ("aim_left", "aim_right", "aim_up", "aim_down")
FIRE = "fire"
_DEAD_ZONE = 0.4
# How often a held key or stick fires a gun that has no `every` of its own.
REPEAT_SECONDS = 0.2
_DEGREES_PER_EXTRA_PELLET = 7


class GunChanged(Event):
    title: str
    ran_dry: bool = False
    seat: int = 0


class FireOnPress(System):
    """A click fires toward the pointer, an aiming key in its direction, and "fire" at the nearest enemy.

    The swap key changes gun.
    """

    def process(self) -> None:
        world = self.world
        for entity, (player, arsenal) in world.query(Player, Arsenal):
            actions = [press.action for press in world.events(Press) if press.player == player.seat]
            clicked = ButtonDown("left", player.seat) in world.events(ButtonDown)
            player.pointing |= clicked or any(move.player == player.seat for move in world.events(Move))
            if clicked and (aim := _toward_pointer(world, entity)):
                _pull_trigger(world, entity, aim, 0.0)
            if any(action in AIM_ACTIONS for action in actions) and (aim := _pushed_aim(world, entity)):
                _pull_trigger(world, entity, aim, REPEAT_SECONDS)
            if FIRE in actions:
                _pull_trigger(
                    world, entity, _pushed_aim(world, entity) or auto_aim(world, entity), REPEAT_SECONDS
                )
            if "next_gun" in actions and any(not gun.empty for gun in arsenal.spare):
                _switch_gun(world, entity, ran_dry=False)


class FireWhileHeld(System):
    """Aiming keys, "fire" and the aiming stick keep firing. So does a held button, with `auto_fire`."""

    def process(self) -> None:
        world = self.world
        for entity, (player, arsenal) in world.query(Player, Arsenal):
            if aim := _pushed_aim(world, entity):
                player.aim, player.pointing = aim, False
                _pull_trigger(world, entity, aim, REPEAT_SECONDS)
            elif FIRE in hands_of(world, entity).actions:
                player.aim, player.pointing = auto_aim(world, entity), False
                _pull_trigger(world, entity, player.aim, REPEAT_SECONDS)
            elif player.pointing and (aim := _toward_pointer(world, entity)):
                player.aim = aim
                if "left" in hands_of(world, entity).buttons and world.has(entity, AutoFire):
                    _pull_trigger(world, entity, aim, REPEAT_SECONDS)
            arsenal.wait_ticks = max(arsenal.wait_ticks - 1, 0)


def _pushed_aim(world: World, entity: int) -> Point | None:
    aim = input_direction(hands_of(world, entity), AIM_ACTIONS, "aim", _DEAD_ZONE)
    return unit(*aim) if aim else None


def _toward_pointer(world: World, entity: int) -> Point | None:
    (x, y), position = hands_of(world, entity).pointer, world.get(entity, Position)
    return unit(x - position.x, y - position.y)


def _pull_trigger(world: World, entity: int, aim: Point, usual_seconds: float) -> None:
    gun, arsenal, perks = world.find(entity, Gun), world.get(entity, Arsenal), world.get(entity, Perks)
    if gun is None or gun.empty or arsenal.wait_ticks or not is_free_to_act(world, entity):
        return
    angles = fanned(
        gun.pellets + perks.pellets, min(gun.fan + perks.pellets * _DEGREES_PER_EXTRA_PELLET, 360)
    )
    if gun.wobble:
        angles = [angle + world.random.below(2 * gun.wobble + 1) - gun.wobble for angle in angles]
    fire(world, entity, gun.bullet, aim, angles)
    world.get(entity, Player).aim = aim
    arsenal.wait_ticks = ticks_in((gun.every or usual_seconds) / factor(perks.fire_rate))
    gun.fired += gun.ammo > 0
    if gun.empty and any(not spare.empty for spare in arsenal.spare):
        _switch_gun(world, entity, ran_dry=True)


def _switch_gun(world: World, entity: int, *, ran_dry: bool) -> None:
    """Switches to the next gun that is not empty."""
    arsenal = world.get(entity, Arsenal)
    guns = [*arsenal.spare, world.get(entity, Gun)]
    first = next(place for place, gun in enumerate(guns) if not gun.empty)
    arsenal.spare = guns[first + 1 :] + guns[:first]
    world.add(entity, guns[first])
    world.emit(GunChanged(guns[first].title, ran_dry, seat_of(world, entity)))
