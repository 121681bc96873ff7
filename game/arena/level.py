"""The keys that every level in an arena has."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import field, replace
from typing import Annotated

from components import Position
from components.arena.behaviour import Pathfind
from components.arena.party import MOST_PLAYERS, Coop, Party
from components.arena.places import MAX_AREAS, ObjectiveText, Teleporter
from components.arena.roles import Arena, Counts, Resets
from components.arena.stages import AS_WRITTEN, Area, ArenaCondition, Repeat, Stages, Strength
from components.core.prefab import PrefabName, Recipe
from components.core.progress import Condition, Progress
from components.core.references import AreaName
from components.core.triggers import MAX_TRIGGERS, Triggers
from components.declare import Field
from game.arena.checks import breeding_faults, component_faults, place_faults
from game.arena.costs import Group, chain_faults, cost_faults
from game.arena.floor import Floored
from game.arena.parts import ARENA_COMPONENTS, Placement, PlayerStart, StagePlan, team_of
from game.arena.place_checks import (
    PlaceReview,
    Thing,
    area_faults,
    area_warnings,
    unknown_areas,
    unknown_tags,
    with_offspring,
)
from game.arena.triggers import ArenaTrigger, WrittenArea, in_pixels
from game.level import MAX_ENTITIES, Default, Finding, KeyPath, too_many_entities
from game.level.edition import EditionKey
from game.level.maps import Character
from game.level.usage import used_prefabs
from game.level.wording import figure, shown
from systems.arena.navigation.flow_field import node_spacing

Side = Annotated[float, Field(ge=1, le=1_000_000)]
_FIRST_FLOOR = "floor_grass"
_USUAL, _USUAL_COOP = Arena(), Coop()
# Path-finding keeps a number for each node of the whole arena.
_MOST_PATH_NODES = 4096


class ArenaLevel(Floored):
    """An arena with a player, and stages of things that come into it."""

    components = ARENA_COMPONENTS
    implied_prefabs = ("wall", "player")

    goal: Annotated[ArenaCondition | None, Field(description="The game is won when this holds.")] = None
    lose: Annotated[
        ArenaCondition | None, Field(description="The game is lost when this holds. `goal` is judged first.")
    ] = None
    size: Annotated[
        tuple[Side, Side] | None,
        Field(description="The arena's width and height in pixels. By default as drawn, or 1280 by 720."),
    ] = None
    legend: Annotated[
        Mapping[Character, PrefabName],
        Default({"#": "wall", "@": "player"}, merges=True),
        Field(description="Prefabs for more characters of `map`. `player` marks where the player starts."),
    ]
    player: Annotated[
        PlayerStart, Default({}), Field(description="The player's components. They start at the centre.")
    ]
    players: Annotated[
        int, Field(ge=1, le=MOST_PLAYERS, description="How many play, unless another number is chosen.")
    ] = 1
    coop: Annotated[Coop, Field(description="What changes when several play.")] = _USUAL_COOP
    fixtures: Annotated[
        tuple[Placement, ...],
        Field(description="Things that, like those of `map`, last through every stage."),
    ] = ()
    stages: Annotated[
        tuple[StagePlan, ...],
        Default([{}]),
        Field(min_length=1, description="Played in order. Ending the last one wins."),
    ]
    repeat: Annotated[Repeat | None, Field(description="Makes the stages go on for ever.")] = None
    enemies: Annotated[
        Strength, Field(description="Multiplies the `enemies` of every stage: a level's difficulty.")
    ] = AS_WRITTEN
    edition: EditionKey = 1
    areas: Annotated[
        Mapping[AreaName, WrittenArea],
        Field(
            max_length=MAX_AREAS,
            description="Rectangles by name: `[x, y, width, height]` in pixels, or `cells`.",
        ),
    ] = field(default_factory=dict)
    triggers: Annotated[tuple[ArenaTrigger, ...], Field(max_length=MAX_TRIGGERS)] = ()
    objective: Annotated[
        ObjectiveText, Field(description="The goal on screen, in your own words. By default, the game's.")
    ] = ""

    @property
    def named_areas(self) -> dict[str, Area]:
        """`areas` in pixels."""
        return {name: in_pixels(area, self.cell_size) for name, area in self.areas.items()}

    def respelt(self) -> Iterator[tuple[str, object]]:
        """Gives each placement its `cell` and its named `area` in pixels, which is all that play knows."""
        where = self.named_areas, self.cell_size
        yield "player", self.player.located(*where)
        yield "fixtures", tuple(fixture.located(*where) for fixture in self.fixtures)
        yield (
            "stages",
            tuple(
                replace(plan, spawn=tuple(spawn.located(*where) for spawn in plan.spawn))
                for plan in self.stages
            ),
        )
        yield "triggers", tuple(trigger.located(*where) for trigger in self.triggers)

    def triggers_in_play(self) -> Triggers:
        side = self.arena.side
        return Triggers(tuple(trigger.in_play(side) for trigger in self.triggers))

    @property
    def arena(self) -> Arena:
        columns, rows = self.drawn_size
        drawn = (
            (columns * self.cell_size, rows * self.cell_size) if columns else (_USUAL.width, _USUAL.height)
        )
        return Arena(*(self.size or drawn), self.cell_size, team_of(self.player.recipe) or _USUAL.side)

    @property
    def can_be_won(self) -> bool:
        ends = self.repeat is None and all(plan.until for plan in self.stages)
        return self.goal is not None or ends or self.won_by_trigger

    @property
    def party(self) -> Party | None:
        return Party(self.players, self.coop) if self.players > 1 else None

    @property
    def party_strength(self) -> Strength:
        """What the number of players multiplies the enemies' count and health by."""
        extra = 0 if self.party and self.party.rivals else self.players - 1
        return Strength(count=1 + self.coop.more * extra, health=1 + self.coop.tougher * extra)

    def staged(self) -> Stages:
        stages, side = [], self.arena.side
        background, party = _FIRST_FLOOR, self.party_strength
        strength = self.enemies * Strength(health=party.health)
        for plan in self.stages:
            stages.append(replace(plan.stage(side, background), enemies=plan.enemies * strength))
            background = stages[-1].background
        return Stages(tuple(stages), self.repeat, party.count)

    def starts_on_map(self) -> list[tuple[int, int]]:
        return [(column, row) for column, row, prefab in self.map_cells() if self.is_player(prefab)]

    def is_player(self, prefab: str) -> bool:
        return prefab in ("player", self.player.prefab)

    def _placements(self) -> Iterator[tuple[KeyPath, Placement]]:
        for index, fixture in enumerate(self.fixtures):
            yield ("fixtures", index), fixture
        for number, plan in enumerate(self.stages):
            for index, spawn in enumerate(plan.spawn):
                yield ("stages", number, "spawn", index), spawn
        for number, trigger in enumerate(self.triggers):
            for index, action in enumerate(trigger.do):
                if action.spawn:
                    yield ("triggers", number, "do", index, "spawn"), action.spawn

    def check_places(self) -> Iterator[Finding]:
        arena = self.arena
        named = set(self.named_areas.values())
        for where, each in ((("player",), self.player), *self._placements()):
            # A named area's fault is reported where it is defined.
            area = each.bounds if isinstance(each, Placement) and each.bounds not in named else None
            for path, message in place_faults(each.recipe, area, arena.width, arena.height):
                yield (
                    ((*where, "cell"), self._cell_outside(each.cell))
                    if each.cell
                    else ((*where, *path), message)
                )

    def _cell_outside(self, cell: tuple[int, int]) -> str:
        last = [math.floor(side / self.cell_size - 0.5) for side in (self.arena.width, self.arena.height)]
        return f"The cell {list(cell)} is outside the arena, whose cells run from [0, 0] to {last}."

    def conditions(self) -> dict[KeyPath, Condition | None]:
        found = super().conditions()
        found.update((("stages", number, "until"), plan.until) for number, plan in enumerate(self.stages))
        return found

    def _things(self, *, by_trigger: bool = True) -> list[Thing]:
        """What the map and the placements can spawn."""
        drawn = Counter("".join(self.map))
        things = [
            Thing(("legend", character), prefab, self.prefabs[prefab], drawn[character])
            for character, prefab in self.legend.items()
            if drawn[character] and not self.is_player(prefab)
        ]
        things.append(Thing(("player",), self.player.prefab, self.player.recipe))
        for path, each in self._placements():
            if each.count and (by_trigger or path[0] != "triggers"):
                things.append(
                    Thing(path, each.prefab, each.recipe, each.count if path[0] == "fixtures" else 2)
                )
        return with_offspring(things, self.prefabs)

    def check_areas(self) -> Iterator[Finding]:
        yield from area_faults(self.named_areas, self.arena.width, self.arena.height)

    def check_area_names(self) -> Iterator[Finding]:
        named: list[tuple[KeyPath, object]] = [
            ((*path, "area"), each.area) for path, each in self._placements()
        ]
        recipes: dict[KeyPath, Recipe] = {("prefabs", name): each for name, each in self.prefabs.items()}
        recipes.update((path, each.recipe) for path, each in self._placements())
        for path, recipe in recipes.items():
            named.append(((*path, "teleporter", "to"), recipe.parts.get(Teleporter, {}).get("to")))
        yield from unknown_areas(named, self.triggers, self.areas)

    def check_tags(self) -> Iterator[Finding]:
        if self.triggers:
            placed = (Thing(path, each.prefab, each.recipe) for path, each in self._placements())
            yield from unknown_tags(self.triggers, (*self._things(), *placed), self.prefabs)

    def warn_areas(self) -> Iterator[Finding]:
        yield from area_warnings(self.named_areas, self.cell_size)

    def warn_triggers(self) -> Iterator[Finding]:
        things = self._things(by_trigger=False)
        changes = len(self.stages) > 1 or self.repeat
        passing = [
            tag
            for thing in things
            if changes and thing.path[0] in ("stages", "prefabs")
            for tag in thing.tags
        ]
        if self.triggers:
            # A mode may spawn more by keys of its own, as Siege does its walls and robots.
            bare = replace(self, triggers=(), fixtures=(), stages=(), legend={})
            things += [Thing((), name, self.prefabs[name]) for name in sorted(used_prefabs(bare))]
        review = PlaceReview(self.triggers, self.conditions(), things, passing, self.prefabs)
        yield from review.warnings()
        yield from review.part_warnings(self._things())

    def check_map_fits(self) -> Iterator[Finding]:
        width, height = (cells * self.cell_size for cells in self.drawn_size)
        if self.size and (width > self.size[0] or height > self.size[1]):
            needed = f"{figure(width)} by {figure(height)}"
            yield ("size",), f'"size" is too small for the map, which is {needed}. Remove it, or enlarge it.'

    def check_one_start(self) -> Iterator[Finding]:
        starts = self.starts_on_map()
        if len(starts) > 1:
            yield ("map", starts[1][1], starts[1][0]), "The player already starts elsewhere on this map."
        elif starts and Position in self.player.recipe.parts:
            yield ("player", "position"), 'The map already says where the player starts. Remove "position".'

    def check_legend(self) -> Iterator[Finding]:
        for character, prefab in self.legend.items():
            if not self.is_player(prefab):
                for _, message in component_faults(self.prefabs[prefab]):
                    yield ("legend", character), f"{shown(prefab)} cannot stand on the map. {message}"

    def check_room_for_paths(self) -> Iterator[Finding]:
        arena = self.arena
        most = _MOST_PATH_NODES * node_spacing(arena)
        if max(arena.width, arena.height) > most and any(Pathfind in each.parts for each in self._recipes()):
            rule = (
                f'The limit for an arena where anything has "pathfind" is {figure(int(most))} pixels a side.'
            )
            size = f"{figure(arena.width)} by {figure(arena.height)}"
            yield ("size" if self.size else "cell_size",), f"This arena is {size}. {rule}"

    def _recipes(self) -> Iterator[Recipe]:
        """The recipe of everything that the level can spawn."""
        yield from (self.prefabs[name] for name in used_prefabs(self))
        yield from (placement.recipe for _, placement in self._placements())

    @property
    def has_exit(self) -> bool:
        return any(recipe.parts.get(Counts, {}).get("toward") == "reached" for recipe in self._recipes())

    def warn_no_exit(self) -> Iterator[Finding]:
        conditions = {("goal",): self.goal} | {
            ("stages", number, "until"): plan.until for number, plan in enumerate(self.stages)
        }
        wanting = [path for path, condition in conditions.items() if condition and condition.reached]
        if wanting and not self.has_exit:
            yield (*wanting[0], "reached"), 'There is no "exit" to reach. Put one on the map, or spawn one.'

    def check_breeding(self) -> Iterator[Finding]:
        yield from breeding_faults(self.prefabs)

    def check_crowd(self) -> Iterator[Finding]:
        lasting = sum(1 for _ in self.map_cells()) + sum(fixture.count for fixture in self.fixtures)
        for number, plan in enumerate(self.stages):
            count = lasting + sum(min(spawn.count, spawn.limit or spawn.count) for spawn in plan.spawn)
            if count > MAX_ENTITIES:
                yield ("stages", number, "spawn") if plan.spawn else ("fixtures",), too_many_entities(count)
                return

    def check_costs(self) -> Iterator[Finding]:
        if self.edition < 2:
            return
        yield from chain_faults(self.prefabs, used_prefabs(self))
        drawn = Counter(prefab for _, _, prefab in self.map_cells() if not self.is_player(prefab))
        lasting = [Group(("map",), self.prefabs[name], count, spread=True) for name, count in drawn.items()]
        lasting += [each.group(("fixtures", index)) for index, each in enumerate(self.fixtures)]
        for number, plan in enumerate(self.stages):
            staged = [each.group(("stages", number, "spawn", at)) for at, each in enumerate(plan.spawn)]
            if (staged or not number) and (faults := list(cost_faults(self.arena, lasting + staged))):
                yield from faults
                return

    def warn_stages_never_cleared(self) -> Iterator[Finding]:
        side = self.arena.side
        for number, plan in enumerate(self.stages):
            for index, spawn in enumerate(plan.spawn if plan.until and plan.until.cleared else ()):
                if spawn.wave(side).hostile and spawn.every and not spawn.times:
                    path = ("stages", number, "spawn", index, "every")
                    yield path, 'These come for ever, so the stage is never "cleared". Add "times".'
                elif spawn.wave(side).hostile and Resets in spawn.recipe.parts:
                    path = ("stages", number, "spawn", index, "prefab")
                    yield (
                        path,
                        'These reset when killed, so the stage is never "cleared". Add "resets": null.',
                    )

    def check_repeat(self) -> Iterator[Finding]:
        if self.repeat is None:
            return
        if self.repeat.last > len(self.stages):
            yield ("repeat", "last"), f'"last" is more than the number of stages, {len(self.stages)}.'
        elif all(
            plan.until and plan.until.holds(Progress(score=2**62))
            for plan in self.stages[-self.repeat.last :]
        ):
            yield (
                ("repeat",),
                'A score stays reached, so these stages would end at once. Use "kills" or "seconds".',
            )

    def warn_unreached_stages(self) -> Iterator[Finding]:
        for number, plan in enumerate(self.stages):
            if plan.until is None and (number + 1 < len(self.stages) or self.repeat):
                yield ("stages", number), 'This stage has no "until", so no stage after it is ever played.'
                return
