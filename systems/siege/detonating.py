"""A full line explodes, and earns points and pieces."""

from components import Position, Team
from components.arena.combat import Blast
from components.arena.roles import Lasting
from components.core.progress import Progress
from components.siege.play import Daylight, LineBlast
from components.siege.rules import Masonry
from components.well.well import Square
from systems.arena.factory import prepare, spawn_prepared
from systems.arena.navigation.placement import arena_of
from systems.core.event import Event
from systems.core.system import System
from systems.line_clearing import LinesCleared
from systems.siege.castles import castle_with, stores_of, well_of
from systems.siege.wall_building import WallBuilt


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
            castle = castle_with(world, cleared.well)
            for cell in cleared.cells:
                self._charge(castle, cell, abs(cell[0] - fuse[0]) + abs(cell[1] - fuse[1]))
            self._pay(castle, len(cleared.rows) + len(cleared.columns), fuse)

    def _charge(self, castle: int, cell: Square, steps: int) -> None:
        world, masonry = self.world, self.world.constant(Masonry)
        place, side = Position(*well_of(world, castle).centre_of(*cell)), Team(arena_of(world).side)
        parts = prepare(world, masonry.blast, place, side, LineBlast(castle), Lasting())
        parts[Blast].warning += steps * masonry.ripple
        parts[Blast].damage *= 1 + stores_of(world, castle).blast_damage
        spawn_prepared(world, parts)

    def _pay(self, castle: int, lines: int, fuse: Square) -> None:
        world, masonry = self.world, self.world.constant(Masonry)
        progress, stores = world.single(Progress), stores_of(world, castle)
        progress.count("lines", lines)
        progress.score += masonry.line_points * lines * lines
        stores.pieces += masonry.line_pieces * lines
        if not world.query(Daylight):
            stores.picks += lines
        if masonry.line_pieces:
            world.emit(PiecesPaid(masonry.line_pieces * lines, *well_of(world, castle).centre_of(*fuse)))
