"""The solver in play: it finds par and hints, with a fixed amount of work each tick.

A search is an index, not state: the ticks that it has had are in a component, and rebuild it exactly.
"""

from components.core.commands import Press
from components.tiles.puzzle import Advice, GoalPicture, Guidance, GuidanceTaken, Par, ParSearch
from components.tiles.table import Toolbox
from components.time import ticks_in
from systems.core.event import Event
from systems.core.system import System
from systems.core.world import World
from systems.judging import MoveMade
from systems.tiles.laying import moves_made
from systems.tiles.puzzle import order_of, puzzle_of
from systems.tiles.search import WORK_PER_TICK, FewestMoves

THINKING_TICKS = ticks_in(15)
_WORK_AT_THE_END = 60 * WORK_PER_TICK


class Guided(Event):
    advice: Advice


class HintAsking(System):
    """The action "hint" starts the solver, unless a hint is on show. A click that changes a tile ends it."""

    def process(self) -> None:
        world = self.world
        asked = any(press.action == "hint" for press in world.events(Press))
        moved = world.events(MoveMade)
        for entity, (guidance,) in world.query(Guidance):
            if moved:
                world.add(entity, Guidance(), ParSearch())
            elif asked and guidance.advice == "none":
                world.add(entity, Guidance("thinking"))


class HintFinding(System):
    """A hint is the first move of a shortest way from the present stack. In the end the solver gives up."""

    def process(self) -> None:
        world = self.world
        for entity, (guidance,) in world.query(Guidance):
            if guidance.advice != "thinking":
                continue
            guidance.ticks_spent += 1
            search = world.index(search_from_here, Guidance)
            if search.work_until(guidance.ticks_spent * WORK_PER_TICK):
                self._give(entity, self._answer(search))
            elif guidance.ticks_spent >= THINKING_TICKS:
                self._give(entity, Guidance("unknown"))

    def _answer(self, search: FewestMoves) -> Guidance:
        if search.solution is None:
            return Guidance("undo" if moves_made(self.world) else "impossible")
        return Guidance("move", search.solution.clicks[0], len(search.solution.clicks))

    def _give(self, entity: int, guidance: Guidance) -> None:
        self.world.add(entity, guidance)
        self.world.single(GuidanceTaken).count += guidance.advice == "move"
        self.world.emit(Guided(guidance.advice))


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


def search_from_here(world: World) -> FewestMoves:
    return FewestMoves(puzzle_of(world), world.constant(Toolbox).tools, order_of(world))


def search_from_the_start(world: World) -> FewestMoves:
    start = range(len(world.single(GoalPicture).patches))
    return FewestMoves(puzzle_of(world), world.constant(Toolbox).tools, start)


def least_par(world: World) -> int:
    """For a game won before par is known: par, or as much of it as a short search proves."""
    search = search_from_the_start(world)
    search.work_until(_WORK_AT_THE_END)
    return search.at_least
