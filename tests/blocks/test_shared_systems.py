"""Wells, bags, `LineClearing` and `Rotation`, with no level around them."""

import pytest

from components import Health, Position, Shape
from components.well.well import Bag, Settled, Well
from systems import LineClearing, Rotation, System, World
from systems.line_clearing import LinesCleared
from systems.rotation import TurnAsked, Turned
from systems.well.bags import deal
from systems.well.pile import pile_faults, pile_of


@pytest.fixture
def world():
    with World(seed=0) as world:
        yield world


def settle(world, well, *rows, **options):
    cells = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "X"]
    return pile_of(world, well).settle(cells, **options)


def picture(world, well):
    assert list(pile_faults(world)) == []
    pile = pile_of(world, well)
    columns, rows = range(pile.well.width), range(pile.well.height)
    return ["".join("." if pile.is_free(x, y) else "X" for x in columns) for y in rows]


def test_both_systems_leave_a_bare_world_alone(world):
    thing = world.spawn(Position(1, 2), Shape.box(3, 4))
    world.run(Rotation, LineClearing, ticks=3)
    assert world.components(thing) == [Position(1, 2), Shape.box(3, 4)]


def test_each_well_clears_its_own_rows(world):
    first, second = world.spawn(Well(3, 4)), world.spawn(Well(3, 4, left=10))
    settle(world, first, "X..", "XXX", ".X.", "XXX")
    settle(world, second, "...", "X..", "X..", "XX.")
    world.run(LineClearing)
    assert picture(world, first) == ["...", "...", "X..", ".X."]
    assert picture(world, second) == ["...", "X..", "X..", "XX."]
    assert [(event.well, event.rows) for event in world.events(LinesCleared)] == [(first, (1, 3))]


def test_rows_and_columns_can_clear_with_nothing_coming_down(world):
    ground = Well(3, 3, left=100, top=50, cell_size=20, collapses=False, clears_columns=True)
    well = world.spawn(ground)
    corner, *_ = settle(world, well, "XX.", "XXX", ".X.", letter="T", extras=lambda: [Health(5)])
    world.run(LineClearing)
    assert picture(world, well) == ["X..", "...", "..."]
    cells = ((1, 0), (0, 1), (1, 1), (2, 1), (1, 2))
    assert world.events(LinesCleared) == [LinesCleared(well, (1,), (1,), cells, "TTTTT")]
    assert world.components(corner) == [Health(5), Position(110, 60), Settled(well, "T"), Shape.box(20, 20)]


def test_a_mino_that_someone_else_despawns_leaves_a_gap(world):
    well = world.spawn(Well(3, 1))
    gnawed, _ = settle(world, well, "XX.")
    world.despawn(gnawed)
    settle(world, well, "..X")
    world.run(LineClearing)
    assert picture(world, well) == [".XX"]


def test_a_filled_cell_takes_no_second_mino(world):
    well = world.spawn(Well(3, 1))
    settle(world, well, ".X.")
    with pytest.raises(ValueError, match=r"\(1, 0\) is not a free cell"):
        settle(world, well, "XX.")
    assert list(pile_faults(world)) == []


def test_lifting_says_when_minos_are_pushed_out(world):
    well = world.spawn(Well(2, 3))
    settle(world, well, "..", "X.", ".X")
    assert pile_of(world, well).lift(1)
    assert not pile_of(world, well).lift(1)
    assert picture(world, well) == [".X", "..", ".."]


def test_a_mino_moved_behind_the_index_is_a_fault(world):
    (mino,) = settle(world, world.spawn(Well(2, 1)), "X.")
    world.get(mino, Position).x += 1
    assert "differs" in next(pile_faults(world))


def test_a_turn_takes_the_first_kick_that_fits_or_does_not_happen(world):
    bar = world.spawn(Position(0, 0), Shape.box(4, 1))
    world.emit(TurnAsked(bar, 90, (0, 0), ((1, 0), (2, 0), (3, 0)), lambda x, y, angle: x >= 2))
    world.emit(TurnAsked(bar, 90, (2, 0), ((1, 0),), lambda x, y, angle: False))
    world.run(Rotation)
    assert world.events(Turned) == [Turned(bar, kick=2)]
    assert (world.get(bar, Position), world.get(bar, Shape).angle) == (Position(2, 0), 90)


def test_a_bag_deals_its_queue_and_then_each_kind_once_a_refill():
    bag = Bag(tuple("ABC"), list("CC"), seed=3)
    dealt = "".join(deal(bag) for _ in range(32))
    refills = [dealt[start : start + 3] for start in range(2, 32, 3)]
    assert dealt[:2] == "CC"
    assert {"".join(sorted(refill)) for refill in refills} == {"ABC"}
    assert len(set(refills)) > 1


def test_a_bag_without_kinds_runs_out():
    bag = Bag(upcoming=["T"])
    assert [deal(bag), deal(bag)] == ["T", None]


def test_a_command_pass_runs_only_the_systems_that_its_events_wake(world):
    ran = []

    def system(name, wakes_on, emits=None):
        def process(self):
            ran.append(name)
            if emits:
                self.world.emit(emits)

        return type(name, (System,), {"wakes_on": wakes_on, "process": process})

    early, late = system("early", (float,)), system("late", (bytes, float))
    systems = (
        early,
        system("asked", (str,), emits=1.5),
        system("idle", (bytes,)),
        late,
        system("always", ()),
    )
    world.apply("a command", systems)
    world.apply(7, systems)
    assert ran == ["asked", "late", "always", "always"]
