"""A piece that is put down becomes a wall."""

from components import Health, Position, Shape, Team, Velocity
from components.arena.behaviour import Climbs
from components.arena.combat import Blast, Bullet, Solid
from components.arena.roles import Enemy, Lasting
from components.core.progress import Progress
from components.pointer.handling import Grabbed
from components.siege.play import Dealt, Stores
from components.siege.rules import Masonry
from components.well.well import Square
from systems.arena.factory import prepare
from systems.arena.navigation.placement import arena_of, nearest_open_place
from systems.arena.navigation.walls import walls_of
from systems.core.event import Event
from systems.core.system import System
from systems.core.world import World
from systems.geometry.vectors import body_radii
from systems.pointer.dragging import Dropped, pointer_of
from systems.pointer.snapping import Snapped, cells_under
from systems.siege.castles import castle_of, grid_of, stores_of, well_of
from systems.siege.survey import survey_of
from systems.siege.tray import hold, lift, piece_under_pointer, put_back, regrip, seat_with
from systems.well.pile import pile_of


class WallBuilt(Event):
    letter: str
    slot: int
    cells: tuple[Square, ...]
    castle: int = 0


class WallRefused(Event):
    """The piece does not fit where it was put down, and stays in hand."""

    piece: int


class WallBuilding(System):
    """A piece that is dropped on free cells settles there. Off the building ground it goes back to the tray.

    One that is let go over its own slot for the first time stays in hand, so two clicks work like a drag.
    """

    def process(self) -> None:
        for drop in self.world.events(Dropped):
            if not self.world.has(drop.entity, Grabbed):
                self._put_down(drop.entity)

    def _put_down(self, piece: int) -> None:
        world, seat = self.world, seat_with(self.world, piece)
        well, cells, other = (
            well_of(world, seat),
            cells_of_piece(world, piece),
            piece_under_pointer(world, seat),
        )
        if Snapped(piece) in world.events(Snapped) and survey_of(world, seat).fits(cells):
            self._build(piece, cells)
        elif well.contains(*well.cell_at(*pointer_of(world, seat))):
            regrip(world, piece)
            hold(world, piece, clings=True)
            world.emit(WallRefused(piece))
        elif other == piece and not world.get(piece, Dealt).clings:
            hold(world, piece, clings=True)
        else:
            put_back(world, piece)
            if other is not None and other != piece:
                lift(world, other, clings=True)

    def _build(self, piece: int, cells: list[Square]) -> None:
        world, dealt = self.world, self.world.get(piece, Dealt)
        castle = castle_of(world, seat_with(world, piece))
        world.despawn(piece)
        stores_of(world, castle).pieces -= 1
        world.single(Progress).count("pieces")
        build_wall(world, cells, dealt.letter, dealt.slot, castle)


def build_wall(world: World, cells: list[Square], letter: str = "X", slot: int = -1, castle: int = 0) -> None:
    """`letter` and `slot` are those of the piece, if the wall was one."""
    pile_of(world, survey_of(world, castle).entity).settle(cells, letter, lambda: wall_parts(world))
    _crush(world)
    world.emit(WallBuilt(letter, slot, tuple(cells), castle))


def cells_of_piece(world: World, piece: int) -> list[Square]:
    return cells_under(
        grid_of(world, seat_with(world, piece)), world.get(piece, Position), world.get(piece, Shape)
    )


def wall_parts(world: World) -> list[object]:
    """What a mino needs, beside its place and shape, to be a wall of the player's."""
    parts = prepare(world, world.constant(Masonry).wall, Team(arena_of(world).side), Lasting())
    for _, (stores,) in world.query(Stores) if Health in parts else ():
        parts[Health].current *= 1 + stores.wall_health
        parts[Health].maximum *= 1 + stores.wall_health
    return [part for kind, part in parts.items() if kind not in (Position, Shape)]


def _crush(world: World) -> None:
    """Those under the new minos are thrown clear, and hurt if they are enemies. Climbers stay on top."""
    bodies = world.columns(Position, Velocity, Shape, without=(Bullet, Blast, Solid))
    if not len(bodies):
        return
    walls, x, y, radius = walls_of(world), bodies[Position].x, bodies[Position].y, body_radii(bodies)
    for place in walls.cover(x, y, radius - 0.01, bodies.has(Climbs)).nonzero()[0].tolist():
        body = int(bodies.ids[place])
        world.add(body, Position(*nearest_open_place(world, x[place], y[place], radius[place])))
        if world.has(body, Enemy):
            health = world.get(body, Health)
            health.current = max(health.current - world.constant(Masonry).crush, 0.0)
