"""Decides when a puzzle is solved."""

from components.tiles.puzzle import GoalPicture
from systems.core.system import System
from systems.judging import Finished, MoveMade
from systems.tiles.puzzle import order_of, puzzle_of

PICTURE_MADE = "picture made"


class GoalMatching(System):
    """The game is won when every point shows the goal's colour, whichever tiles lie where."""

    def process(self) -> None:
        world = self.world
        moved = world.events(MoveMade) and world.query(GoalPicture)
        if moved and not puzzle_of(world).wrong_regions(order_of(world)):
            world.emit(Finished("won", PICTURE_MADE))
