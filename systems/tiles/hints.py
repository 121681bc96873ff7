"""Hints, found with a fixed amount of work each tick.

The search is an index, not state: a component counts its ticks, which is enough to rebuild it exactly.
"""

from components.core.commands import Press
from components.tiles.puzzle import Advice, Guidance, GuidanceTaken, ParSearch
from components.tiles.table import Toolbox
from components.time import ticks_in
from systems.core.event import Event
from systems.core.system import System
from systems.core.world import World
from systems.judging import MoveMade
from systems.tiles.puzzle import order_of, puzzle_of
from systems.tiles.search import WORK_PER_TICK, FewestMoves
from systems.tiles.table import moves_made

THINKING_TICKS = ticks_in(15)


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


def search_from_here(world: World) -> FewestMoves:
    return FewestMoves(puzzle_of(world), world.constant(Toolbox).tools, order_of(world))
