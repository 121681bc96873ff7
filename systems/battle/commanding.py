"""Robots choose their orders."""

import numpy as np

from components.battle.robot import UNDECIDED, Robot
from components.battle.strategy import Playbook, Strategy
from systems.battle.clock import clock_of, is_due
from systems.battle.picture import Picture
from systems.battle.squad import Side, Squad
from systems.battle.tactics import choose_orders
from systems.system import System

_NO_PLAYBOOK = Playbook()
_CHARGE = Strategy()


class Commanding(System):
    """When a round is due, each robot that has no order gets one from its strategy, all from one picture."""

    def process(self) -> None:
        world, clock = self.world, clock_of(self.world)
        if not is_due(clock) or not len(world.columns(Robot)):
            return
        picture = Picture(world)
        robot = picture.crowd[Robot]
        orders = np.array([robot.order, robot.across, robot.down], np.int64)
        undecided = (picture.is_robot & (orders[0] == UNDECIDED)).nonzero()[0]
        teams, strategies = picture.team[undecided], robot.strategy[undecided]
        playbook = world.constant(Playbook, _NO_PLAYBOOK).strategies
        for team in sorted(set(teams.tolist())):
            side, own = Side(picture, team), teams == team
            for code in sorted(set(strategies[own].tolist())):
                squad = Squad(side, undecided[own & (strategies == code)], clock.round, orders)
                choose_orders(squad, playbook.get(picture.crowd.text(code), _CHARGE))
        robot.order, robot.across, robot.down = orders
