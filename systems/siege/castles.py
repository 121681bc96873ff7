"""Whose castle is whose. Friends share castle 0, and rivals each have the castle of their seat's number."""

from components.pointer.handling import SnapGrid
from components.siege.play import Stores
from components.siege.rules import Rivalry
from components.well.well import Bag, Well
from systems.core.world import World


def castles(world: World) -> range:
    return range(len(world.query(Well)))


def castle_of(world: World, seat: int) -> int:
    return seat if Rivalry in world.constants else 0


def castle_with(world: World, well: int) -> int:
    """The castle whose ground is the entity `well`."""
    return [entity for entity, _ in world.query(Well)].index(well)


def well_of(world: World, seat: int = 0) -> Well:
    return world.query(Well)[castle_of(world, seat)][1][0]


def grid_of(world: World, seat: int = 0) -> SnapGrid:
    return world.query(SnapGrid)[castle_of(world, seat)][1][0]


def stores_of(world: World, seat: int = 0) -> Stores:
    return world.query(Stores)[castle_of(world, seat)][1][0]


def bag_of(world: World, seat: int = 0) -> Bag:
    return world.query(Bag)[castle_of(world, seat)][1][0]
