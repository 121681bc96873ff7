"""The keys `floor` and `floor_legend`, their checks, and how they enter a world."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field
from typing import Annotated, Any

import numpy as np

from components import Health, Shape, Team, Velocity
from components.arena.behaviour import Chase, Roam
from components.arena.combat import Solid, Touch
from components.arena.floor import Floor, FloorKind, Ground
from components.arena.roles import Flair, Kind, Lasting, Pickup
from components.core.appearance import Sprite
from components.core.prefab import PrefabName, Recipe
from components.declare import Field, declaration
from game.level import Finding, Level, Mapped
from game.level.maps import Character, row_faults, unknown_characters
from game.level.wording import shown
from systems import World

_EFFECTS = (Touch, Ground, Team)
# A tile fills its cell, so a `shape` is harmless. It lets one prefab serve the map too.
_FOR_TILES = {*_EFFECTS, Sprite, Shape, Flair}
_NOT_SCENERY = {Solid, Pickup, Health, Velocity, Roam, Chase}


class Floored(Level, Mapped):
    """Gives a level a layer of tiles under its map."""

    floor: Annotated[
        tuple[str, ...],
        Field(
            description="Rows like those of `map`, for the tiles under it. `.` and space show the background."
        ),
    ] = ()
    floor_legend: Annotated[
        Mapping[
            Character, PrefabName | Annotated[tuple[PrefabName, ...], Field(min_length=1, max_length=16)]
        ],
        Field(description="The prefab for each character of `floor`, or a list of them, lowest first."),
    ] = field(default_factory=dict)

    @property
    def floor_size(self) -> tuple[int, int]:
        """Columns and rows; (0, 0) without a floor."""
        return (len(self.floor[0]) if self.floor else 0), len(self.floor)

    @property
    def drawn_size(self) -> tuple[int, int]:
        """The columns and rows that hold both the map and the floor."""
        return max(self.map_size[0], self.floor_size[0]), max(self.map_size[1], self.floor_size[1])

    def floor_stacks(self) -> dict[str, tuple[str, ...]]:
        """The prefabs that each character of the floor stands for, lowest first."""
        legend = sorted(self.floor_legend.items())
        return {character: (stack,) if isinstance(stack, str) else stack for character, stack in legend}

    def without_scenery(self) -> dict[str, Any]:
        """Keeps of the floor its size, and the tiles that have an effect."""
        stacks = {
            character: [name for name in stack if self.prefabs[name].parts.keys() & _EFFECTS]
            for character, stack in self.floor_stacks().items()
        }
        legend = {
            mark: stack for mark, stack in stacks.items() if stack and any(mark in row for row in self.floor)
        }
        blank = {ord(mark): "." for mark in stacks.keys() - legend.keys()}
        needed = bool(legend) or self.drawn_size != self.map_size
        floor = [row.translate(blank) for row in self.floor] if needed else []
        return super().without_scenery() | {"floor": floor, "floor_legend": legend}

    def check_floor_rows(self) -> Iterator[Finding]:
        yield from row_faults("floor", self.floor)
        if self.floor and not any(self.floor):
            yield ("floor",), 'The rows of "floor" are empty. Draw at least one cell.'

    def check_floor_characters(self) -> Iterator[Finding]:
        yield from unknown_characters("floor", self.floor, "floor_legend", self.floor_legend)

    def check_floor_legend(self) -> Iterator[Finding]:
        for character, stack in self.floor_stacks().items():
            for prefab in stack:
                if others := self.prefabs[prefab].parts.keys() - _FOR_TILES:
                    key = min(str(declaration(kind).key) for kind in others)
                    cause = f'{shown(prefab)} cannot be a tile of the floor, since it has "{key}".'
                    yield ("floor_legend", character), f'{cause} Put it on the "map".'

    def warn_floor_legend_without_floor(self) -> Iterator[Finding]:
        if self.floor_legend and not self.floor:
            yield ("floor_legend",), 'There is no "floor", so "floor_legend" places nothing.'

    def warn_floor_tiles_on_the_map(self) -> Iterator[Finding]:
        advice = 'Draw it in "floor", and name it in "floor_legend".'
        for character, prefab in self.legend.items():
            recipe = self.prefabs[prefab]
            if Ground in recipe.parts:
                yield ("legend", character), f"{shown(prefab)} is a tile of the floor. {advice}"
            elif _is_hazard(recipe) and self._has_neighbours(character):
                cause = f"Where cells of {shown(prefab)} meet, each one that is touched hurts."
                yield ("legend", character), f"{cause} A floor hurts only once. {advice}"

    def _has_neighbours(self, character: str) -> bool:
        lines = (*self.map, *map("".join, zip(*self.map, strict=False)))
        return any(character * 2 in line for line in lines)


def is_floor_tile(recipe: Recipe) -> bool:
    """Whether a prefab does something as a tile of the floor, and nothing that a tile cannot."""
    return recipe.parts.keys() <= _FOR_TILES and (Ground in recipe.parts or Touch in recipe.parts)


def _is_hazard(recipe: Recipe) -> bool:
    return bool(recipe.parts.get(Touch, {}).get("health")) and _NOT_SCENERY.isdisjoint(recipe.parts)


def floor_of(rows: Sequence[str], stacks: Mapping[str, tuple[str, ...]], cell_size: float) -> Floor:
    characters = np.frombuffer("".join(rows).encode("utf-32-le"), "<u4").reshape(len(rows), -1)
    numbers = np.zeros(max([int(characters.max()), *map(ord, stacks)]) + 1, np.int32)
    numbers[[ord(character) for character in stacks]] = np.arange(1, len(stacks) + 1)
    return Floor(cell_size, numbers[characters], ((), *stacks.values()))


def lay_floor(world: World, level: Floored) -> None:
    """Provides the `Floor`, and spawns one entity for each kind of tile that does something."""
    if not level.floor:
        return
    stacks = level.floor_stacks()
    world.provide(floor_of(level.floor, stacks, level.cell_size))
    for number, stack in enumerate(stacks.values(), 1):
        # The topmost tile with a `touch` or a `ground` decides: planks make lava safe, and litter does not.
        for prefab in reversed(stack):
            recipe = level.prefabs[prefab]
            if Touch in recipe.parts or Ground in recipe.parts:
                parts = [part for part in recipe.build(world.random.random) if isinstance(part, _EFFECTS)]
                for part in parts:
                    if isinstance(part, Touch):
                        # A tile has no position to push from.
                        part.push = 0.0
                world.spawn(FloorKind(number), Kind(prefab), Lasting(), *parts)
                break
