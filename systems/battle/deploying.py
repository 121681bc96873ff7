"""Starts the battle once every player has placed their robots."""

from copy import copy

from components.battle.army import Recruit, Terms
from components.battle.robot import Robot
from components.core.body import Position, Team
from systems.battle.armies import record_army_sizes
from systems.battle.clock import clock_of
from systems.battle.recruiting import points_left, recruiters
from systems.core.event import Event
from systems.core.system import System


class BattleBegan(Event):
    """The placing is over, and the next tick is the first round."""


class Deploying(System):
    """Once every player has said "start", the recruits learn their strategies and the clock runs."""

    def process(self) -> None:
        world, placing = self.world, recruiters(self.world)
        if not placing or not all(recruiter.starting for recruiter in placing):
            return
        for recruiter in placing:
            recruiter.starting, recruiter.unspent = False, points_left(world, recruiter.player)
        by_army = dict(zip(world.constant(Terms).bought, placing, strict=True))
        # Random draws follow id order. Respawning in cell order makes the order of placing irrelevant.
        recruits = world.query(Position, Robot, Recruit)
        for entity, (_, robot, _) in sorted(recruits, key=lambda found: (found[1][0].y, found[1][0].x)):
            robot.strategy = by_army[world.get(entity, Team).name].strategies[robot.kind]
            parts = [copy(part) for part in world.components(entity)]
            world.despawn(entity)
            world.spawn(*parts)
        record_army_sizes(world)
        clock_of(world).running = True
        world.emit(BattleBegan())
