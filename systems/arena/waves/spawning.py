"""Spawns each stage's timed waves."""

from functools import cache, partial

from components import Health, Position, Shape
from components.arena.behaviour import Chase, Climbs
from components.arena.combat import Blast, Solid
from components.arena.roles import Counts
from components.arena.stages import Repeat, StageClock, Stages, Strength, Wave
from components.core.limits import MAX_ENTITIES
from systems.arena.factory import Parts, prepare, spawn_all_prepared
from systems.arena.navigation.placement import nearest_open_place, random_places
from systems.arena.waves.child_spawns import count_of
from systems.arena.waves.strength import strengthen
from systems.core.system import System
from systems.core.world import World
from systems.geometry.vectors import body_radius

_NO_GROWTH = Repeat(more=0.0, tougher=0.0)


class Spawning(System):
    """The stage's clock runs, and each wave that is due arrives. None arrives on top of a target."""

    def process(self) -> None:
        clock = self.world.single(StageClock)
        if not clock.ended:
            clock.ticks += 1
            for wave in self.world.constant(Stages)[clock.number].timed:
                if wave.due(clock.ticks):
                    spawn_wave(self.world, wave, clock.number)


def wave_size(stages: Stages, wave: Wave, stage: int) -> int:
    """How many spawn each time: scaled by the stage's `enemies`, by the players, and in repeats."""
    count = (
        max(wave.count * stages[stage].enemies.count, 1) if wave.hostile and wave.count > 1 else wave.count
    )
    if _grows_with_party(wave) and stages.crowding != 1:
        count = int(count * stages.crowding + 0.5)
    return round(count * (1 + (stages.repeat or _NO_GROWTH).more * stages.beyond(stage) * wave.hostile))


def _grows_with_party(wave: Wave) -> bool:
    """An enemy that comes alone and once, or that a goal counts, gets more health instead."""
    return wave.hostile and (wave.count > 1 or wave.times != 1) and Counts not in wave.recipe.parts


def spawn_wave(world: World, wave: Wave, stage: int, *given: object, exact: bool = False) -> None:
    """Spawns a wave, scaled up in repeated stages.

    Args:
        given: Components for each of them.
        exact: Whether to keep the recipe's position even if a target is there, as at the start of a level.
    """
    stages = world.constant(Stages)
    repeat, beyond = stages.repeat or _NO_GROWTH, stages.beyond(stage) * wave.hostile
    count = min(wave_size(stages, wave, stage), MAX_ENTITIES - len(world))
    numerous = _grows_with_party(wave)
    if wave.limit:
        limit = round(wave.limit * stages.crowding) if numerous else wave.limit
        count = min(count, limit - count_of(world, wave.prefab))
    arrivals = [prepare(world, wave.prefab, *given, recipe=wave.recipe) for _ in range(count)]
    if arrivals:
        _place(world, wave, arrivals, exact)
    for parts in arrivals:
        strengthen(parts, stages[stage].enemies)
        if not numerous and stages.crowding != 1:
            strengthen(parts, Strength(health=stages.crowding))
        if beyond:
            _scale_up(parts, repeat, beyond)
    spawn_all_prepared(world, arrivals)


def _place(world: World, wave: Wave, arrivals: list[Parts], exact: bool) -> None:
    radius = max(body_radius(parts[Shape]) for parts in arrivals)
    if Position not in wave.recipe.parts:
        climbs = Climbs in wave.recipe.parts
        places = random_places(world, len(arrivals), radius, wave.area, rim=wave.rim, climbs=climbs)
        for parts, place in zip(arrivals, places, strict=True):
            parts[Position] = Position(*place)
    elif not exact and Solid not in wave.recipe.parts and Blast not in wave.recipe.parts:
        open_place = cache(partial(nearest_open_place, world, radius=radius, off_targets=True))
        for position in (parts[Position] for parts in arrivals):
            position.x, position.y = open_place(position.x, position.y)


def _scale_up(parts: Parts, repeat: Repeat, beyond: int) -> None:
    parts[Health].current *= 1 + repeat.tougher * beyond
    parts[Health].maximum *= 1 + repeat.tougher * beyond
    if Chase in parts:
        parts[Chase].speed *= 1 + repeat.faster * beyond
