from itertools import combinations

import pytest

from components import Health, Position, Shape, Team, Velocity
from components.core.collision import Collector, Scenery, Swept
from systems import Collided, Collision, Movement, World
from systems.core.rng import Rng
from systems.geometry.shapes import overlaps


@pytest.fixture
def world():
    with World(seed=0) as world:
        yield world


def test_shapes_collide_once_they_overlap_and_not_when_they_touch(world):
    a = world.spawn(Position(0, 0), Velocity(60, 0), Shape.circle(5), Health(30), Team("red"))
    b = world.spawn(Position(20, 0), Shape.box(10, 10))
    world.run(Movement, Collision, ticks=10)
    assert world.events(Collided) == []
    world.run(Movement, Collision, ticks=2)
    assert world.events(Collided) == [Collided(a, b)]
    assert world.get(a, Position).x == 12


@pytest.mark.parametrize("thin", [Shape.box(1, 40), Shape.circle(1)])
def test_a_swept_shape_skips_nothing_on_its_path(world, thin):
    bullet = world.spawn(Position(0, 0), Velocity(6000, 0), Shape.circle(2), Swept())
    far, near = world.spawn(Position(80, 0), thin), world.spawn(Position(30, 0), thin)
    world.spawn(Position(50, 22), thin)
    world.spawn(Position(110, 0), thin)
    world.run(Movement, Collision)
    assert world.events(Collided) == [Collided(bullet, far), Collided(bullet, near)]
    reach = 2 + thin.radius + thin.width / 2
    expected = [(80 - reach) / 100, (30 - reach) / 100]
    assert [event.time for event in world.events(Collided)] == pytest.approx(expected)


def test_scenery_meets_only_collectors_and_what_is_swept(world):
    pickup = world.spawn(Position(), Shape.circle(5), Scenery())
    world.spawn(Position(), Shape.circle(5), Scenery())
    world.spawn(Position(), Shape.circle(5), Team("a"))
    player = world.spawn(Position(), Shape.circle(5), Team("a"), Collector())
    world.run(Collision)
    assert world.events(Collided) == [Collided(pickup, player), Collided(pickup + 1, player)]


@pytest.mark.parametrize("seed", range(2))
def test_a_crowd_collides_exactly_as_its_pairs_would(world, seed):
    dice, bodies = Rng(seed), {}
    for _ in range(420):
        size = 150 if dice.below(60) == 0 else 12
        width, height = 1 + dice.below(size), 1 + dice.below(size)
        turned = Shape(width=width, height=height, angle=30, minos=((0, 0), (width, 0)))
        shape = dice.choice([Shape.circle(width), Shape.box(width, height)] * 8 + [turned])
        position, team = Position(dice.below(600), dice.below(300)), dice.choice(["", "a", "b"])
        bodies[world.spawn(position, shape, *([Team(team)] if team else []))] = (position, shape, team)
    world.run(Collision)
    expected = [
        Collided(a, b)
        for (a, (*one, team)), (b, (*other, other_team)) in combinations(bodies.items(), 2)
        if not (team and team == other_team) and overlaps(*one, *other)
    ]
    assert len(expected) > 100
    assert world.events(Collided) == expected
