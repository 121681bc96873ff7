"""Bots that never dodge, dash or fetch anything. A level that one of them wins asks too little."""

from collections.abc import Callable, Mapping
from functools import partial

from components import Position
from components.arena.stages import Intermission
from components.core.body import Point
from game.arena.aiming import best_shot
from game.arena.bot import way_to
from game.arena.exploring.explorer import THINKING_TICKS
from game.engine import Game
from game.mode import Driver
from systems import World
from systems.arena.navigation.placement import arena_of
from systems.arena.player.seats import (
    players_of,
)
from systems.geometry.shapes import cos_sin
from systems.geometry.vectors import unit

_CORNER_INSET = 20.0
# The circuit's width and height, as a share of the arena's.
_CIRCUIT = 0.7
# How far round the circuit the bot looks ahead, and how far a blind gun turns between decisions.
_LEAD_DEGREES = 25
_SWEEP_DEGREES = 37

Walk = Callable[[Game, int], Point | None]


class LazyBot:
    """Walks in one fixed way and holds the trigger. Between stages it chooses as the mode's own bot does."""

    def __init__(self, walk: Walk, aims: bool, game: Game) -> None:
        self._walk, self._aims = walk, aims
        self._chooser = game.mode.bot(game) if game.mode.bot else None

    def __call__(self, game: Game) -> None:
        world = game.world
        if self._chooser and world.query(Intermission):
            self._chooser(game)
        elif world.tick % THINKING_TICKS:
            return
        for seat, player in enumerate(players_of(world)):
            if self._aims:
                shot = best_shot(world, player)
                game.axis("aim", *(shot.aim if shot else (0.0, 0.0)), seat)
            else:
                game.axis("aim", *_sweep(world, player), seat)
            game.axis("move", *(self._walk(game, player) or (0.0, 0.0)), seat)


def _sweep(world: World, player: int) -> Point:
    """Turns the gun round and round, but never into an edge that the player stands against."""
    x, y = cos_sin(world.tick // THINKING_TICKS * _SWEEP_DEGREES % 360)
    position, arena = world.get(player, Position), arena_of(world)
    return _inward(x, position.x, arena.width), _inward(y, position.y, arena.height)


def _inward(aim: float, place: float, extent: float) -> float:
    near = 4 * _CORNER_INSET
    return abs(aim) if place < near else -abs(aim) if place > extent - near else aim


def _stand(game: Game, player: int) -> None:
    return None


def _hide(game: Game, player: int) -> Point | None:
    """Four seeds in a row try all four corners."""
    arena = arena_of(game.world)
    x = arena.width - _CORNER_INSET if game.seed & 1 else _CORNER_INSET
    y = arena.height - _CORNER_INSET if game.seed & 2 else _CORNER_INSET
    return way_to(game.world, player, (x, y))


def _circle(game: Game, player: int) -> Point | None:
    """Runs an oval round the middle: clockwise on odd seeds."""
    position, arena = game.world.get(player, Position), arena_of(game.world)
    x, y = unit(position.x / arena.width - 0.5, position.y / arena.height - 0.5) or (1.0, 0.0)
    cos, sin = cos_sin(_LEAD_DEGREES if game.seed & 1 else 360 - _LEAD_DEGREES)
    x, y = x * cos - y * sin, x * sin + y * cos
    ahead = arena.width * (1 + _CIRCUIT * x) / 2, arena.height * (1 + _CIRCUIT * y) / 2
    return way_to(game.world, player, ahead)


LAZY_BOTS: Mapping[str, Callable[[Game], Driver]] = {
    f"{name}-{aim}": partial(LazyBot, walk, aim == "perfect")
    for name, walk in (("still", _stand), ("corner", _hide), ("circle", _circle))
    for aim in ("blind", "perfect")
}
