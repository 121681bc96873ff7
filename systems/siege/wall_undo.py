"""By day, a piece that was put in the wrong place can be taken back."""

from components.core.commands import Press
from components.core.progress import Progress
from components.siege.play import Daylight, Laid, Stores
from components.well.well import Square
from systems.core.event import Event
from systems.core.system import System
from systems.line_clearing import LinesCleared
from systems.pointer.dragging import grabbed_by
from systems.siege.survey import survey_of
from systems.siege.tray import deal_into, piece_in, put_back, return_to_bag
from systems.siege.wall_building import WallBuilt
from systems.siege.workshop import ToolUsed
from systems.well.pile import pile_of


class WallTakenBack(Event):
    cells: tuple[Square, ...]


class WallUndo(System):
    """The day's pieces return to their slots, last first. A line, or a tool's use, makes them final."""

    def process(self) -> None:
        world = self.world
        for _, (day,) in world.query(Daylight):
            day.laid += [Laid(built.letter, built.slot, built.cells) for built in world.events(WallBuilt)]
            if any((world.events(LinesCleared), world.events(ToolUsed))):
                day.laid = []
            if day.laid and Press("take_back") in world.events(Press):
                self._take_back(day.laid.pop())

    def _take_back(self, laid: Laid) -> None:
        world, survey = self.world, survey_of(self.world)
        if not survey.walls.issuperset(laid.cells):
            return
        if (held := grabbed_by(world, 0)) is not None:
            put_back(world, held)
        if (newer := piece_in(world, laid.slot)) is not None:
            return_to_bag(world, newer)
        pile_of(world, survey.entity).remove(laid.cells)
        world.single(Stores).pieces += 1
        world.single(Progress).count("pieces", -1)
        deal_into(world, laid.slot, laid.letter)
        world.emit(WallTakenBack(laid.cells))
