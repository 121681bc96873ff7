"""Dragging, turning and snapping on their own, as any mode may use them."""

import pytest

from components import Position, Shape
from components.core.commands import ButtonDown, ButtonUp, Controls, Hands, Move
from components.pointer.handling import Draggable, Grabbed, SnapGrid, Turnable
from game.commands import track
from systems import Rotation, World
from systems.geometry.shapes import part_centres
from systems.pointer.click_turning import ClickTurning
from systems.pointer.dragging import Dragging, Dropped, PickedUp
from systems.pointer.snapping import Snapped, Snapping


@pytest.fixture
def world():
    with World() as world:
        world.spawn(Controls([Hands(), Hands()]))
        yield world


def domino(world, x, y, degrees=90):
    return world.spawn(Position(x, y), Shape.polyomino(((0, 0), (10, 0)), 10), Draggable(), Turnable(degrees))


def send(world, *commands):
    for command in commands:
        track(command, world.single(Controls).players[command.player])
        world.apply(command, (Dragging, ClickTurning, Rotation, Snapping))
    world.end_tick()


def minos(world, entity):
    return part_centres(world.get(entity, Position), world.get(entity, Shape))


def test_a_drag_keeps_its_grip_and_says_where_it_began(world):
    piece = domino(world, 20, 20)
    send(world, Move(32, 21), ButtonDown("left"), Move(132, 71), ButtonUp("left"))
    assert minos(world, piece) == [(120, 70), (130, 70)]
    assert world.events(PickedUp) == [PickedUp(piece)]
    assert world.events(Dropped) == [Dropped(piece, (20, 20), changed=True)]


def test_a_turn_in_mid_drag_is_about_the_mino_in_hand(world):
    piece = domino(world, 20, 20)
    send(world, Move(30, 20), ButtonDown("left"), ButtonDown("right"), Move(130, 20), ButtonUp("left"))
    assert minos(world, piece) == [(130, 30), (130, 20)]


def test_a_shape_in_one_hand_cannot_be_taken_by_another(world):
    below, above = domino(world, 20, 20), domino(world, 20, 20)
    send(world, Move(20, 20), ButtonDown("left"), Move(20, 20, 1), ButtonDown("left", 1))
    assert (world.get(above, Grabbed).player, world.get(below, Grabbed).player) == (0, 1)


@pytest.mark.parametrize(
    ("drop", "rests", "snaps"),
    [((128, 112), (125, 115), True), ((184, 150), (185, 155), True), ((193, 150), (193, 150), False)],
)
def test_a_drop_snaps_only_where_all_of_it_is_on_the_grid(world, drop, rests, snaps):
    world.spawn(SnapGrid(100, 100, 10, (100, 100, 200, 200)))
    piece = domino(world, 20, 20)
    send(world, Move(20, 20), ButtonDown("left"), Move(*drop), ButtonUp("left"))
    assert minos(world, piece)[0] == rests
    assert world.events(Snapped) == [Snapped(piece)] * snaps


def test_a_tilted_shape_snaps_once_it_is_square_again(world):
    world.spawn(SnapGrid(0, 0, 10, (0, 0, 200, 200)))
    piece = domino(world, 52, 52, degrees=45)
    send(world, Move(52, 52), ButtonDown("right"), ButtonUp("right"))
    assert minos(world, piece)[0] == (52, 52)
    send(world, ButtonDown("right"))
    assert minos(world, piece) == [(55, 55), (55, 45)]
