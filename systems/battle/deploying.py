"""Starts the battle once the player has placed their robots."""

from copy import copy

from components.battle.army import Recruit
from components.battle.robot import Robot
from components.core.body import Position
from systems.battle.armies import record_army_sizes
from systems.battle.clock import clock_of
from systems.battle.recruiting import points_left, recruiter_of
from systems.core.event import Event
from systems.core.system import System


class BattleBegan(Event):
    """The placing is over, and the next tick is the first round."""


class Deploying(System):
    """Once the player has said "start", the recruits learn their strategies and the clock runs."""

    def process(self) -> None:
        world, recruiter = self.world, recruiter_of(self.world)
        if recruiter is None or not recruiter.starting:
            return
        recruiter.starting, recruiter.unspent = False, points_left(world)
        # Random draws follow id order. Respawning in cell order makes the order of placing irrelevant.
        recruits = world.query(Position, Robot, Recruit)
        for entity, (_, robot, _) in sorted(recruits, key=lambda found: (found[1][0].y, found[1][0].x)):
            robot.strategy = recruiter.strategies[robot.kind]
            parts = [copy(part) for part in world.components(entity)]
            world.despawn(entity)
            world.spawn(*parts)
        record_army_sizes(world)
        clock_of(world).running = True
        world.emit(BattleBegan())
