"""Days and nights take turns. A night is a stage, and a day is the intermission before it."""

from components.arena.combat import Bullet
from components.arena.player import Player
from components.arena.roles import Enemy
from components.arena.stages import Intermission, StageClock, Stages
from components.battle.field import RoundClock
from components.core.commands import ButtonDown, Controls, Press
from components.core.progress import Progress
from components.siege.play import Daylight, Garrisoned, Stores
from components.siege.rules import Day, Days, Masonry, Scavenging
from systems.arena.player.waiting import has_waited_enough, keep_waiting
from systems.arena.waves.stages import StageEnded
from systems.core.event import Event
from systems.core.system import System
from systems.core.world import World
from systems.siege.gifts import heal_all
from systems.siege.salvaging import clear_salvage, drop_salvage
from systems.siege.survey import surveys_of
from systems.siege.widening import widen_ground


class Dawned(Event):
    """The player has survived a night, and the ground still enclosed has scored `points`."""

    points: int


class StartDay(System):
    """When a night ends, enclosed ground scores and any enemy that is left is gone. Then a day begins."""

    def process(self) -> None:
        world = self.world
        for ended in world.events(StageEnded):
            points = (
                sum(len(survey.enclosed) for survey in surveys_of(world))
                * world.constant(Masonry).ground_points
            )
            world.single(Progress).score += points
            world.emit(Dawned(points))
            if not world.constant(Stages).is_last(ended.number):
                for entity, _ in (*world.query(Enemy), *world.query(Bullet)):
                    world.despawn(entity)
                begin_day(world)


class StartNight(System):
    """The action "start" ends the day early. Several must all be ready; a second press takes that back."""

    def process(self) -> None:
        world = self.world
        commands: list[Press | ButtonDown] = [*world.events(Press), *world.events(ButtonDown)]
        for command in commands:
            for _, (day,) in world.query(Daylight):
                if command.player not in day.ready:
                    keep_waiting(world)
                if command == Press("start", command.player):
                    day.ready = sorted({*day.ready} ^ {command.player})
                    if len(day.ready) == len(world.single(Controls).players):
                        _end_day(world)


class DayTimer(System):
    """A day that has a length ends by itself. So does one in which those who are not ready stay idle."""

    def process(self) -> None:
        days = self.world.query(Daylight)
        overdue = has_waited_enough(self.world, is_waiting=any(day.ready for _, (day,) in days))
        for _, (daylight,) in days:
            if daylight.left_ticks == 1 or overdue:
                _end_day(self.world)
            elif daylight.left_ticks:
                daylight.left_ticks -= 1


def night_number(world: World) -> int:
    """The night that is being fought, or else the coming one; from 1."""
    clock = world.single(StageClock)
    return clock.number + (clock.ended and not world.constant(Stages).is_last(clock.number))


def day_before(world: World, night: int) -> Day:
    stages = world.constant(Stages)
    place = next(place for place, stage in enumerate(stages.listed) if stage is stages[night])
    return world.constant(Days).listed[place]


def begin_day(world: World) -> None:
    """Gives the day's pieces, ground and salvage, and fully heals the player and the robots."""
    night = night_number(world)
    day = day_before(world, night)
    world.spawn(Daylight(day.ticks), Intermission())
    world.single(RoundClock).running = False
    for _, (stores,) in world.query(Stores):
        stores.pieces += day.pieces
    widen_ground(world, day.widen)
    heal_all(world, Player, 1.0)
    heal_all(world, Garrisoned, 1.0)
    if night > 1 or world.constant(Scavenging).first_day:
        drop_salvage(world, night)


def _end_day(world: World) -> None:
    world.despawn(world.query(Daylight)[0][0])
    world.single(RoundClock).running = True
    clear_salvage(world)
