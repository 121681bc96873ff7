"""What an arena level puts into play, and the most that each thing can add to the counts of a goal."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from components import Health, Position
from components.arena.behaviour import Becomes, Summons
from components.arena.combat import Shoots
from components.arena.effects import Proc
from components.arena.player import Gun
from components.arena.roles import Counts, Drops, Pickup, Resets
from components.core.body import Point
from components.core.prefab import Between, Recipe
from game.arena.level import ArenaLevel
from game.arena.parts import Placement, Spawn, team_of
from game.level import KeyPath
from game.level.usage import used_prefabs
from systems.arena.factory import is_enemy

# A chain of prefabs that is longer than this counts as endless.
_LONGEST_CHAIN = 40


class Source(NamedTuple):
    """Things that the level places alike. There may be endlessly many."""

    path: KeyPath
    prefab: str
    recipe: Recipe
    amount: float
    # Where they stand, if the level says exactly.
    place: Point | None
    # The index of the stage that brings them. With none, they are there from the start, or are `triggered`.
    stage: int | None = None
    triggered: bool = False


def sources_of(level: ArenaLevel) -> list[Source]:
    size = level.cell_size
    found = [
        Source(
            ("map", row, column), name, level.prefabs[name], 1, ((column + 0.5) * size, (row + 0.5) * size)
        )
        for column, row, name in level.map_cells()
        if not level.is_player(name)
    ]
    found += [_source(("fixtures", index), each, 1) for index, each in enumerate(level.fixtures)]
    for number, plan in enumerate(level.stages):
        for index, spawn in enumerate(plan.spawn):
            found.append(
                _source(("stages", number, "spawn", index), spawn, _times(spawn))._replace(stage=number)
            )
    for number, trigger in enumerate(level.triggers):
        for index, action in enumerate(trigger.do):
            if action.spawn:
                path = ("triggers", number, "do", index, "spawn")
                found.append(_source(path, action.spawn, trigger.times or math.inf)._replace(triggered=True))
    return [source for source in found if source.amount]


def exact_place(recipe: Recipe) -> Point | None:
    if Position not in recipe.parts:
        return None
    x, y = (recipe.parts[Position].get(axis, 0.0) for axis in "xy")
    return None if isinstance(x, Between) or isinstance(y, Between) else (x, y)


def _source(path: KeyPath, placement: Placement, times: float) -> Source:
    amount = placement.count and placement.count * times
    return Source(path, placement.prefab, placement.recipe, amount, exact_place(placement.recipe))


def _times(spawn: Spawn) -> float:
    return (spawn.times or math.inf) if spawn.every else 1


class Worth:
    """The most that one entity can add to one count, with all that it drops, summons or becomes."""

    def __init__(self, level: ArenaLevel, key: str) -> None:
        self._level, self._key, self._side = level, key, level.arena.side
        self._known: dict[str, float] = {}
        self._used = used_prefabs(level)
        # The prefabs that count, or lead to one that does.
        self._leading = {name for name in self._used if self._counts(level.prefabs[name])}
        makers: dict[str, list[str]] = {}
        for name in self._used:
            for child, _ in children(level.prefabs[name]):
                makers.setdefault(child, []).append(name)
        newest = set(self._leading)
        while newest := {maker for name in newest for maker in makers.get(name, ())} - self._leading:
            self._leading |= newest

    def of(self, recipe: Recipe, depth: int = 0) -> float:
        total = self._counts(recipe) + self._of_children(recipe, depth)
        if Becomes in recipe.parts:
            total = max(total, self._of_prefab(recipe.parts[Becomes]["prefab"], depth))
        return math.inf if total and Resets in recipe.parts else total

    def comes_unplaced(self, placed: Iterable[Source]) -> bool:
        """Whether it may come of what the level does not place: the player, an upgrade or a mode's own."""
        prefabs = self._level.prefabs
        known = {source.prefab for source in placed} | set(self._level.legend.values())
        known |= {child for name in self._used for child, _ in children(prefabs[name])}
        others = (self._level.player.recipe, *(prefabs[name] for name in self._used - known))
        return any(child in self._leading for recipe in others for child, _ in children(recipe))

    def _counts(self, recipe: Recipe) -> bool:
        parts, team = recipe.parts, team_of(recipe)
        if self._key == "kills":
            return is_enemy(parts, team, self._side)
        ends = Pickup in parts or (Health in parts and team != self._side)
        return ends and Counts in parts and parts[Counts].get("toward", Counts().toward) == self._key

    def _of_children(self, recipe: Recipe, depth: int) -> float:
        young = ((self._of_prefab(name, depth), count) for name, count in children(recipe) if count)
        return sum(worth * count for worth, count in young if worth)

    def _of_prefab(self, name: str, depth: int) -> float:
        if name not in self._leading:
            return 0.0
        if name not in self._known:
            # What a circle of prefabs finds, when it comes back here.
            self._known[name] = math.inf
            if depth < _LONGEST_CHAIN:
                recipe = self._level.prefabs[name]
                if recipe.parts.get(Becomes, {}).get("prefab") == name:
                    recipe = Recipe(
                        {kind: part for kind, part in recipe.parts.items() if kind is not Becomes}
                    )
                self._known[name] = self.of(recipe, depth + 1)
        return self._known[name]


def children(recipe: Recipe) -> Iterator[tuple[str, float]]:
    """Each prefab that it leads to, and how many of it. It `becomes` one without adding any."""
    parts = recipe.parts
    yield from ((drop.prefab, drop.count) for drop in parts.get(Drops, {}).get("items", ()))
    yield from ((parts[kind]["prefab"], math.inf) for kind in (Summons, Shoots) if kind in parts)
    if Proc in parts:
        yield parts[Proc]["prefab"], math.inf
    if bullet := parts.get(Gun, {}).get("bullet"):
        yield bullet, math.inf
    if Becomes in parts:
        yield parts[Becomes]["prefab"], 0
