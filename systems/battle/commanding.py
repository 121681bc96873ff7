"""Robots choose their orders."""

from operator import itemgetter

import numpy as np

from components.battle.robot import UNDECIDED, Robot
from components.battle.strategy import Playbook, Strategy
from systems.battle.clock import clock_of, is_due
from systems.battle.footwork import Footwork
from systems.battle.picture import Picture
from systems.battle.squad import Side, Squad
from systems.battle.tactics import choose_orders
from systems.storage.table import Floats, Mask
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
        undecided = (picture.crowd.has(Robot) & (orders[0] == UNDECIDED)).nonzero()[0]
        teams, strategies = picture.team[undecided], robot.strategy[undecided]
        playbook = world.constant(Playbook, _NO_PLAYBOOK).strategies
        footwork = Footwork(picture)
        for team, own in _groups(teams):
            side, places = Side(picture, team), undecided[own]
            for code, alike in _groups(strategies[own]):
                squad = Squad(side, places[alike], clock.round, orders, footwork)
                choose_orders(squad, playbook.get(picture.crowd.text(code), _CHARGE))
        footwork.settle(orders)
        robot.order, robot.across, robot.down = orders


def _groups(codes: Floats) -> list[tuple[float, Mask]]:
    """Each code that occurs, least first, with where it does."""
    groups = []
    rest = codes
    while len(rest):
        code = rest[0]
        alike = codes == code
        groups.append((float(code), alike))
        if np.count_nonzero(alike) == len(rest):
            break
        rest = rest[rest != code]
    return sorted(groups, key=itemgetter(0))
