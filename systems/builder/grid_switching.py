"""The player chooses whether a picture's pieces snap."""

from components.builder.table import Silhouette
from components.core.commands import Press
from components.pointer.handling import Grabbed, SnapGrid
from systems.core.system import System
from systems.judging import MoveMade


class GridSwitching(System):
    """Without a target, "snap" turns snapping on or off. With one, that is the level's choice."""

    def process(self) -> None:
        for press in self.world.events(Press):
            if press.action == "snap" and not self.world.query(Silhouette):
                grid = self.world.single(SnapGrid)
                grid.active = not grid.active
                # Record an undo step, or undoing the next move would revert this. Never during a drag.
                if not self.world.query(Grabbed):
                    self.world.emit(MoveMade())
