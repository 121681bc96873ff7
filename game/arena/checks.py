"""Faults in a mix of components, or in where something is put: whatever play would silently ignore."""

from collections.abc import Iterator

from components import Health, Position, Velocity
from components.arena import Expires, Pickup, Resets
from components.behaviour import Becomes, Charges, Chase, Fuse, Gnaw, Knockback, Pathfind, Roam, Spread
from components.combat import Blast, Bullet, Solid
from components.declare import declaration
from components.player import Ammo, AutoFire, Dash, Gun, Lives, Perks, Walks
from components.prefab import Between, Recipe
from components.stages import Area
from game.level import Finding
from game.level.wording import figure

_MOVING: tuple[type, ...] = (Velocity, Roam, Chase, Spread, Knockback, Charges, Fuse, Bullet, Gnaw)
_PLAYER_ONLY: tuple[type, ...] = (Walks, Lives, Dash, AutoFire)
_NOT_FOR_THE_PLAYER = (
    *(Velocity, Roam, Chase, Pathfind, Charges, Fuse, Becomes),
    *(Solid, Bullet, Blast, Pickup, Resets, Expires, Ammo),
)
_NEEDS = ((Pathfind, Chase), (Fuse, Health), (Becomes, Health), (Gun, Pickup), (Ammo, Pickup))


def _key(kind: type) -> str:
    return str(declaration(kind).key)


def mix_faults(recipe: Recipe) -> Iterator[Finding]:
    """The faults of anything but the player."""
    parts = recipe.parts
    for kind in _PLAYER_ONLY:
        if kind in parts:
            yield (
                (_key(kind),),
                f'Only the player can have "{_key(kind)}". To move this, use "roam" or "chase".',
            )
    for kind, needed in _NEEDS:
        if kind in parts and needed not in parts:
            key = _key(kind)
            yield (key,), f'"{key}" does nothing without "{_key(needed)}". Add that, or set "{key}" to null.'
    if Perks in parts and Pickup not in parts:
        yield ("perks",), '"perks" are for the player, an upgrade or a "pickup". Add "pickup": {}.'
    for kind in _MOVING:
        if Solid in parts and kind in parts:
            yield (_key(kind),), f'What is "solid" stands still, so it cannot have "{_key(kind)}".'


def player_faults(recipe: Recipe) -> Iterator[Finding]:
    if Health not in recipe.parts:
        yield ("health",), 'The player needs "health".'
    for kind in _NOT_FOR_THE_PLAYER:
        if kind in recipe.parts:
            yield (_key(kind),), f'The player cannot have "{_key(kind)}". Their speed is "walks".'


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
