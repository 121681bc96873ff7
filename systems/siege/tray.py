"""Pieces are dealt into the tray, and picked up from it."""

from components import Position, Shape
from components.core.body import Point
from components.core.collision import Scenery
from components.core.commands import ButtonDown, Press
from components.core.layer import Layer
from components.pointer.handling import Draggable, Grabbed, Turnable
from components.siege.play import Dealt, Stores
from components.siege.rules import Tray
from components.well.well import Bag, Well
from systems.builder.polyominoes import shape_of, size_of
from systems.core.event import Event
from systems.core.system import System
from systems.core.world import World
from systems.geometry.shapes import turned
from systems.pointer.dragging import grabbed_by, pointer_of, top_layer
from systems.well.bags import deal

TAKE_ACTIONS = ("take_1", "take_2", "take_3")


class PieceLifted(Event):
    piece: int


class PieceReturned(Event):
    piece: int


class TrayFilling(System):
    """Each empty slot gets the bag's next piece, while the stores have any that are not dealt."""

    def process(self) -> None:
        world = self.world
        tray, dealt = world.constant(Tray), world.query(Dealt)
        wanted = min(world.single(Stores).pieces, len(tray.slots)) - len(dealt)
        if wanted <= 0:
            return
        used = {piece.slot for _, (piece,) in dealt}
        for slot in [slot for slot in range(len(tray.slots)) if slot not in used][:wanted]:
            if letter := deal(world.single(Bag), previews=1):
                deal_into(world, slot, letter)


class TrayPickup(System):
    """A press anywhere in a slot, or its key, takes that piece in hand. The same key puts it back."""

    def process(self) -> None:
        world = self.world
        if ButtonDown("left") in world.events(ButtonDown):
            piece = grabbed_by(world, 0) or piece_under_pointer(world)
            if piece is not None and not world.has(piece, Turnable):
                lift(world, piece, clings=False)
        for press in world.events(Press):
            if press.action in TAKE_ACTIONS:
                held, piece = grabbed_by(world, 0), piece_in(world, TAKE_ACTIONS.index(press.action))
                if held is not None:
                    put_back(world, held)
                if piece is not None and piece != held:
                    lift(world, piece, clings=True)


def pay(world: World, pieces: int) -> None:
    """Takes pieces from the stores. If the tray then shows too many, the newest go back to the bag."""
    stores = world.single(Stores)
    stores.pieces -= pieces
    for piece, _ in reversed(world.query(Dealt)[stores.pieces :]):
        return_to_bag(world, piece)


def return_to_bag(world: World, piece: int) -> None:
    world.single(Bag).upcoming.insert(0, world.get(piece, Dealt).letter)
    world.despawn(piece)


def deal_into(world: World, slot: int, letter: str) -> None:
    _shelve(world, world.spawn(Dealt(letter, slot), Draggable(), Scenery()))


def piece_in(world: World, slot: int | None) -> int | None:
    return next((piece for piece, (dealt,) in world.query(Dealt) if dealt.slot == slot), None)


def piece_under_pointer(world: World) -> int | None:
    """The piece that belongs in the slot that the pointer is over."""
    return piece_in(world, world.constant(Tray).slot_at(*pointer_of(world, 0)))


def lift(world: World, piece: int, *, clings: bool) -> None:
    """It grows to the size of the ground's cells, with its middle mino under the pointer."""
    cells = world.constant(Tray).shapes[world.get(piece, Dealt).letter]
    world.add(piece, shape_of(cells, world.single(Well).cell_size), Turnable(), top_layer(world))
    regrip(world, piece)
    hold(world, piece, clings=clings)
    world.emit(PieceLifted(piece))


def regrip(world: World, piece: int) -> None:
    """Puts the centre of its middle mino under the pointer."""
    (x, y), shape = pointer_of(world, 0), world.get(piece, Shape)
    across, down = turned(*grip_of(shape), shape.angle)
    world.add(piece, Position(x - across, y - down))


def grip_of(shape: Shape) -> Point:
    """The mino that a piece is held by."""
    return min(shape.minos, key=lambda mino: mino[0] * mino[0] + mino[1] * mino[1])


def hold(world: World, piece: int, *, clings: bool) -> None:
    world.get(piece, Dealt).clings = clings
    world.add(piece, Grabbed(pointer=pointer_of(world, 0)))


def put_back(world: World, piece: int) -> None:
    _shelve(world, piece)
    world.emit(PieceReturned(piece))


def _shelve(world: World, piece: int) -> None:
    tray, dealt = world.constant(Tray), world.get(piece, Dealt)
    cells, dealt.clings = tray.shapes[dealt.letter], False
    shape = shape_of(cells, tray.slots[dealt.slot][2] / (max(*size_of(cells), 4) + 0.7))
    world.remove(piece, Grabbed, Turnable)
    world.add(piece, shape, Position(*tray.centre_of(dealt.slot)), Layer())
