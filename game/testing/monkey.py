"""A random player, for property tests."""

from contextlib import suppress

from components import Position
from components.core.body import Point
from game.engine import Game
from systems.core.rng import Rng

_MESSAGE_VALUES = (0, 1, 3, 20, -1, 0.5, 1e9, True, False, None, "", "x", (), (0, 0), (2, 3))
_STICK_VALUES = (-1, -0.4, 0, 0, 0.7, 1)
_FAR_POINTS = ((0, 0), (-50, 300), (1280, 720), (5000, -5000), (-1e9, 1e9))
# Restarts are rare, or no game would get far.
_RESTART_CHANCE = 0.05


class Monkey:
    """Sends random commands of every kind that the mode takes. The same seed sends the same ones.

    Attach it to a game, or call `monkey(game)` before each step to go on after the game is over.

    Args:
        rate: The chance of a command in a tick, and of another after it.
    """

    def __init__(self, seed: int = 0, rate: float = 0.4) -> None:
        if not 0 <= rate < 1:
            raise ValueError(f"The rate must be at least 0 and below 1, not {rate}.")
        self._rng, self._rate = Rng(seed), rate

    def __call__(self, game: Game) -> None:
        mode, rng = game.mode, self._rng
        habits = [self._point] * 3 + [self._press] * 4 * bool(mode.actions)
        habits += [self._push] * bool(mode.axes) + [self._send] * bool(mode.messages)
        while rng.random() < self._rate:
            rng.choice(habits)(game, rng.below(game.players))

    def _press(self, game: Game, player: int) -> None:
        how = self._rng.choice((game.tap, game.tap, game.press, game.release, game.release))
        action = self._rng.choice(game.mode.actions)
        throws_play_away = action == "restart" and game.mode.restarts_in_play and game.status == "playing"
        if not throws_play_away or self._rng.random() < _RESTART_CHANCE:
            how(action, player)

    def _point(self, game: Game, player: int) -> None:
        button = self._rng.choice(("left", "left", "right"))
        match self._rng.below(6):
            case 0:
                game.move(*self._place(game), player)
            case 1:
                game.button_down(button, player)
            case 2:
                game.button_up(button, player)
            case 3:
                game.click(*self._place(game), button, player)
            case _:
                game.drag(self._place(game), self._place(game), button, player)

    def _place(self, game: Game) -> Point:
        """Mostly on or near something, since a click on nothing tests little."""
        rng, ids = self._rng, game.world.columns(Position).ids
        if rng.random() < 0.05:
            return rng.choice(_FAR_POINTS)
        if not len(ids) or rng.random() < 0.3:
            return rng.between(0, 1280), rng.between(0, 720)
        near, reach = game.world.get(int(ids[rng.below(len(ids))]), Position), rng.choice((0, 10, 40))
        return near.x + rng.between(-reach, reach), near.y + rng.between(-reach, reach)

    def _push(self, game: Game, player: int) -> None:
        rng = self._rng
        game.axis(rng.choice(game.mode.axes), rng.choice(_STICK_VALUES), rng.choice(_STICK_VALUES), player)

    def _send(self, game: Game, player: int) -> None:
        # A value that the mode refuses is no fault; any other exception is.
        with suppress(ValueError):
            game.send(self._rng.choice(list(game.mode.messages)), self._rng.choice(_MESSAGE_VALUES), player)
