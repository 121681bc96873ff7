"""Hints are counted here; the solver that answers them is no part of the rules."""

from components.blocks.play import HintCount
from components.core.commands import Press
from systems.core.event import Event
from systems.core.system import System


class HintWanted(Event):
    """The player would like to see where the piece goes."""


class HintCounting(System):
    """In a puzzle, each press of hint is counted, and undo does not take it back."""

    wakes_on = (Press,)
    actions = ("hint",)

    def process(self) -> None:
        for press in self.world.events(Press):
            if press.action in self.actions:
                for _, (hints,) in self.world.query(HintCount):
                    hints.asked += 1
                    self.world.emit(HintWanted())
