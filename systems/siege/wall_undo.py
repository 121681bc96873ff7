"""By day, a piece that was put in the wrong place can be taken back."""

from components.core.commands import Press
from components.core.progress import Progress
from components.siege.play import Daylight, Laid
from components.siege.rules import SLOTS_EACH
from components.well.well import Square
from systems.core.event import Event
from systems.core.system import System
from systems.line_clearing import LinesCleared
from systems.pointer.dragging import grabbed_by
from systems.siege.castles import castle_of, castle_with, stores_of
from systems.siege.survey import survey_of
from systems.siege.tray import deal_into, piece_in, put_back, return_to_bag
from systems.siege.wall_building import WallBuilt
from systems.siege.workshop import ToolUsed
from systems.well.pile import pile_of


class WallTakenBack(Event):
    cells: tuple[Square, ...]
    castle: int = 0


class WallUndo(System):
    """A player's pieces of the day return to the tray, last first. A line or a tool makes them final."""

    def process(self) -> None:
        world = self.world
        for _, (day,) in world.query(Daylight):
            day.laid += [Laid(built.letter, built.slot, built.cells) for built in world.events(WallBuilt)]
            final = [castle_with(world, cleared.well) for cleared in world.events(LinesCleared)]
            final += [castle_of(world, used.player) for used in world.events(ToolUsed)]
            day.laid = [laid for laid in day.laid if castle_of(world, laid.slot // SLOTS_EACH) not in final]
            for press in world.events(Press):
                own = [laid for laid in day.laid if laid.slot // SLOTS_EACH == press.player]
                if own and press.action == "take_back":
                    day.laid.remove(own[-1])
                    self._take_back(press.player, own[-1])

    def _take_back(self, seat: int, laid: Laid) -> None:
        world, survey = self.world, survey_of(self.world, seat)
        if not survey.walls.issuperset(laid.cells):
            return
        if (held := grabbed_by(world, seat)) is not None:
            put_back(world, held)
        if (newer := piece_in(world, laid.slot)) is not None:
            return_to_bag(world, newer)
        pile_of(world, survey.entity).remove(laid.cells)
        stores_of(world, seat).pieces += 1
        world.single(Progress).count("pieces", -1)
        deal_into(world, laid.slot, laid.letter)
        world.emit(WallTakenBack(laid.cells, castle_of(world, seat)))
