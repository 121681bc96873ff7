"""Checks for combinations of components, and for positions, that play would silently ignore."""

import math
from collections.abc import Iterator, Mapping

from components import Health, Position, Velocity
from components.arena.behaviour import Becomes, Charges, Chase, Fuse, Gnaw, Knockback, Pathfind, Roam, Spread
from components.arena.combat import Blast, Bullet, Shoots, Solid
from components.arena.effects import Orbits, Proc
from components.arena.places import FITTINGS, Door, Key
from components.arena.player import Ammo, AutoFire, Dash, Gun, Lives, Perks, Walks
from components.arena.roles import Drops, Expires, Pickup, Resets
from components.arena.stages import Area
from components.core.prefab import Between, Recipe
from components.declare import declaration
from game.level import Finding
from game.level.wording import figure, shown

# The component that spawns a prefab, that prefab, and how many it spawns in a lifetime.
Offspring = tuple[type, str, float]

_MOVING: tuple[type, ...] = (Velocity, Roam, Chase, Spread, Knockback, Charges, Fuse, Bullet, Gnaw)
_PLAYER_ONLY: tuple[type, ...] = (Walks, Lives, Dash, AutoFire)
_NOT_FOR_THE_PLAYER = (
    *(Velocity, Roam, Chase, Pathfind, Charges, Fuse, Becomes),
    *(Solid, Bullet, Blast, Pickup, Resets, Expires, Ammo, Orbits),
    *(Key, *FITTINGS),
)
_NEEDS = (
    (Pathfind, Chase),
    (Fuse, Health),
    (Becomes, Health),
    (Gun, Pickup),
    (Ammo, Pickup),
    (Proc, Pickup),
    (Key, Pickup),
    (Door, Solid),
)


def _key(kind: type) -> str:
    return str(declaration(kind).key)


def component_faults(recipe: Recipe) -> Iterator[Finding]:
    """Faulty combinations of components, for any entity but the player."""
    parts = recipe.parts
    for kind in _PLAYER_ONLY:
        if kind in parts:
            advice = ' To move this, use "roam" or "chase".' * (kind in (Walks, Dash))
            yield (_key(kind),), f'Only the player can have "{_key(kind)}".{advice}'
    for kind, needed in _NEEDS:
        if kind in parts and needed not in parts:
            key = _key(kind)
            yield (key,), f'"{key}" does nothing without "{_key(needed)}". Add that, or set "{key}" to null.'
    if Perks in parts and Pickup not in parts:
        yield ("perks",), '"perks" are for the player, an upgrade or a "pickup". Add "pickup": {}.'
    if Orbits in parts:
        yield ("orbits",), '"orbits" is for what a "proc" makes, which has a player to circle.'
    for kind in _MOVING:
        if Solid in parts and kind in parts:
            yield (_key(kind),), f'What is "solid" stands still, so it cannot have "{_key(kind)}".'


def player_faults(recipe: Recipe) -> Iterator[Finding]:
    if Health not in recipe.parts:
        yield ("health",), 'The player needs "health".'
    for kind in _NOT_FOR_THE_PLAYER:
        if kind in recipe.parts:
            advice = ' Their speed is "walks".' * (kind in _MOVING)
            yield (_key(kind),), f'The player cannot have "{_key(kind)}".{advice}'


def place_faults(recipe: Recipe, area: Area | None, width: float, height: float) -> Iterator[Finding]:
    """The faults of a position or an area that is not inside the arena."""
    arena = f"the arena, which is {figure(width)} by {figure(height)}"
    for axis, size in (("x", width), ("y", height)):
        value = recipe.parts.get(Position, {}).get(axis, 0)
        for end in (value.low, value.high) if isinstance(value, Between) else (value,):
            if not 0 <= end <= size:
                yield ("position",), f'This "position" has {axis} = {figure(end)}, outside {arena}.'
                return
    if area and (area[0] + area[2] > width or area[1] + area[3] > height):
        corner = f"{figure(area[0] + area[2])}, {figure(area[1] + area[3])}"
        yield ("area",), f'This "area" reaches to ({corner}), outside {arena}. It is [x, y, width, height].'


def breeding_faults(prefabs: Mapping[str, Recipe]) -> Iterator[Finding]:
    """Reports the first prefab that by itself spawns more copies of itself, and would fill the arena."""
    litters = {name: young for name, recipe in prefabs.items() if (young := list(offspring(recipe)))}
    for name, young in litters.items():
        if sum(count for _, _, count in young) > 1:
            own = [(kind, count) for kind, child, count in young if name in _descendants(child, litters)]
            if sum(count for _, count in own) > 1:
                cause = f'Through "{_key(own[0][0])}", {shown(name)} makes ever more of itself.'
                yield ("prefabs", name, _key(own[0][0])), f'{cause} Use "summons", which has a "limit".'
                return


def offspring(recipe: Recipe) -> Iterator[Offspring]:
    """What it spawns with no help from the player."""
    if Shoots in recipe.parts:
        yield Shoots, recipe.parts[Shoots]["prefab"], math.inf
    if recipe.parts.keys() & {Expires, Blast, Bullet}:
        for drop in recipe.parts.get(Drops, {}).get("items", ()):
            yield Drops, drop.prefab, drop.count * drop.chance


def _descendants(name: str, litters: Mapping[str, list[Offspring]]) -> set[str]:
    found, newest = {name}, {name}
    while newest := {child for each in newest for _, child, _ in litters.get(each, ())} - found:
        found |= newest
    return found
