"""What a ZomZom player carries from one level of a pack into the next."""

from collections.abc import Collection, Iterator
from dataclasses import fields, replace
from typing import Annotated, Any

from components import Health
from components.arena.party import Downed, Party
from components.arena.player import Arsenal, Gun, Lives, Perks
from components.core.prefab import Recipe
from components.declare import Field
from game.engine import Game
from game.level import Entity, Finding
from game.level.forms import record_keys
from game.level.forms.scalars import Drawn
from game.level.outline import as_written
from game.level.usage import prefabs_from
from game.mode import Carrying
from systems import World
from systems.arena.player.equipping import equip, guns_of
from systems.arena.player.seats import (
    players_of,
    standing,
)


class CarriedGun(Entity):
    """A `gun`, and how much of its ammunition is spent."""

    fired: Annotated[int, Field(ge=0, description="Shots fired since it was full.")] = 0

    def check_gun(self) -> Iterator[Finding]:
        if Gun not in self.recipe.parts:
            yield (), 'This needs a "gun", or a "prefab" that has one.'


class CarriedStart(Entity):
    """What the player brings from an earlier level: these keys, and `perks`."""

    guns: Annotated[tuple[CarriedGun, ...], Field(description="Beside their own. The last is in hand.")] = ()
    health: Annotated[float | None, Field(gt=0, description="Health at the start, up to the most.")] = None
    lives: Annotated[int | None, Field(ge=1, description="Lives at the start.")] = None


def start_with(world: World, player: int, carried: CarriedStart) -> None:
    if Perks in carried.recipe.parts:
        # What the level gives anyway counts toward these, or it would add up from level to level.
        own, brought = world.get(player, Perks), carried.recipe.build_one(Perks, world.random.random)
        more = {f.name: _beyond(getattr(brought, f.name), getattr(own, f.name)) for f in fields(Perks)}
        equip(world, player, [Perks(**more)])
    for each in carried.guns:
        gun = each.recipe.build_one(Gun, world.random.random)
        equip(world, player, [replace(gun, fired=each.fired)])
    if carried.health:
        health = world.get(player, Health)
        health.current = min(carried.health, health.maximum)
    if carried.lives:
        world.get(player, Lives).left = carried.lives


def _beyond(brought: Any, own: Any) -> Any:
    """What is left of a bonus, or of a cost, after the level's own."""
    return max(brought - own, 0) if brought > 0 else min(brought - min(own, 0), 0)


def _take(game: Game, kinds: Collection[str]) -> dict[str, Any]:
    world, players = game.world, players_of(game.world)
    first, *friends = (_carried_by(world, player, kinds) for player in players)
    guns = [gun for player in players for gun in guns_of(world, player) if "guns" in kinds]
    recipes = [Recipe({Gun: {f.name: getattr(gun, f.name) for f in fields(Gun)}}) for gun in guns]
    needed = prefabs_from(recipes, game.level.prefabs)
    return {
        "carried": first,
        "prefabs": {name: data for name, data in game.level.resolved()["prefabs"].items() if name in needed},
    } | ({"carried_by_friends": friends} if friends else {})


def _carried_by(world: World, player: int, kinds: Collection[str]) -> dict[str, Any]:
    held, health, lives = world.find(player, Gun), world.get(player, Health), world.get(player, Lives)
    guns = [*world.get(player, Arsenal).spare, *([held] if held else [])]
    everything = {
        "guns": [{"gun": as_written(gun), "fired": gun.fired} for gun in guns],
        "perks": _within_limits(as_written(world.get(player, Perks))),
        # After a lost game none are left, and the next level gives its own.
        "health": float(health.current) if health.current > 0 else None,
        "lives": max(lives.left, 0),
    }
    if world.has(player, Downed) and standing(world):
        everything |= {"health": health.maximum * world.constant(Party).rules.revive_health, "lives": 1}
    return {kind: value for kind, value in everything.items() if kind in kinds and value}


def _within_limits(perks: dict[str, Any]) -> dict[str, Any]:
    """Perks add up in play, and may pass what a level is allowed to write."""
    forms = {name: record_keys(Perks)[name].form for name in perks}
    limits = {name: form.number for name, form in forms.items() if isinstance(form, Drawn)}
    return {
        name: min(max(perks[name], each.ge or 0), each.le or perks[name]) for name, each in limits.items()
    }


CARRYING = Carrying(("guns", "perks", "health", "lives"), _take)
