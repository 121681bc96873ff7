"""What someone who knows esper can do with a world, and what they are told when they cannot."""

from dataclasses import dataclass, replace

import esper
import pytest

from components import Health, Position, Velocity
from game import Game, load_level
from game.registry import mode_named
from systems import Movement, System, World
from systems.core.storage.digest import digest
from systems.core.storage.snapshot import restore_snapshot, take_snapshot


@dataclass
class Label:
    text: str = ""


class Drift(esper.Processor):
    def process(self):
        for _, (position, velocity) in esper.get_components(Position, Velocity):
            position.x += velocity.x


class DriftWithArguments(esper.Processor):
    def __init__(self, times=1):
        self.times = times

    def process(self, *args, **kwargs):
        for entity, velocity in esper.get_component(Velocity):
            esper.component_for_entity(entity, Position).x += velocity.x * self.times


@dataclass
class Counter(esper.Processor):
    calls: int = 0

    def process(self):
        self.calls += 1


@pytest.mark.parametrize(
    "processor",
    [
        Drift,
        Drift(),
        DriftWithArguments,
        DriftWithArguments(),
    ],
)
def test_a_plain_processor_runs_beside_systems(world, processor):
    entity = world.spawn(Position(0, 0), Velocity(60, 0))
    world.run(processor, Movement, ticks=2)
    assert world.get(entity, Position) == Position(122, 0)


def test_the_instance_that_is_given_is_the_one_that_runs(world):
    first, equal = Counter(), Counter(1)
    world.run(first)
    world.run(equal)
    assert (first.calls, equal.calls) == (1, 2)


def test_a_class_that_asks_for_the_world_is_given_it(world):
    class Reaper(esper.Processor):
        def __init__(self, world):
            self.world = world

        def process(self):
            for entity, _ in esper.get_component(Health):
                self.world.despawn(entity)

    class Sower(System):
        def __init__(self, any_name):
            super().__init__(any_name)

        def process(self):
            self.world.spawn(Position())

    world.spawn(Health(1))
    world.run(Reaper, Sower)
    assert world.entities() == [2]


def test_a_processor_sees_the_world_that_runs_it(world):
    ours = world.spawn(Position(), Velocity(1, 0))
    with World() as other:
        theirs = other.spawn(Position(), Velocity(1, 0))
        world.apply("a command", (Drift,))
        assert (world.get(ours, Position).x, other.get(theirs, Position).x) == (1, 0)


def test_plain_processors_run_in_a_mode(monkeypatch):
    counter, mode = Counter(), mode_named("blocks")
    mode = replace(mode, systems=(*mode.systems, Drift), on_command=(*mode.on_command, counter))
    monkeypatch.setattr("game.engine.mode_named", lambda _: mode)
    with Game(load_level("blocks/marathon"), seed=1) as game:
        entity = game.world.spawn(Position(), Velocity(1, 0))
        game.tap("left")
        game.step(3)
        assert (game.world.get(entity, Position).x, counter.calls) == (3, 2)


def test_esper_has_the_worlds_ids_in_order_after_a_restore_and_a_clear(world):
    for x in range(1, 41):
        world.spawn(Position(x, 0), *([Label()] if x % 8 < 2 else []))
    snapshot = take_snapshot(world)
    for entity in (1, 8, 33):
        world.despawn(entity)
    world.spawn_many(3, Position(), Label())
    restore_snapshot(world, snapshot)
    found = [(entity, position.x) for entity, (position, _) in esper.get_components(Position, Label)]
    assert found == [(x, x) for x in range(1, 41) if x % 8 < 2]
    assert list(esper.get_entities()) == world.entities()
    world.clear()
    entity = world.spawn(Label("new"))
    assert esper.get_component(Label) == [(entity, Label("new"))]


@pytest.mark.parametrize(
    ("change", "instead"),
    [
        (lambda: esper.create_entity(), "spawn"),
        (lambda: esper.create_entity(Position()), "spawn"),
        (lambda: esper.create_entity(Label()), "spawn"),
        (lambda: esper.delete_entity(1), "despawn"),
        (lambda: esper.delete_entity(1, immediate=True), "despawn"),
        (lambda: esper.delete_entity(2, immediate=True), "despawn"),
        (lambda: esper.clear_database(), "despawn"),
        (lambda: esper.add_component(1, Position()), "add"),
        (lambda: esper.add_component(1, Label()), "add"),
        (lambda: esper.remove_component(1, Position), "remove"),
        (lambda: esper.remove_component(1, Label), "remove"),
        (lambda: esper.try_remove_component(1, Position), "remove"),
    ],
)
def test_adding_or_removing_through_esper_changes_nothing_and_names_the_method_to_use(world, change, instead):
    world.spawn(Position(3, 4))
    world.spawn()
    before = digest(world)
    with pytest.raises(RuntimeError, match=rf"world\.{instead} for"):
        change()
    assert digest(world) == before
    world.run(Movement)
    assert list(esper.get_entities()) == [1, 2]
    assert esper.components_for_entity(1) == (Position(3, 4),)
    assert esper.get_component(Position) == [(1, Position(3, 4))]


def test_espers_own_contexts_are_left_alone(world):
    world.spawn(Position())
    esper.switch_world("theirs")
    esper.delete_entity(esper.create_entity(Label()), immediate=True)
    assert esper.get_component(Position) == []
    assert len(world.query(Position)) == 1
    esper.delete_world("theirs")
