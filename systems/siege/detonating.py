"""A full line goes up in a blast, and pays."""

from components import Position, Team
from components.arena.combat import Blast
from components.arena.roles import Enemy, Lasting
from components.core.progress import Progress
from components.siege.play import Daylight, LineBlast, Stores
from components.siege.rules import Masonry
from components.well.well import Square, Well
from systems.arena.combat.fates import Died
from systems.arena.factory import prepare, release
from systems.arena.navigation.placement import arena_of
from systems.core.event import Event
from systems.core.system import System
from systems.line_clearing import LinesCleared
from systems.siege.walling import WallBuilt


class PiecesPaid(Event):
    pieces: int
    x: float
    y: float


class Detonating(System):
    """Each mino of a cleared line becomes a blast, in a ripple from the piece that completed it."""

    def process(self) -> None:
        world = self.world
        for cleared in world.events(LinesCleared):
            fuse = next(cell for cell in world.events(WallBuilt)[0].cells if cell in cleared.cells)
            for cell in cleared.cells:
                self._charge(cell, abs(cell[0] - fuse[0]) + abs(cell[1] - fuse[1]))
            self._pay(len(cleared.rows) + len(cleared.columns), fuse)

    def _charge(self, cell: Square, steps: int) -> None:
        world, masonry = self.world, self.world.constant(Masonry)
        place, side = Position(*world.single(Well).centre_of(*cell)), Team(arena_of(world).side)
        parts = prepare(world, masonry.blast, place, side, LineBlast(), Lasting())
        parts[Blast].warning += steps * masonry.ripple
        release(world, parts)

    def _pay(self, lines: int, fuse: Square) -> None:
        world, masonry = self.world, self.world.constant(Masonry)
        progress, stores = world.single(Progress), world.single(Stores)
        progress.count("lines", lines)
        progress.score += masonry.line_points * lines * lines
        stores.pieces += masonry.line_pieces * lines
        if not world.query(Daylight):
            stores.picks += lines
        if masonry.line_pieces:
            world.emit(PiecesPaid(masonry.line_pieces * lines, *world.single(Well).centre_of(*fuse)))


class BlastRewarding(System):
    """An enemy that a line's blast kills scores more, and every few of them pay a piece."""

    def process(self) -> None:
        world = self.world
        for death in world.events(Died):
            if world.has(death.by, LineBlast) and world.has(death.entity, Enemy):
                masonry, progress = world.constant(Masonry), world.single(Progress)
                progress.count("blasted")
                progress.score += masonry.kill_points
                if progress.counts["blasted"] % masonry.kills_per_piece == 0:
                    world.single(Stores).pieces += 1
                    world.emit(PiecesPaid(1, death.x, death.y))
