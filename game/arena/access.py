"""Which of a level's things the player can get to, by the walls that it places. In doubt, they can."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from components import Health, Position, Shape
from components.arena.behaviour import Climbs
from components.arena.combat import Solid
from components.arena.places import Door, Key, Plate, Switch, Tag, Teleporter
from components.arena.roles import Expires, Pickup
from components.arena.stages import Area
from components.core.body import Point
from components.core.prefab import Between, Recipe
from game.arena.level import ArenaLevel
from game.arena.parts import team_of
from game.arena.supply import Source, children, exact_place
from game.level.usage import used_prefabs
from systems import World
from systems.arena.factory import default_shape
from systems.arena.navigation.flow_field import goal_node, ground_costs, joined_to, node_spacing
from systems.arena.navigation.gaps import PLUGGED, WIDEST, fit_to_gaps, gaps_between
from systems.arena.navigation.placement import nearest_open_place
from systems.arena.navigation.walls import walls_of
from systems.core.storage.table import Mask
from systems.geometry.vectors import body_radius

# This runs on every load, so a larger arena is not searched.
_MOST_NODES = 512 * 512
_MOST_ROUNDS_OF_KEYS = 16

# What a door waits for: ("key", a colour) or ("flag", a name).
_Lock = tuple[str, str]


class Access:
    """Each of its regions is a mask of path nodes, or None if nothing is known to be shut off."""

    def __init__(self, level: ArenaLevel, sources: Sequence[Source]) -> None:
        self._level, self._sources, self._arena = level, sources, level.arena
        self._spacing = node_spacing(self._arena)
        self._radius = body_radius(self._shape(level.player.recipe, "low"))

    def can_touch(self, source: Source, *, at_first: bool = False) -> bool:
        """Whether the player can walk up to it: ever, or `at_first`, with no door opened or wall removed."""
        if source.place is None:
            return True
        return self._in(self._at_first if at_first else self._on_foot, source)

    def can_shoot(self, source: Source) -> bool:
        return source.place is None or self._in(self._under_fire, source)

    def can_enter(self, area: Area) -> bool:
        left, top, across, down = area
        return self._meets(self._on_foot, (left, left + across), (top, top + down))

    def openers_out_of_reach(self) -> list[Source]:
        """A key, switch or plate for each lock of a door that the player can never undo."""
        wanted = set(map(_lock_of, self._placed))
        openers = [(lock, each) for lock, each in self._openers if lock in wanted]
        if not openers:
            return []
        undone = self._undone_anyhow() | {lock for lock, each in openers if self.can_touch(each)}
        return list({lock: each for lock, each in openers if lock not in undone}.values())

    @cached_property
    def _openers(self) -> list[tuple[_Lock, Source]]:
        undoes = {id(recipe): _undone_by(recipe) for recipe in self._placed}
        return [(lock, each) for each in self._sources for lock in undoes[id(each.recipe)]]

    @cached_property
    def _at_first(self) -> Mask | None:
        return self._region(self._high_for_the_player(self._walls), self._radius)

    @cached_property
    def _on_foot(self) -> Mask | None:
        if self._has_teleports:
            return None
        walls, held = self._high_for_the_player(self._lasting), self._undone_anyhow()
        for _ in range(_MOST_ROUNDS_OF_KEYS):
            region = self._region([wall for wall in walls if not _opens(wall, held)], self._radius)
            found = {lock for lock, each in self._openers if self._in(region, each)}
            if found <= held:
                return region
            held |= found
        return None

    @cached_property
    def _under_fire(self) -> Mask | None:
        if self._has_teleports:
            return None
        walls = [wall for wall in self._lasting if Door not in wall.recipe.parts and not _is_low(wall)]
        return self._region([wall for wall in walls if team_of(wall.recipe) != self._arena.side], 1.0)

    @cached_property
    def _walls(self) -> list[Source]:
        """Those that stand throughout, unless a trigger or a door's lock says otherwise."""
        only_stage = 0 if len(self._level.stages) == 1 else None
        return [
            each
            for each in self._sources
            if Solid in each.recipe.parts and each.place and not each.triggered
            if each.stage is None or (each.stage == only_stage and self._comes_at_once(each))
            if each.recipe.parts.keys().isdisjoint((Health, Expires, Pickup))
        ]

    def _comes_at_once(self, source: Source) -> bool:
        return not self._level.stages[0].spawn[int(source.path[-1])].after

    @cached_property
    def _lasting(self) -> list[Source]:
        removed = removed_tags(self._level)
        return [wall for wall in self._walls if not is_removed(removed, wall)]

    @cached_property
    def _has_teleports(self) -> bool:
        actions = (action for trigger in self._level.triggers for action in trigger.do)
        return any(Teleporter in each.parts for each in (*self._placed, *self._offspring)) or any(
            action.teleport or action.respawn_at for action in actions
        )

    def _undone_anyhow(self) -> set[_Lock]:
        """By a trigger, or by what may be dropped or summoned."""
        flags = {("flag", each.set) for trigger in self._level.triggers for each in trigger.do if each.set}
        return flags | {lock for recipe in self._offspring for lock in _undone_by(recipe)}

    @cached_property
    def _placed(self) -> list[Recipe]:
        return list({id(each.recipe): each.recipe for each in self._sources}.values())

    @cached_property
    def _offspring(self) -> list[Recipe]:
        prefabs = self._level.prefabs
        makers = (*self._placed, *(prefabs[name] for name in used_prefabs(self._level)))
        return [prefabs[name] for name in {name for recipe in makers for name, _ in children(recipe)}]

    def _high_for_the_player(self, walls: list[Source]) -> list[Source]:
        return [wall for wall in walls if not (Climbs in self._level.player.recipe.parts and _is_low(wall))]

    def _region(self, sources: list[Source], radius: float) -> Mask | None:
        arena, spacing, start = self._arena, self._spacing, self._start()
        if not sources or start is None or arena.width * arena.height > _MOST_NODES * spacing * spacing:
            return None
        radius = min(radius, WIDEST * spacing)
        with World() as world:
            world.provide(arena)
            self._build(world, sources)
            walls, prices = walls_of(world), np.full(len(sources), np.inf)
            costs = ground_costs(arena, walls, prices, spacing / 2)
            gaps = gaps_between(arena, walls, max(radius, spacing))
            fit_to_gaps(costs, arena, walls, gaps, prices, radius)
            start = walls.point_off_thin_walls(nearest_open_place(world, *start, self._radius), spacing)
        node = goal_node(costs, spacing, start)
        return joined_to(costs < PLUGGED, node) if costs[node] < PLUGGED else None

    def _build(self, world: World, sources: list[Source]) -> None:
        alike: dict[int, list[Source]] = {}
        for source in sources:
            alike.setdefault(id(source.recipe), []).append(source)
        for group in alike.values():
            walls = world.spawn_many(len(group), Solid(), Position(), self._shape(group[0].recipe, "low"))
            walls[Position].x, walls[Position].y = np.array([each.place for each in group], float).T

    def _start(self) -> Point | None:
        level = self._level
        if Position in level.player.recipe.parts:
            return exact_place(level.player.recipe)
        for column, row in level.starts_on_map():
            return (column + 0.5) * level.cell_size, (row + 0.5) * level.cell_size
        return self._arena.width / 2, self._arena.height / 2

    def _in(self, region: Mask | None, source: Source) -> bool:
        if region is None or source.place is None:
            return True
        reach = self._radius + body_radius(self._shape(source.recipe, "high"))
        return self._meets(region, *((at - reach, at + reach) for at in source.place))

    def _meets(self, region: Mask | None, *spans: tuple[float, float]) -> bool:
        """`spans` are a box's, across and down."""
        if region is None:
            return True
        columns, rows = (
            slice(max(math.floor(low / self._spacing), 0), math.ceil(high / self._spacing) + 1)
            for low, high in spans
        )
        return bool(region[rows, columns].any())

    def _shape(self, recipe: Recipe, end: str) -> Shape:
        """With each random size at its `low` or `high` end."""
        if Shape not in recipe.parts:
            return default_shape(recipe.parts, self._level.cell_size)
        sizes = recipe.parts[Shape].items()
        return Shape(
            **{key: getattr(size, end) if isinstance(size, Between) else size for key, size in sizes}
        )


def removed_tags(level: ArenaLevel) -> set[str]:
    return {action.remove for trigger in level.triggers for action in trigger.do if action.remove}


def is_removed(tags: set[str], source: Source) -> bool:
    return source.prefab in tags or source.recipe.parts.get(Tag, {}).get("name") in tags


def _is_low(wall: Source) -> bool:
    return bool(wall.recipe.parts[Solid].get("low"))


def _undone_by(recipe: Recipe) -> list[_Lock]:
    parts = recipe.parts
    flags = [("flag", str(parts[kind]["flag"])) for kind in (Switch, Plate) if kind in parts]
    return [*flags, ("key", str(parts[Key].get("color", Key().color)))] if Key in parts else flags


def _lock_of(recipe: Recipe) -> _Lock | None:
    door = recipe.parts.get(Door, {})
    return next(((kind, str(door[kind])) for kind in ("key", "flag") if door.get(kind)), None)


def _opens(wall: Source, undone: set[_Lock]) -> bool:
    return Door in wall.recipe.parts and ((lock := _lock_of(wall.recipe)) is None or lock in undone)
