"""The objects inside an arena level, and their conversion to the waves and stages used in play."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Self

from components import Health, Position, Shape, Team, Velocity
from components.arena.behaviour import (
    Becomes,
    Charges,
    Chase,
    Climbs,
    Fuse,
    Gnaw,
    Knockback,
    Pathfind,
    Roam,
    Spread,
    Summons,
)
from components.arena.combat import Blast, Bullet, Shoots, Solid, Touch
from components.arena.effects import Orbits, Proc
from components.arena.floor import Ground
from components.arena.places import PLACE_COMPONENTS, ObjectiveText
from components.arena.player import Ammo, AutoFire, Dash, Gun, Lives, Perks, Safety, Walks
from components.arena.roles import Bounty, Caption, Counts, Drops, Expires, Flair, Pickup, Resets, Target
from components.arena.stages import AS_WRITTEN, Area, ArenaCondition, Stage, Strength, Wave
from components.core.appearance import Sprite
from components.core.prefab import PrefabName, Recipe
from components.core.references import AreaName, ColorName, ImageName
from components.declare import Field
from components.time import ticks_in
from game.arena.checks import component_faults, player_faults
from game.arena.costs import Group
from game.level import MAX_ENTITIES, Entity, Finding, KeyPath, Part
from systems.arena.factory import is_enemy

ARENA_COMPONENTS: tuple[type, ...] = (
    *(Position, Velocity, Shape, Health, Team, Sprite, Flair, Caption, Ground),
    *(Solid, Target, Pickup, Touch, Bounty, Counts, Resets, Expires, Drops),
    *(Roam, Chase, Pathfind, Spread, Gnaw, Knockback, Charges, Fuse, Shoots, Summons, Becomes, Bullet, Blast),
    *(Climbs, Walks, Lives, Dash, Safety, AutoFire, Gun, Ammo, Perks, Proc, Orbits),
    *PLACE_COMPONENTS,
)

Pixels = Annotated[float, Field(ge=0, le=1_000_000)]
CellIndex = Annotated[int, Field(ge=0, le=1_000_000)]


class OnMap(Entity):
    """An entity that can be given a cell of the map to stand in."""

    cell: Annotated[
        tuple[CellIndex, CellIndex] | None,
        Field(description="`[column, row]`, from 0: the middle of that cell, in place of a `position`."),
    ] = None

    def located(self, areas: Mapping[str, Area], cell_size: float) -> Self:
        """The same, with its place in pixels."""
        if self.cell is None:
            return self
        x, y = ((index + 0.5) * cell_size for index in self.cell)
        return replace(self, recipe=Recipe({**self.recipe.parts, Position: {"x": x, "y": y}}))

    def check_cell(self) -> Iterator[Finding]:
        if self.cell and Position in self.recipe.parts:
            yield ("cell",), '"cell" stands for "position", and this has both. Remove one of them.'


class PlayerStart(OnMap):
    """The player: a prefab, with any components written over it."""

    prefab: Annotated[PrefabName, Field(description="The prefab that gives its components.")] = "player"

    def check_components(self) -> Iterator[Finding]:
        yield from player_faults(self.recipe)


class Placement(OnMap):
    """Some of one prefab. Without a `position`, each takes a random place clear of player and walls."""

    count: Annotated[int, Field(ge=0, le=MAX_ENTITIES, description="How many.")] = 1
    area: Annotated[
        tuple[Pixels, Pixels, Pixels, Pixels] | AreaName | None,
        Field(
            description="Where the random places lie, if not anywhere: an area, or `[x, y, width, height]`."
        ),
    ] = None
    rim: Annotated[bool, Field(description="Whether they lie on the outline of that area.")] = False

    @property
    def bounds(self) -> Area | None:
        """`area` in pixels, once the level has looked its name up."""
        return None if isinstance(self.area, str) else self.area

    def located(self, areas: Mapping[str, Area], cell_size: float) -> Self:
        if isinstance(self.area, str) and self.area in areas:
            return replace(self, area=areas[self.area])
        return super().located(areas, cell_size)

    def wave(self, side: str) -> Wave:
        hostile = is_enemy(self.recipe.parts, team_of(self.recipe), side) and self.count > 0
        return Wave(self.prefab, self.recipe, self.count, self.bounds, self.rim, hostile=hostile)

    def group(self, path: KeyPath) -> Group:
        return Group(path, self.recipe, self.count, self.bounds)

    def check_components(self) -> Iterator[Finding]:
        if not self.prefab and not self.recipe.parts:
            yield (), 'This spawns nothing. Give it a "prefab", or components.'
        yield from component_faults(self.recipe)

    def check_one_place(self) -> Iterator[Finding]:
        if (self.cell or Position in self.recipe.parts) and (self.area or self.rim):
            key, place = "area" if self.area else "rim", "cell" if self.cell else "position"
            yield (key,), f'"{key}" is for random places, but this has a "{place}". Remove one of them.'


class Spawn(Placement):
    """Some of one prefab, at a time in a stage."""

    after: Annotated[float, Field(ge=0, le=1_000_000, description="Seconds into the stage.")] = 0.0
    every: Annotated[
        float | None, Field(gt=0, le=1_000_000, description="Seconds until as many come again.")
    ] = None
    times: Annotated[
        int | None, Field(ge=1, le=1_000_000, description="How often they come in all. By default, for ever.")
    ] = None
    limit: Annotated[
        int | None,
        Field(ge=1, le=MAX_ENTITIES, description="No more come than make this many of the prefab."),
    ] = None

    def wave(self, side: str) -> Wave:
        return replace(
            super().wave(side),
            after_ticks=ticks_in(self.after),
            every_ticks=max(ticks_in(self.every), 1) if self.every else 0,
            times=(self.times or 0) if self.every else 1,
            limit=self.limit or 0,
        )

    def group(self, path: KeyPath) -> Group:
        """Solid things stay, so all of their waves count."""
        count = self.count * (self.times or 1) if Solid in self.recipe.parts else self.count
        return super().group(path)._replace(count=min(count, self.limit or MAX_ENTITIES))

    def check_times(self) -> Iterator[Finding]:
        if self.times and not self.every:
            yield ("times",), '"times" needs "every", the seconds between one time and the next.'


class StagePlan(Part):
    """One stretch of play."""

    title: Annotated[str, Field(max_length=60, description="Shown as it begins.")] = ""
    objective: Annotated[
        ObjectiveText, Field(description="The goal on screen during it. By default, the level's.")
    ] = ""
    spawn: Annotated[tuple[Spawn, ...], Field(description="Who comes, and when.")] = ()
    until: Annotated[
        ArenaCondition | None, Field(description="What ends it. Without this it never ends.")
    ] = None
    background: Annotated[
        ImageName | ColorName,
        Field(description="The floor: an image to tile, or a colour. By default, as before."),
    ] = ""
    keep: Annotated[
        bool, Field(description="Whether what is in the arena stays as it begins, instead of being cleared.")
    ] = False
    enemies: Annotated[
        Strength, Field(description="Makes its enemies stronger or weaker than their prefabs.")
    ] = AS_WRITTEN

    def stage(self, side: str, background: str) -> Stage:
        waves = [spawn.wave(side) for spawn in self.spawn]
        opening = tuple(wave for wave in waves if wave.last_tick == 0)
        timed = tuple(wave for wave in waves if wave.last_tick > 0)
        floor = self.background or background
        return Stage(opening, timed, self.until, self.keep, self.title, floor, self.objective, self.enemies)


def team_of(recipe: Recipe) -> str | None:
    name: str | None = recipe.parts.get(Team, {}).get("name")
    return name
