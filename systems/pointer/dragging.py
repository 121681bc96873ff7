"""The left button picks shapes up, carries them and puts them down."""

from components.core.body import Point, Position, Shape
from components.core.commands import ButtonDown, ButtonUp, Controls, Move
from components.core.layer import Layer
from components.pointer.handling import Draggable, Grabbed
from systems.core.event import Event
from systems.core.system import System
from systems.core.world import World
from systems.geometry.shapes import part_at, part_centres
from systems.pointer.picking import stack_at


class PickedUp(Event):
    entity: int
    player: int = 0


class Dropped(Event):
    """A drag has ended. It began with the shape at `origin`; `changed` is false if it was only a click."""

    entity: int
    origin: Point
    changed: bool
    player: int = 0


class Dragging(System):
    """The topmost draggable shape under a left press comes to the top and follows the pointer."""

    def process(self) -> None:
        for press in self.world.events(ButtonDown):
            if press.button == "left":
                self._pick_up(press.player)
        for move in self.world.events(Move):
            self._carry(move)
        for release in self.world.events(ButtonUp):
            if release.button == "left":
                self._drop(release.player)

    def _pick_up(self, player: int) -> None:
        world = self.world
        # A game that ends and is undone forgets its held buttons, so a press may find a shape in hand.
        self._drop(player)
        pointer = pointer_of(world, player)
        entity = _topmost_free(world, pointer, Draggable)
        if entity is not None:
            position = world.get(entity, Position)
            world.add(entity, Grabbed(player, pointer, (position.x, position.y)), top_layer(world))
            world.emit(PickedUp(entity, player))

    def _carry(self, move: Move) -> None:
        entity = grabbed_by(self.world, move.player)
        if entity is None:
            return
        position, grabbed = self.world.get(entity, Position), self.world.get(entity, Grabbed)
        # Move by the pointer's change, not to a fixed offset, so that a turn in mid-drag stays in place.
        position.x += move.x - grabbed.pointer[0]
        position.y += move.y - grabbed.pointer[1]
        grabbed.changed |= grabbed.pointer != (move.x, move.y)
        grabbed.pointer = (move.x, move.y)

    def _drop(self, player: int) -> None:
        entity = grabbed_by(self.world, player)
        if entity is not None:
            grabbed = self.world.get(entity, Grabbed)
            self.world.remove(entity, Grabbed)
            self.world.emit(Dropped(entity, grabbed.origin, grabbed.changed, player))


def pointer_of(world: World, player: int) -> Point:
    return world.single(Controls).players[player].pointer


def grabbed_by(world: World, player: int) -> int | None:
    """The entity that a player is dragging."""
    return next((entity for entity, (grabbed,) in world.query(Grabbed) if grabbed.player == player), None)


def top_layer(world: World) -> Layer:
    """A layer above every other."""
    return Layer(int(world.columns(Layer)[Layer].z.max(initial=0)) + 1)


def pointed_at(world: World, player: int, kind: type) -> tuple[int, Point] | None:
    """The shape with `kind` in a player's hand, else under their pointer, and that part's centre."""
    pointer = pointer_of(world, player)
    entity = grabbed_by(world, player) or _topmost_free(world, pointer, kind)
    if entity is None or not world.has(entity, kind):
        return None
    position, shape = world.get(entity, Position), world.get(entity, Shape)
    # A turn by an odd angle can swing a mino's corner out from under the pointer.
    return entity, part_at(position, shape, *pointer) or _nearest(part_centres(position, shape), pointer)


def note_change(world: World, entity: int) -> None:
    """Makes the drag in progress, if there is one, count as more than a click."""
    if grabbed := world.find(entity, Grabbed):
        grabbed.changed = True


def _topmost_free(world: World, point: Point, kind: type) -> int | None:
    return next((entity for entity in stack_at(world, *point, kind) if not world.has(entity, Grabbed)), None)


def _nearest(points: list[Point], to: Point) -> Point:
    return min(points, key=lambda point: abs(point[0] - to[0]) + abs(point[1] - to[1]))
