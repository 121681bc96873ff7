"""The shared stacking system, alone."""

from components import Position, Shape
from components.core.commands import ButtonDown, Controls, Hands
from components.core.layer import Layer
from components.pointer.stack import Stacked
from systems.pointer.stacking import Reached, ReachedNothing, Stacking, above_all, below_all


def click(world, x, y, button="left"):
    hands = world.spawn(Controls([Hands(pointer=(x, y))]))
    world.apply(ButtonDown(button), (Stacking,))
    world.end_tick()
    world.despawn(hands)
    return world.events(Reached) + world.events(ReachedNothing)


def coin(world, x, layer):
    return world.spawn(Position(x, 0), Shape.circle(10), layer, Stacked())


def test_a_click_reaches_the_topmost_and_names_those_beneath(world):
    middle = coin(world, 0, Layer())
    top = coin(world, 8, above_all(world))
    bottom = coin(world, 4, below_all(world))
    assert click(world, 4, 0) == [Reached(top, (middle, bottom), 4, 0)]
    assert click(world, -5, 0) == [Reached(middle, (bottom,), -5, 0)]


def test_what_is_not_stacked_is_not_in_the_way(world):
    below = coin(world, 0, Layer())
    world.spawn(Position(0, 0), Shape.box(50, 50), Layer(9))
    assert click(world, 0, 0) == [Reached(below, (), 0, 0)]
    assert click(world, 20, 0) == [ReachedNothing(20, 0)]


def test_the_right_button_reaches_nothing(world):
    coin(world, 0, Layer())
    assert click(world, 0, 0, "right") == []
