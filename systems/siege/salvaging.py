"""Salvage lies in stacks, and is taken from the top."""

from components import Position, Shape
from components.core.collision import Scenery
from components.core.layer import Layer
from components.pointer.stack import Stacked
from components.siege.play import Spoil, Stores
from components.siege.rules import Scavenging
from components.well.well import Well
from systems.arena.navigation.placement import arena_of
from systems.arena.player.seats import player_of, players_of
from systems.core.event import Event
from systems.core.system import System
from systems.core.world import World
from systems.geometry.shapes import overlaps
from systems.pointer.dragging import grabbed_by
from systems.pointer.stacking import Reached, above_all
from systems.siege.castles import stores_of
from systems.siege.gifts import give

# A card, how far each lies below the one that it covers, and the room round a stack; in 800ths of the arena.
_WIDTH, _HEIGHT, _FAN, _GAP = 230, 84, 36, 26


class Salvaged(Event):
    prefab: str
    x: float
    y: float


class SalvageRefused(Event):
    """Another card lies on this one, or the player has had their share."""

    card: int


class Salvaging(System):
    """A click takes a card that nothing lies on. When the picks are used up, the rest are gone."""

    def process(self) -> None:
        world = self.world
        for reached in world.events(Reached):
            if grabbed_by(world, reached.player) is not None:
                return
            if is_covered(world, reached.entity) or not picks_of(world, reached.player):
                world.emit(SalvageRefused(reached.entity))
            else:
                self._take(reached.entity, reached.player)

    def _take(self, card: int, player: int) -> None:
        world, stores = self.world, self.world.single(Stores)
        prefab, position = world.get(card, Spoil).prefab, world.get(card, Position)
        world.emit(Salvaged(prefab, position.x, position.y))
        world.despawn(card)
        give(world, player_of(world, player), prefab)
        stores.picks -= 1
        if stores.shares:
            stores.shares[player] -= 1
        if not stores.picks or not world.query(Spoil):
            clear_salvage(world)


def picks_of(world: World, seat: int) -> int:
    stores = stores_of(world, seat)
    return stores.shares[seat] if stores.shares else stores.picks


def is_covered(world: World, card: int) -> bool:
    position, shape, layer = world.get(card, Position), world.get(card, Shape), world.get(card, Layer)
    return any(
        other_layer.z > layer.z and overlaps(position, shape, other_position, other_shape)
        for _, (_, other_position, other_shape, other_layer) in world.query(Spoil, Position, Shape, Layer)
    )


def drop_salvage(world: World, night: int) -> None:
    """Fans the stacks out, one above another, to the left of the building ground.

    Each friend adds a pick. They are dealt round, starting with another player each day.
    """
    rules, arena, stores = world.constant(Scavenging), arena_of(world), stores_of(world)
    players = len(players_of(world))
    stores.picks = min(
        stores.picks + rules.picks + (players - 1) * bool(rules.picks), rules.stacks * rules.depth
    )
    if not stores.picks:
        return
    if players > 1:
        turns = [(night + pick) % players for pick in range(stores.picks)]
        stores.shares = [turns.count(seat) for seat in range(players)]
    unit, items = arena.height / 800, list[str]()
    while len(items) < rules.stacks * rules.depth:
        items += world.random.shuffled(rules.items)
    pitch = _HEIGHT + _FAN * (rules.depth - 1) + _GAP
    x = max(world.single(Well).left - (_WIDTH / 2 + _GAP) * unit, _WIDTH / 2 * unit)
    top = arena.height / 2 - (pitch * rules.stacks - _GAP - _HEIGHT) / 2 * unit
    for stack in range(rules.stacks):
        for level in range(rules.depth):
            place = Position(x, top + (stack * pitch + level * _FAN) * unit)
            card = Shape.box(_WIDTH * unit, _HEIGHT * unit)
            world.spawn(Spoil(items.pop(0)), place, card, Stacked(), Scenery(), above_all(world))


def clear_salvage(world: World) -> None:
    for _, (stores,) in world.query(Stores):
        stores.picks, stores.shares = 0, []
    for card, _ in world.query(Spoil):
        world.despawn(card)
