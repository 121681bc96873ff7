"""The solver as a player: it picks each tool, moves the pointer over and clicks."""

from collections.abc import Iterator
from itertools import count

from components import Position
from components.core.commands import Controls
from components.tiles.puzzle import GoalPicture
from components.tiles.table import Tile, Toolbox
from game.engine import Game
from systems.core.rng import Rng
from systems.tiles.hints import search_from_here
from systems.tiles.puzzle import order_of
from systems.tiles.search import WORK_PER_TICK, FewestMoves
from systems.tiles.table import moves_made

# Slow enough to follow.
_GLIDE_TICKS, _REST_TICKS = 24, 24
_TOUR_STOPS = 40


class TilesBot:
    """Solves a puzzle in the fewest moves. In a sandbox it tries out the tools."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._script = self._solve() if game.world.query(GoalPicture) else self._tour()

    def __call__(self, game: Game) -> None:
        next(self._script, None)

    def _solve(self) -> Iterator[None]:
        """Sends commands, and yields to let a tick pass."""
        game = self._game
        while True:
            yield
            order, search = order_of(game.world), search_from_here(game.world)
            while not search.work_until(search.work + WORK_PER_TICK):
                yield
            if search.solution:
                yield from self._follow(order, search)
            elif moves_made(game.world):
                game.tap("undo")
            else:
                return

    def _follow(self, order: list[int], search: FewestMoves) -> Iterator[None]:
        """Stops if somebody else changes the stack."""
        for click in search.solution.clicks if search.solution else ():
            yield from self._approach(click.tool, click.x, click.y)
            if order_of(self._game.world) != order:
                return
            self._game.click(click.x, click.y)
            yield
            order = order_of(self._game.world)

    def _tour(self) -> Iterator[None]:
        game, world = self._game, self._game.world
        rng, toolbox = Rng(game.seed), world.constant(Toolbox)
        for _ in count() if game.level.goal else range(_TOUR_STOPS):
            tiles, action = world.columns(Tile).ids, rng.choice((*toolbox.tools, "add_top", "add_bottom"))
            if action in toolbox.tools and len(tiles):
                centre = world.get(int(tiles[rng.below(len(tiles))]), Position)
                x, y = centre.x, centre.y
                yield from self._approach(action, x, y)
                game.click(x, y)
            else:
                yield from [None] * _REST_TICKS
                game.tap(action if len(tiles) else "add_top")
            yield

    def _approach(self, tool: str, x: float, y: float) -> Iterator[None]:
        game = self._game
        game.button_up()
        yield from [None] * _REST_TICKS
        game.tap(tool)
        from_x, from_y = game.world.single(Controls).players[0].pointer
        for left in reversed(range(_GLIDE_TICKS)):
            to_go = left * left / (_GLIDE_TICKS * _GLIDE_TICKS)
            game.move(x + round((from_x - x) * to_go), y + round((from_y - y) * to_go))
            yield
