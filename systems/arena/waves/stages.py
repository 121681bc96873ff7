"""Stages end, and the next begin."""

from dataclasses import replace

from components.arena.player import Player
from components.arena.roles import Enemy, Kind, Lasting
from components.arena.stages import Intermission, StageClock, Stages
from components.core.progress import Progress
from systems.arena.waves.spawning import spawn_wave
from systems.core.event import Event
from systems.core.system import System
from systems.core.world import World
from systems.judging import Finished


class StageEnded(Event):
    number: int


class StageBegan(Event):
    number: int


class StageEnding(System):
    """A stage ends when its `until` holds. Ending the last one wins."""

    def process(self) -> None:
        world = self.world
        stages, clock, progress = world.constant(Stages), world.single(StageClock), world.single(Progress)
        stage = stages[clock.number]
        count_cleared(world)
        if not clock.ended and stage.until is not None and stage.until.holds(stage_progress(world)):
            clock.ended = True
            progress.count("stages")
            world.emit(StageEnded(clock.number))
            if stages.is_last(clock.number):
                world.emit(Finished("won", "last stage ended"))


class StageStarting(System):
    """Once a stage has ended and no intermission holds it back, the next clears the arena and begins."""

    def process(self) -> None:
        world = self.world
        stages, clock = world.constant(Stages), world.single(StageClock)
        if not clock.ended or stages.is_last(clock.number) or world.query(Intermission):
            return
        clock.number, clock.ticks, clock.ended = clock.number + 1, 0, False
        counts = world.single(Progress).counts
        counts["cleared"] = 0
        clock.counts_before = dict(counts)
        if not stages[clock.number].keep:
            clear_stage(world)
        _open(world, clock.number)


def clear_stage(world: World) -> None:
    """Despawns all but the player and what lasts through every stage."""
    for entity in world.columns(Kind, without=(Lasting, Player)).ids.tolist():
        world.despawn(entity)


def count_cleared(world: World) -> None:
    """Brings up to date what the condition `cleared` reads."""
    world.single(Progress).counts["cleared"] = int(not more_to_come(world) and not len(world.columns(Enemy)))


def more_to_come(world: World) -> bool:
    """Whether the stage has enemies still to spawn."""
    clock = world.single(StageClock)
    return not clock.ended and any(
        wave.hostile and wave.last_tick > clock.ticks for wave in world.constant(Stages)[clock.number].timed
    )


def begin_stages(world: World) -> None:
    """Starts the first of the `Stages` that the world has been given. Its targets should be there already."""
    world.spawn(StageClock())
    _open(world, 1)


def stage_progress(world: World) -> Progress:
    """The run's score, with the time and the counts of this stage alone."""
    clock, progress = world.single(StageClock), world.single(Progress)
    counts = {key: count - clock.counts_before.get(key, 0) for key, count in progress.counts.items()}
    return replace(progress, ticks=clock.ticks, counts=counts)


def _open(world: World, number: int) -> None:
    stage = world.constant(Stages)[number]
    for wave in (*stage.opening, *(wave for wave in stage.timed if wave.due(0))):
        spawn_wave(world, wave, number, exact=number == 1)
    world.emit(StageBegan(number))
