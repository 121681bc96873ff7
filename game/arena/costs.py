"""Refuses an arena that could not be played in time and memory proportional to its entities."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from components import Position, Shape, Velocity
from components.arena.behaviour import Charges, Chase, Roam
from components.arena.combat import Bullet, Solid
from components.arena.roles import Arena, Drops, Target
from components.arena.stages import Area
from components.core.limits import MAX_TARGETS
from components.core.prefab import Between, Recipe
from components.time import TICKS_PER_SECOND
from game.arena.checks import offspring
from game.level import MAX_ENTITIES, Finding, KeyPath
from game.level.limits import MAX_SURVEYS, MAX_WALL_DEPTH, MAX_WALLS_IN_REACH
from game.level.wording import shown
from systems.arena.navigation.walls import MOST_CELLS_A_SIDE

_SPEEDS = (
    (Roam, "speed"),
    (Chase, "speed"),
    (Charges, "speed"),
    (Bullet, "speed"),
    (Velocity, "x"),
    (Velocity, "y"),
)
_USUAL_WIDTH = 28.0


class Group(NamedTuple):
    """Entities that a level places alike. Those of a map are `spread` over it, one to a cell."""

    path: KeyPath
    recipe: Recipe
    count: int  # type: ignore[assignment]
    area: Area | None = None
    spread: bool = False


def cost_faults(arena: Arena, groups: Sequence[Group]) -> Iterator[Finding]:
    """For groups that may all be in the arena at once."""
    targets = [group for group in groups if Target in group.recipe.parts]
    if (count := 1 + sum(group.count for group in targets)) > MAX_TARGETS:
        limit = f"The target limit is {MAX_TARGETS}, since each has paths of its own."
        yield targets[-1].path, f'With the player, this makes {count:,} things with "target". {limit}'
    walls = [group for group in groups if Solid in group.recipe.parts]
    if walls:
        yield from _pile_faults(arena, walls)
        yield from _survey_faults(groups)
        yield from _reach_faults(arena, groups, walls)


def _pile_faults(arena: Arena, walls: list[Group]) -> Iterator[Finding]:
    """Estimates how many walls cover one point: all over the arena, and where a group is placed."""
    overall, piles = 0.0, Counter[object]()
    for group in walls:
        width, height = _size(group.recipe, arena.cell_size)
        overall += group.count * min(width / arena.width, 1) * min(height / arena.height, 1)
        place = _place(group, arena)
        piles[place] += math.floor(
            group.count * width / max(place[2], width) * height / max(place[3], height)
        )
        if (depth := max(overall, piles[place])) > MAX_WALL_DEPTH:
            limit = f"The limit is {MAX_WALL_DEPTH} deep. Use fewer, or spread them out."
            yield group.path, f"This piles solid things about {round(depth):,} deep. {limit}"
            return


def _survey_faults(groups: Sequence[Group]) -> Iterator[Finding]:
    """Random places are found by a survey of the whole arena, which each new wall puts out of date."""
    surveys, stale = 0, False
    for group in groups:
        if stale and Position not in group.recipe.parts and not group.spread:
            surveys, stale = surveys + 1, False
        stale |= Solid in group.recipe.parts
        if surveys > MAX_SURVEYS:
            cause = "Too many entries with random places come after ones that are solid."
            yield group.path, f'{cause} The limit is {MAX_SURVEYS}. Join those that are alike with "count".'
            return


def _reach_faults(arena: Arena, groups: Sequence[Group], solids: list[Group]) -> Iterator[Finding]:
    """A body is tested against every wall within its reach, which for a huge or fast one is all of them."""
    pairs, walls = 0.0, sum(group.count for group in solids)
    # One huge wall coarsens the index of them all, which lengthens every body's reach.
    extent = max(arena.width, arena.height, *(max(_size(group.recipe, 0.0)) for group in solids))
    for group in groups:
        if speed := max(_most(group.recipe, *field) for field in _SPEEDS):
            side = (
                max(_size(group.recipe, _USUAL_WIDTH))
                + 4 * speed / TICKS_PER_SECOND
                + extent / MOST_CELLS_A_SIDE
            )
            pairs += group.count * walls * min(side / arena.width, 1) * min(side / arena.height, 1)
            if pairs > MAX_WALLS_IN_REACH:
                cause = f"Between them, bodies this many, large or fast have {round(pairs):,} walls in reach."
                yield group.path, f"{cause} The limit is {MAX_WALLS_IN_REACH:,}. Use fewer of either."
                return


def chain_faults(prefabs: Mapping[str, Recipe], used: frozenset[str]) -> Iterator[Finding]:
    """Reports a prefab whose drops, as they expire and drop more, pass the entity limit by themselves."""
    young = {
        name: [(child, count) for kind, child, count in offspring(prefabs[name]) if kind is Drops]
        for name in sorted(used)
    }
    young = {name: drops for name, drops in young.items() if drops}
    # How many one of each has become, some generations on.
    brood = {name: sum(count for _, count in drops) for name, drops in young.items()}
    # Even a chain that only doubles has passed the limit by then.
    for _ in range(MAX_ENTITIES.bit_length()):
        for name, size in brood.items():
            if size > MAX_ENTITIES:
                cause = f'Through "drops" that drop more, one {shown(name)} makes {round(size):,} entities.'
                yield ("prefabs", name, "drops"), f"{cause} {MAX_ENTITIES.sentence}"
                return
        brood = {name: sum(count * brood.get(child, 0) for child, count in young[name]) for name in young}


def _ends(recipe: Recipe, kind: type, field: str) -> tuple[float, float]:
    value = recipe.parts.get(kind, {}).get(field, getattr(kind(), field) if kind in recipe.parts else 0.0)
    return (value.low, value.high) if isinstance(value, Between) else (value, value)


def _most(recipe: Recipe, kind: type, field: str) -> float:
    return max(map(abs, _ends(recipe, kind, field)))


def _size(recipe: Recipe, usual: float) -> tuple[float, float]:
    diameter = 2 * _most(recipe, Shape, "radius")
    return _most(recipe, Shape, "width") or diameter or usual, _most(
        recipe, Shape, "height"
    ) or diameter or usual


def _place(group: Group, arena: Arena) -> Area:
    if Position not in group.recipe.parts or group.spread:
        return group.area or (0.0, 0.0, arena.width, arena.height)
    (left, right), (top, bottom) = _ends(group.recipe, Position, "x"), _ends(group.recipe, Position, "y")
    return left, top, right - left, bottom - top
