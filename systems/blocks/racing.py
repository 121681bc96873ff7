"""Two players under one `goal` and one `lose`."""

from dataclasses import replace

from components.blocks.play import Race
from components.core.progress import Condition, Progress
from systems.blocks.playfield import Playfield, playfields
from systems.core.system import System
from systems.core.world import World
from systems.judging import Finished

_NO_RACE = Race()


class Racing(System):
    """The first of two players to reach the goal wins, and the first to reach the limit loses."""

    def process(self) -> None:
        race = self.world.constant(Race, _NO_RACE)
        if race is not _NO_RACE and (ending := goal_reached(self.world) or _limit_reached(self.world, race)):
            self.world.emit(ending)


def progress_of(field: Playfield) -> Progress:
    """The game's progress, with this player's score and counts."""
    return replace(field.world.single(Progress), score=field.tally.score, counts=dict(field.tally.counts))


def goal_reached(world: World) -> Finished | None:
    """If both reach it in one tick, as they do a goal of `seconds`, the higher score wins."""
    there = _meeting(world, world.constant(Race, _NO_RACE).goal)
    if not there:
        return None
    best = max(field.tally.score for field in there)
    winner, *tied = (field.player for field in there if field.tally.score == best)
    if tied:
        return Finished("draw", "both reached the goal")
    return Finished("lost", "the rival reached the goal") if winner else Finished("won", "goal reached")


def _limit_reached(world: World, race: Race) -> Finished | None:
    match [field.player for field in _meeting(world, race.lose)]:
        case []:
            return None
        case [0]:
            return Finished("lost", "limit reached")
        case [1]:
            return Finished("won", "the rival reached the limit")
    return Finished("draw", "both reached the limit")


def _meeting(world: World, condition: Condition | None) -> list[Playfield]:
    return [field for field in playfields(world) if condition and condition.holds(progress_of(field))]
