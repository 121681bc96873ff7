"""Pieces are dealt into the tray, and picked up from it."""

from components import Position, Shape
from components.core.body import Point
from components.core.collision import Scenery
from components.core.commands import ButtonDown, Press
from components.core.layer import Layer
from components.pointer.handling import Draggable, Grabbed, Turnable
from components.siege.play import Dealt, Stores
from components.siege.rules import SLOTS_EACH, Tray
from systems.builder.polyominoes import shape_of, size_of
from systems.core.event import Event
from systems.core.system import System
from systems.core.world import World
from systems.geometry.shapes import turned
from systems.pointer.dragging import grabbed_by, pointer_of, top_layer
from systems.siege.castles import bag_of, castle_of, castles, stores_of, well_of
from systems.well.bags import deal

TAKE_ACTIONS = ("take_1", "take_2", "take_3")


class PieceLifted(Event):
    piece: int


class PieceReturned(Event):
    piece: int


class TrayFilling(System):
    """Each empty slot gets the bag's next piece, while the stores have any that are not dealt.

    Friends' trays are filled in turn, a slot at a time.
    """

    def process(self) -> None:
        world = self.world
        for castle in castles(world):
            used = [dealt.slot for _, dealt in dealt_in(world, castle)]
            slots = [
                slot
                for slot in range(len(world.constant(Tray).slots))
                if castle_of(world, slot // SLOTS_EACH) == castle
            ]
            wanted = min(stores_of(world, castle).pieces, len(slots)) - len(used)
            empty = sorted((slot for slot in slots if slot not in used), key=lambda slot: slot % SLOTS_EACH)
            for slot in empty[: max(wanted, 0)]:
                if letter := deal(bag_of(world, castle), previews=1):
                    deal_into(world, slot, letter)


class TrayPickup(System):
    """A press anywhere in a slot, or its key, takes that piece in hand. The same key puts it back.

    A friend's piece can be had only by one whose own tray is empty.
    """

    def process(self) -> None:
        world = self.world
        for click in world.events(ButtonDown):
            if click.button == "left":
                self._click(click.player)
        for press in world.events(Press):
            if press.action in TAKE_ACTIONS:
                self._take(press.player, press.player * SLOTS_EACH + TAKE_ACTIONS.index(press.action))

    def _click(self, seat: int) -> None:
        world = self.world
        piece = grabbed_by(world, seat) or piece_in(
            world, world.constant(Tray).slot_at(*pointer_of(world, seat))
        )
        if piece is None or world.has(piece, Turnable):
            return
        if seat_with(world, piece) != seat:
            _shelve(world, piece)
            if piece not in self._on_loan(seat):
                return
            world.get(piece, Dealt).slot = seat * SLOTS_EACH
        lift(world, piece, clings=False)

    def _take(self, seat: int, slot: int) -> None:
        world = self.world
        for spare in self._on_loan(seat)[-1:]:
            world.get(spare, Dealt).slot = slot
        held, piece = grabbed_by(world, seat), piece_in(world, slot)
        if held is not None:
            put_back(world, held)
        if piece is not None and piece != held:
            lift(world, piece, clings=True)

    def _on_loan(self, seat: int) -> list[int]:
        world = self.world
        others = () if dealt_to(world, seat) else dealt_in(world, castle_of(world, seat))
        return [piece for piece, _ in others if not world.has(piece, Grabbed)]


def seat_with(world: World, piece: int) -> int:
    """The seat whose tray it belongs in."""
    return world.get(piece, Dealt).slot // SLOTS_EACH


def dealt_to(world: World, seat: int) -> list[tuple[int, Dealt]]:
    return [(piece, dealt) for piece, (dealt,) in world.query(Dealt) if dealt.slot // SLOTS_EACH == seat]


def dealt_in(world: World, castle: int) -> list[tuple[int, Dealt]]:
    found = world.query(Dealt)
    return [
        (piece, dealt) for piece, (dealt,) in found if castle_of(world, dealt.slot // SLOTS_EACH) == castle
    ]


def pay(world: World, pieces: int) -> None:
    """Takes pieces from the stores. If the tray then shows too many, the newest go back to the bag."""
    stores = world.single(Stores)
    stores.pieces -= pieces
    for piece, _ in reversed(world.query(Dealt)[stores.pieces :]):
        return_to_bag(world, piece)


def return_to_bag(world: World, piece: int) -> None:
    bag_of(world, seat_with(world, piece)).upcoming.insert(0, world.get(piece, Dealt).letter)
    world.despawn(piece)


def deal_into(world: World, slot: int, letter: str) -> None:
    _shelve(world, world.spawn(Dealt(letter, slot), Draggable(), Scenery()))


def piece_in(world: World, slot: int | None) -> int | None:
    return next((piece for piece, (dealt,) in world.query(Dealt) if dealt.slot == slot), None)


def piece_under_pointer(world: World, seat: int) -> int | None:
    """The piece that belongs in the slot of their own that a player's pointer is over."""
    piece = piece_in(world, world.constant(Tray).slot_at(*pointer_of(world, seat)))
    return piece if piece is not None and seat_with(world, piece) == seat else None


def lift(world: World, piece: int, *, clings: bool) -> None:
    """It grows to the size of the ground's cells, with its middle mino under the pointer."""
    cells = world.constant(Tray).shapes[world.get(piece, Dealt).letter]
    world.add(piece, shape_of(cells, well_of(world).cell_size), Turnable(), top_layer(world))
    regrip(world, piece)
    hold(world, piece, clings=clings)
    world.emit(PieceLifted(piece))


def regrip(world: World, piece: int) -> None:
    """Puts the centre of its middle mino under the pointer."""
    (x, y), shape = pointer_of(world, seat_with(world, piece)), world.get(piece, Shape)
    across, down = turned(*grip_of(shape), shape.angle)
    world.add(piece, Position(x - across, y - down))


def grip_of(shape: Shape) -> Point:
    """The mino that a piece is held by."""
    return min(shape.minos, key=lambda mino: mino[0] * mino[0] + mino[1] * mino[1])


def hold(world: World, piece: int, *, clings: bool) -> None:
    world.get(piece, Dealt).clings = clings
    seat = seat_with(world, piece)
    world.add(piece, Grabbed(seat, pointer_of(world, seat)))


def put_back(world: World, piece: int) -> None:
    _shelve(world, piece)
    world.emit(PieceReturned(piece))


def _shelve(world: World, piece: int) -> None:
    tray, dealt = world.constant(Tray), world.get(piece, Dealt)
    cells, dealt.clings = tray.shapes[dealt.letter], False
    shape = shape_of(cells, tray.slots[dealt.slot][2] / (max(*size_of(cells), 4) + 0.7))
    world.remove(piece, Grabbed, Turnable)
    world.add(piece, shape, Position(*tray.centre_of(dealt.slot)), Layer())
