import copy
import dataclasses
import gc
import json
import weakref
from dataclasses import dataclass, field
from itertools import islice

import esper
import numpy as np
import pytest
from numpy.typing import NDArray

from components import Health, Position, Shape, Team, Velocity
from components.core.appearance import Sprite
from components.core.progress import Progress
from components.declare import component
from systems import Movement, System, World
from systems.core.storage.digest import Hasher, digest
from systems.core.storage.pages import Pager
from systems.core.storage.snapshot import restore_snapshot, take_snapshot


@component()
class Notes:
    cells: tuple[tuple[int, int], ...] = ()
    by_number: dict[int, str] = field(default_factory=dict)
    distances: NDArray[np.int32] | None = None
    count: int = 0


@dataclass(frozen=True)
class Pinged:
    entity: int
    loudness: float


@pytest.fixture
def world():
    with World(seed=0) as world:
        yield world


def test_movement_advances_positions_by_their_velocity(world):
    mover = world.spawn(Position(0, 0), Velocity(60, -120))
    still = world.spawn(Position(20, 0))
    world.run(Movement, ticks=12)
    assert world.get(mover, Position) == Position(12, -24)
    assert Position(20, 0) == world.get(still, Position)
    assert world.tick == 12


def test_entities_and_systems_are_espers_own(world):
    world.spawn(Position(3, 4), Velocity())
    world.run(Movement)
    assert [position for _, position in esper.get_component(Position)] == [Position(3, 4)]
    assert isinstance(esper.get_processor(Movement), esper.Processor)


def test_a_field_and_its_column_are_one_value(world):
    entity = world.spawn(Health(30), Team("red"))
    world.get(entity, Health).current = 5
    world.get(entity, Team).name = "blue"
    crowd = world.columns(Health, Team)
    assert crowd[Health].current.tolist() == [5]
    assert crowd.text(crowd[Team].name[0]) == "blue"
    crowd[Health].current = crowd[Health].current + 1
    assert world.get(entity, Health) == Health(6, 30)


def test_writing_into_a_copied_column_fails_aloud(world):
    world.spawn(Position())
    with pytest.raises(ValueError, match="read-only"):
        world.columns(Position)[Position].x[0] = 1


def test_queries_come_in_order_of_id_whatever_came_and_went(world):
    entities = [world.spawn(Position(x, 0)) for x in range(40)]
    for entity in entities[1:30]:
        world.despawn(entity)
    for entity in (40, 1, 33):
        world.add(entity, Team("a"))
    assert [entity for entity, _ in world.query(Position, Team)] == [1, 33, 40]
    assert world.columns(Position, without=(Team,)).ids.tolist() == [31, 32, 34, 35, 36, 37, 38, 39]


def test_crowds_asked_for_in_different_ways_follow_every_change(world):
    entities = [world.spawn(Position(), Velocity()) for _ in range(3)]

    def found():
        ways = world.columns(Position), world.columns(Velocity), world.columns(Position, without=(Team,))
        return [crowd.ids.tolist() for crowd in ways]

    assert found() == [entities] * 3
    world.despawn(1)
    world.spawn(Position(), Velocity())
    assert found() == [[2, 3, 4]] * 3
    world.add(2, Team("red"))
    world.remove(3, Velocity)
    assert found() == [[2, 3, 4], [2, 4], [3, 4]]
    world.remove(2, Team)
    world.add(4, Team("red"))
    assert found() == [[2, 3, 4], [2, 4], [2, 3]]


@pytest.mark.parametrize("count", [0, 1, 5000])
def test_spawning_many_is_spawning_each(world, count):
    def parts():
        return Position(3, 0), Shape.polyomino(((0, 1),), 2), Team("red"), Notes(count=2)

    world.spawn(Health(1))
    crowd = world.spawn_many(count, *parts())
    with World(seed=0) as other:
        other.spawn(Health(1))
        assert crowd.ids.tolist() == [other.spawn(*parts()) for _ in range(count)]
        assert take_snapshot(world) == take_snapshot(other)


def test_spawning_a_mixed_list_is_spawning_one_by_one(world):
    def entities():
        return [[Position(x, 0), *[Notes(count=x), Team("red")] * (x % 700 > 3)] for x in range(1500)] + [[]]

    assert world.query(Position) == []
    world.spawn_each(entities())
    assert len(world.query(Position)) == 1500
    with World(seed=0) as other:
        for parts in entities():
            other.spawn(*parts)
        assert take_snapshot(world) == take_snapshot(other)


def test_a_kept_hash_follows_every_kind_of_change(world):
    entity, hasher = world.spawn(Position(), Shape(), Notes(), Progress()), Hasher(world)
    changes = [
        lambda: None,
        lambda: setattr(world.get(entity, Progress), "score", 1),
        lambda: world.get(entity, Progress).count("kills"),
        lambda: world.get(entity, Notes).by_number.update({1: "one"}),
        lambda: setattr(world.get(entity, Shape), "minos", ((0, 1),)),
        lambda: setattr(world.get(entity, Shape), "minos", ((0, 2),)),
        lambda: setattr(world.columns(Position)[Position], "x", 5),
        lambda: world.spawn(*world.components(entity)),
        lambda: world.despawn(entity),
    ]
    seen = set()
    for change in changes:
        change()
        assert hasher.digest() == digest(world)
        seen.add(digest(world))
    assert len(seen) == len(changes)


def test_entities_spawned_together_share_nothing(world):
    first, second = world.spawn_many(2, Position(3, 4), Notes()).ids.tolist()
    world.get(first, Position).x = world.get(first, Notes).count = 9
    world.get(first, Notes).by_number[1] = "one"
    assert world.components(second) == [Notes(), Position(3, 4)]


def test_of_two_components_of_one_type_the_later_counts(world):
    assert world.get(world.spawn(Position(3, 4), Position(0, 5)), Position) == Position(0, 5)


def test_selecting_passes_over_the_dead_and_those_without_the_component(world):
    world.spawn(Position())
    weak, _, gone = (world.spawn(Health(health)) for health in (2, 9, 1))
    world.despawn(gone)
    assert world.select(Health, lambda health: health.current < 5).ids.tolist() == [weak]
    assert len(world.select(Health, lambda health: health.current < 50)) == 2


def test_a_second_despawn_is_harmless(world):
    entity = world.spawn(Position(), Velocity())
    world.despawn(entity)
    world.despawn(entity)
    world.run(Movement, ticks=2)
    assert world.query(Position) == []


def test_held_components_follow_the_living_and_keep_the_last_values_of_the_dead(world):
    dead, living = world.spawn(Position(1, 1)), world.spawn(Position(2, 2), Velocity(60, 0))
    of_dead, of_living = world.get(dead, Position), world.get(living, Position)
    world.despawn(dead)
    for x in range(2000):
        world.despawn(world.spawn(Position(x, x)))
    world.run(Movement, ticks=2)
    assert world.table.used == 1
    of_dead.y = 9
    assert (of_dead, of_living) == (Position(1, 9), Position(4, 2))


def test_a_replaced_component_no_longer_counts(world):
    entity = world.spawn(Position(1, 1))
    old = world.get(entity, Position)
    world.add(entity, Position(2, 2))
    old.x = 7
    assert (old, world.get(entity, Position)) == (Position(7, 1), Position(2, 2))


def test_copies_of_a_stored_component_are_plain(world):
    shape = world.get(world.spawn(Shape.polyomino(((0, 0), (1, 0)), 1)), Shape)
    for duplicate in (copy.copy(shape), copy.deepcopy(shape), dataclasses.replace(shape)):
        assert type(duplicate) is Shape
        assert duplicate == shape


def test_two_worlds_do_not_meet(world):
    with World() as other:
        ours, theirs = world.spawn(Position(), Velocity(60, 0)), other.spawn(Position(), Velocity(0, 60))
        world.run(Movement)
        other.run(Movement, ticks=2)
        assert (world.get(ours, Position), other.get(theirs, Position)) == (Position(1, 0), Position(0, 2))


def test_closing_frees_the_world():
    contexts = esper.list_worlds()
    world = World()
    world.spawn(Position(), Velocity())
    world.run(Movement)
    world.close()
    world.close()
    with pytest.raises(RuntimeError, match="closed"):
        world.query(Position)
    reference = weakref.ref(world)
    del world
    gc.collect()
    assert (esper.list_worlds(), reference()) == (contexts, None)


def test_a_system_that_runs_in_every_pass_meets_each_event_once(world):
    heard = []

    class Pinging(System):
        def process(self):
            self.world.emit(Pinged(len(heard), 1))

    class Listening(System):
        def process(self):
            heard.extend(ping.entity for ping in self.world.events(Pinged))

    world.apply("a command", (Pinging, Listening))
    world.run(Pinging, Listening)
    assert heard == [0, 1]
    assert world.events(Pinged) == [Pinged(0, 1), Pinged(1, 1)]
    world.run(Listening)
    assert world.events(Pinged) == []


def test_batches_and_single_events_read_alike(world):
    world.emit(Pinged(1, 0.5))
    world.emit_many(Pinged, np.array([2, 3]), np.array([1.5, 2.5]))
    assert world.events(Pinged) == [Pinged(1, 0.5), Pinged(2, 1.5), Pinged(3, 2.5)]
    assert [column.tolist() for column in world.event_columns(Pinged)] == [[1, 2, 3], [0.5, 1.5, 2.5]]


def test_an_index_is_rebuilt_only_when_what_it_watches_changes(world):
    def teams(world):
        return [team.name for _, (team,) in world.query(Team)]

    first = world.index(teams, Team)
    world.spawn(Position())
    assert world.index(teams, Team) is first
    world.spawn(Team("red"))
    assert world.index(teams, Team) == ["red"]


def test_a_snapshot_is_json_and_brings_back_everything(world):
    notes = Notes(((1, 2),), {3: "three"}, np.arange(6, dtype=np.int32).reshape(2, 3), np.int64(4))
    for x in range(300):
        world.spawn(Position(x, 0), Velocity(1, x), Team("red"), Shape.polyomino(((0, x),), 2))
    noted = world.spawn(notes)
    world.despawn(7)
    snapshot, before = json.loads(json.dumps(take_snapshot(world))), digest(world)
    draw = world.random.random()
    world.despawn(5)
    world.despawn(noted)
    world.spawn(Health(3))
    restore_snapshot(world, snapshot)
    assert (digest(world), world.random.random()) == (before, draw)
    assert world.columns(Position).ids.tolist() == [entity for entity in range(1, 301) if entity != 7]
    restored = world.get(noted, Notes)
    assert (restored.cells, restored.by_number) == (((1, 2),), {3: "three"})
    assert restored.distances.tolist() == [[0, 1, 2], [3, 4, 5]]


def test_snapshots_share_what_has_not_changed(world):
    for x in range(1000):
        world.spawn(Position(x, 1))
    first = take_snapshot(world)
    world.get(500, Position).x = -1
    second = take_snapshot(world, like=first)
    assert sum(page is not first["pages"][key] for key, page in second["pages"].items()) == 1


def test_a_snapshot_owes_nothing_to_those_taken_before(world):
    def changes(world):
        for x in range(300):
            world.spawn(Position(x, 0), Team("red"), Shape.circle(1))
        yield
        world.get(7, Position).x, world.get(7, Position).y = 0, 6
        yield
        crowd = world.columns(Position)[Position]
        crowd.x, crowd.y = crowd.y, crowd.x
        yield
        crowd.x, crowd.y = crowd.y, 0
        yield
        crowd.x, crowd.y = 0, crowd.x
        yield
        world.get(200, Team).name = "blue"
        world.despawn(130)
        yield
        world.get(299, Shape).minos = ((1, 2),)
        yield

    pager = Pager(world)
    for count, _ in enumerate(changes(world), start=1):
        with World(seed=0) as fresh:
            list(islice(changes(fresh), count))
            assert take_snapshot(world, pager=pager) == take_snapshot(fresh)


def test_a_damaged_snapshot_is_refused_and_changes_nothing(world):
    entity = world.spawn(Position(1, 2))
    snapshot = take_snapshot(world)
    snapshot["pages"]["0"]["Position"]["x"] = ["far"]
    with pytest.raises(ValueError, match="cannot be restored"):
        restore_snapshot(world, snapshot)
    assert world.get(entity, Position) == Position(1, 2)


def hash_of(*components):
    with World(seed=0) as world:
        world.spawn(*components)
        return digest(world)


def test_the_hash_ignores_storage_new_fields_and_looks():
    def mana(columns, **extra):
        fields = {"__annotations__": {"amount": float, "school": str} | dict.fromkeys(extra, int), **extra}
        return component(columns=columns)(type("Mana", (), fields))(3, "fire")

    assert hash_of(mana(False)) == hash_of(mana(True)) == hash_of(mana(True, regrowth=2), Sprite("wall"))


def test_the_hash_tells_states_apart():
    states = [Position(), Position(1, 0), Position(0, 1), Velocity(), Team("a"), Team("b"), Notes(((1, 1),))]
    assert len({hash_of(state) for state in states}) == len(states)


@pytest.mark.parametrize("values", [5, np.array([5, 5])])
def test_a_column_written_for_an_entity_that_lacks_the_component_is_ignored(world, values):
    lacking, _ = world.spawn(Position()), world.spawn(Position(), Velocity())
    crowd = world.columns(Position)
    crowd[Velocity].x = values
    assert crowd[Velocity].x.tolist() == [0, 5]
    world.add(lacking, Velocity(0, 1))
    assert world.get(lacking, Velocity) == Velocity(0, 1)


def test_a_crowd_cannot_write_a_component_that_was_removed_since(world):
    entity = world.spawn(Position(), Velocity(1, 1))
    velocity = world.columns(Velocity)[Velocity]
    world.remove(entity, Velocity)
    velocity.x = 5
    world.add(entity, Velocity())
    assert world.get(entity, Velocity) == Velocity()


def test_a_write_to_an_id_that_is_not_yet_in_use_does_not_reach_the_next_spawn(world):
    world.crowd([world.next_id])[Velocity].x = 5
    assert world.get(world.spawn(Velocity()), Velocity) == Velocity()
