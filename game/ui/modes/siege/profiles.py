"""What a robot or an enemy does, in words. They come from its components, so every prefab has them."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from components import Health
from components.arena.behaviour import Charges, Chase, Climbs, Fuse, Gnaw, Pathfind, Summons
from components.arena.combat import Blast, Shoots, Touch
from components.arena.roles import Caption, Drops
from components.battle.field import Battlefield
from components.battle.robot import Robot
from components.core.appearance import Sprite
from components.core.prefab import Prefabs
from components.time import TICKS_PER_SECOND
from systems import World

_FAST, _SLOW = 120, 55
# In cells: a blow reaches the eight neighbours.
_ARMS_LENGTH = 1.5


class Profile(NamedTuple):
    name: str
    sprite: Sprite
    words: str
    # A label and a value each.
    figures: tuple[tuple[str, str], ...] = ()
    # In pixels; 0 if it must touch.
    reach: float = 0.0


def profile_of(world: World, prefab: str, entity: int | None = None) -> Profile:
    """With `entity`, its own components count instead of the prefab's, which a wave may have changed."""
    parts = _parts(world, prefab)
    if entity is not None:
        kinds = (
            Health,
            Shoots,
            Chase,
            Gnaw,
            Climbs,
            Pathfind,
            Charges,
            Summons,
            Fuse,
            Drops,
            Sprite,
            Caption,
        )
        parts |= {kind: part for kind in kinds if (part := world.find(entity, kind))}
    caption, sprite = parts.get(Caption, Caption()), parts.get(Sprite, Sprite())
    name = caption.title or re.sub(r"_\d+$", "", prefab).replace("_", " ").capitalize()
    if Health not in parts:
        return Profile(name, sprite, caption.text)
    words, figures, reach = (_robot if Robot in parts else _enemy)(world, parts)
    if reach:
        figures.append(("Range", f"{reach / world.constant(Battlefield).cell_size:.2g}"))
    health = ("Health", f"{parts[Health].current:,.0f}")
    return Profile(name, sprite, caption.text or words, (health, *figures), reach)


def _parts(world: World, prefab: str) -> dict[type, Any]:
    recipe = world.constant(Prefabs).recipes.get(prefab)
    return {type(part): part for part in recipe.build(lambda: 0.5)} if recipe else {}


def _robot(world: World, parts: dict[type, Any]) -> tuple[str, list[tuple[str, str]], float]:
    field = world.constant(Battlefield)
    rounds = TICKS_PER_SECOND / field.ticks_per_round
    if Shoots not in parts:
        figure = ("Damage/s", f"{parts[Robot].damage * rounds:.0f}")
        return "Strikes what stands next to it.", [figure], _ARMS_LENGTH * field.cell_size
    gun = parts[Shoots]
    change = _parts(world, gun.prefab).get(Touch, Touch()).health
    rate = f"{abs(change) * rounds / max(gun.every, 1):.0f}"
    if change > 0:
        return "Mends walls, cores and friends.", [("Mends/s", rate)], gun.range
    hits = "Shells all the enemies in a cell" if parts[Robot].splash else "Shoots one enemy at a time"
    return f"{hits}, for {-change:.0f}.", [("Damage/s", rate)], gun.range


def _enemy(world: World, parts: dict[type, Any]) -> tuple[str, list[tuple[str, str]], float]:
    gnaw, attack = parts.get(Gnaw), parts.get(Shoots) or parts.get(Charges) or parts.get(Fuse)
    figures = [("Gnaws/s", f"{gnaw.damage / gnaw.every:.0f}")] if gnaw else []
    return " ".join(_habits(world, parts)), figures, attack.range if attack else 0.0


def _habits(world: World, parts: dict[type, Any]) -> Iterator[str]:
    if chase := parts.get(Chase):
        verb = "Runs" if chase.speed >= _FAST else "Plods" if chase.speed <= _SLOW else "Heads"
        quarry = {"base": "the core", "player": "you", "nearest": "you or the core"}[chase.prefers]
        yield f"{verb} for {quarry}."
    if Climbs in parts:
        yield "Climbs over walls."
    elif Shoots in parts:
        yield "Shoots over walls."
    elif Gnaw in parts:
        yield "Takes a gap, or gnaws one." if Pathfind in parts else "Goes straight through walls."
    if Charges in parts:
        yield "Charges."
    if Summons in parts:
        yield "Calls up more."
    if Drops in parts and any(Blast in _parts(world, drop.prefab) for drop in parts[Drops].items):
        yield "Bursts when it dies."
