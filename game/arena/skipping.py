"""Starting an arena part-way, for a designer's playtest."""

from components.arena.stages import StageClock, Stages
from components.core.body import Point
from components.core.progress import Progress
from game.arena.lining_up import line_up
from systems import World
from systems.arena.navigation.placement import arena_of


def end_stages_before(world: World, stage: int) -> None:
    """As if they had been won, with the score that they ask for."""
    clock, progress, stages = world.single(StageClock), world.single(Progress), world.constant(Stages)
    clock.number, clock.ended = stage - 1, True
    progress.counts["stages"] = stage - 1
    asked = (each.until.score or 0 for each in stages.listed[: stage - 1] if each.until)
    progress.score = max(progress.score, *asked, 0)


def move_player(world: World, place: Point) -> None:
    """To the open place nearest to this one, where they also come back after a death."""
    # The editor's canvas may reach past the arena.
    arena = arena_of(world)
    place = min(max(place[0], 0), arena.width), min(max(place[1], 0), arena.height)
    line_up(world, place)
