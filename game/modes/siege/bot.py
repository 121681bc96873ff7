"""Siege's bot. Each of its skills can be switched off, to show what a level asks for."""

from typing import TYPE_CHECKING

from components import Position
from components.handling import Grabbed
from components.siege.play import Daylight, Dealt, Spoil
from components.siege.rules import Tray
from components.well import Well
from game.arena.bot import Gunner
from game.modes.siege.planning import Plan, next_plan
from systems.siege.salvaging import is_covered
from systems.siege.tray import TAKE_ACTIONS

if TYPE_CHECKING:
    from game.engine import Game

# Ticks from one piece to the next. By night it is no quicker than a person.
_DAY_PACE, _NIGHT_PACE = 12, 48


class Castellan:
    """Plays through the pointer and the sticks, and keeps no state, so it can take over any game.

    Args:
        builds: Whether it lays pieces.
        shoots: Whether it fires. It dodges either way.
        blasts: Whether it primes and completes lines, if it builds.
    """

    def __init__(
        self, game: "Game", *, builds: bool = True, shoots: bool = True, blasts: bool = True
    ) -> None:
        self._builds, self._shoots, self._blasts = builds, shoots, blasts
        self._gunner = Gunner(game)

    def __call__(self, game: "Game") -> None:
        world = game.world
        by_day = bool(world.query(Daylight))
        if not by_day:
            self._gunner(game)
            if not self._shoots and world.tick % _DAY_PACE == 0:
                game.axis("aim", 0, 0)
        elif world.tick % _DAY_PACE == 0:
            game.axis("move", 0, 0)
        if world.tick % (_DAY_PACE if by_day else _NIGHT_PACE):
            return
        if held := world.query(Dealt, Grabbed):
            game.tap(TAKE_ACTIONS[held[0][1][0].slot])
        elif cards := [at for card, (_, at) in world.query(Spoil, Position) if not is_covered(world, card)]:
            game.click(cards[0].x, cards[0].y)
        elif self._builds and world.query(Dealt) and (plan := next_plan(world, blasts=self._blasts)):
            carry_out(game, plan)
        elif by_day:
            game.tap("start")


def carry_out(game: "Game", plan: Plan) -> None:
    """Drags the piece from its slot to its place, turning it on the way."""
    game.move(*game.world.constant(Tray).centre_of(plan.slot))
    game.button_down()
    game.move(*game.world.single(Well).centre_of(*plan.grip))
    for _ in range(plan.turns):
        game.tap("turn")
    game.button_up()
