"""Works out a puzzle's par during play, a little each tick, as hints are."""

from components.tiles.puzzle import GoalPicture, Par, ParSearch
from components.tiles.table import Toolbox
from systems.core.system import System
from systems.core.world import World
from systems.tiles.hints import THINKING_TICKS
from systems.tiles.puzzle import puzzle_of
from systems.tiles.search import WORK_PER_TICK, FewestMoves

_WORK_AT_THE_END = 60 * WORK_PER_TICK


class ParFinding(System):
    """If the level states no par, the solver works it out while the player thinks."""

    def process(self) -> None:
        world = self.world
        for entity, (par, effort) in world.query(Par, ParSearch):
            if not par.pending:
                continue
            effort.ticks_spent += 1
            search = world.index(search_from_the_start, ParSearch)
            if search.work_until(effort.ticks_spent * WORK_PER_TICK) or effort.ticks_spent >= THINKING_TICKS:
                world.add(entity, Par(len(search.solution.clicks) if search.solution else 0), ParSearch())


def search_from_the_start(world: World) -> FewestMoves:
    start = range(len(world.single(GoalPicture).patches))
    return FewestMoves(puzzle_of(world), world.constant(Toolbox).tools, start)


def least_par(world: World) -> int:
    """For a game won before par is known: par, or the best lower bound that a short search finds."""
    search = search_from_the_start(world)
    search.work_until(_WORK_AT_THE_END)
    return search.at_least
