import pytest

from components import Position, Shape
from components.core.layer import Layer
from systems import World
from systems.core.rng import Rng
from systems.geometry.shapes import bounds, overlaps, turned
from systems.pointer.picking import stack_at

BOX, DISC = Shape.box(10, 10), Shape.circle(5)
DIAMOND = Shape(width=10, height=10, angle=45)
CORNER = Shape.polyomino(((0, 0), (10, 0), (0, 10)), 10)


def test_a_positive_angle_turns_counter_clockwise_on_screen():
    assert turned(1, 0, 90) == (0, -1)


@pytest.mark.parametrize(
    ("a", "b", "at", "expected"),
    [
        (BOX, BOX, (10, 0), False),
        (BOX, BOX, (9.9, 9.9), True),
        (DISC, DISC, (6, 8), False),
        (DISC, DISC, (6, 7.9), True),
        (DISC, BOX, (8, 9), False),
        (BOX, DISC, (8, 8.9), True),
        (BOX, DIAMOND, (12, 0), True),
        (BOX, DIAMOND, (9, 9), False),
        (CORNER, BOX, (10, 10), False),
        (CORNER, BOX, (10, 9), True),
    ],
)
def test_shapes_overlap_only_where_they_share_area(a, b, at, expected):
    assert overlaps(Position(), a, Position(*at), b) is expected


def test_bounds_follow_the_turn():
    corner = Shape(width=10, height=10, minos=CORNER.minos, angle=90)
    assert bounds(Position(100, 100), corner) == (95, 85, 115, 105)


def test_the_stack_under_a_point_is_topmost_first():
    with World() as world:
        high = world.spawn(Position(5, 5), BOX, Layer(2))
        low = world.spawn(Position(-5, 5), CORNER, Layer(1))
        assert stack_at(world, 0, 0) == [high, low]
        assert stack_at(world, 10, 5) == []


def test_dice_draw_the_same_singly_and_in_bulk():
    one_by_one = Rng(7)
    assert [one_by_one.random() for _ in range(5)] == Rng(7).randoms(5).tolist()
    assert [one_by_one.below(4096) for _ in range(5)] == Rng(7).leading_bits(10, 12)[5:].tolist()
    # Stored replays depend on this stream.
    assert Rng(0).random() == 0.6369616873214543
