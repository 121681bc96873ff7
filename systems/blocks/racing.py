"""Two players under one `goal` and one `lose`."""

from dataclasses import replace

from components.blocks.play import Race
from components.core.progress import Condition, Progress
from systems.blocks.playfield import Playfield, match_of, playfields
from systems.core.system import System
from systems.core.world import World
from systems.judging import Finished

_NO_RACE = Race()


class Racing(System):
    """The first of two players to reach the goal wins, and the first to reach the limit loses."""

    def process(self) -> None:
        race = self.world.constant(Race, _NO_RACE)
        if race is _NO_RACE or match_of(self.world):
            return
        if ending := goal_reached(self.world) or _limit_reached(self.world, race):
            self.world.emit(ending)


def progress_of(field: Playfield) -> Progress:
    """The game's progress, with this player's score and counts, and in a match the round's time."""
    progress, match = field.world.single(Progress), match_of(field.world)
    ticks = match.round_ticks if match else progress.ticks
    return replace(progress, score=field.tally.score, counts=dict(field.tally.counts), ticks=ticks)


def goal_reached(world: World) -> Finished | None:
    """If both reach it in one tick, as they do a goal of `seconds`, the higher score wins."""
    there = meeting(playfields(world), world.constant(Race, _NO_RACE).goal)
    if not there:
        return None
    winner, *tied = leaders(there)
    if tied:
        return Finished("draw", "both reached the goal")
    return Finished("lost", "the rival reached the goal") if winner else Finished("won", "goal reached")


def _limit_reached(world: World, race: Race) -> Finished | None:
    match [field.player for field in meeting(playfields(world), race.lose)]:
        case []:
            return None
        case [0]:
            return Finished("lost", "limit reached")
        case [1]:
            return Finished("won", "the rival reached the limit")
    return Finished("draw", "both reached the limit")


def meeting(fields: list[Playfield], condition: Condition | None) -> list[Playfield]:
    return [field for field in fields if condition and condition.holds(progress_of(field))]


def leaders(fields: list[Playfield]) -> list[int]:
    """The players with the highest score."""
    best = max(field.tally.score for field in fields)
    return [field.player for field in fields if field.tally.score == best]
