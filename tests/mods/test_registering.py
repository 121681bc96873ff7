"""A mode from outside the game has all that a built-in one has."""

import json
import re
import sys
from dataclasses import dataclass, make_dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import Annotated

import esper
import pytest
from jsonschema import Draft7Validator

from components import Health, Position
from components.declare import Field, component
from game import Game, LevelError, Mode, load_level, mode_named, mode_names, register_mode
from game.level import Level
from game.level.schema import schema_text
from game.mode import Binding
from game.profile.daily import daily_levels
from game.replay import Recorder, verify
from game.testing import attach_bot, run_until
from systems import Movement, System
from systems.core.storage.layout import slots_of

DOCS = Path(__file__).parents[2] / "docs"


@component(key="tin", short=("polish",), columns=True)
class Robot:
    """Has the name of one of Battle's components."""

    polish: Annotated[float, Field(ge=0, description="Its shine.")] = 1.0


@component()
class Rust:
    """No level names it, and the mode does not list it."""

    flakes: int = 0


class Rusting(System):
    def process(self):
        for entity, (robot,) in self.world.query(Robot):
            robot.polish += 1
            self.world.add(entity, Rust(self.world.tick))


def tin(base, **changes):
    mode = mode_named(base).extended(name="tin", components=(Robot,), systems=(Rusting,), **changes)
    register_mode(mode)
    return mode


def code_blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_architecture_page_s_mode_plays(play, monkeypatch):
    monkeypatch.setitem(sys.modules, "thaw", module := ModuleType("thaw"))
    exec("\n".join(code_blocks("architecture.md", "python")), vars(module))
    thaw = play(json.loads(code_blocks("architecture.md", "json")[0]))
    thaw.step(600)
    assert (thaw.tick, thaw.status, thaw.progress.cause, thaw.state()["snowmen"]) == (30, "lost", "melted", 1)


def test_the_page_s_key_bot_and_view_work(window):
    _, mercy, view = code_blocks("mods.md", "python")
    exec(mercy + view, names := {"__name__": __name__})
    register_mode(replace(names["MERCY"], view=names["DotsView"]))
    game = window.play({"mode": "mercy", "stages": []})
    player = game.state()["player"]
    game.world.get(player["id"], Health).current = 1
    window.key("H")
    assert game.state()["player"]["health"] == player["health"]
    assert window.pixel(player["x"], player["y"])[:3] == (255, 255, 255)
    attach_bot(game)
    assert run_until(game, "Healed", ticks=601)


@pytest.mark.parametrize(
    ("slip", "complaint"),
    [
        (lambda: tin("zomzom", bindings=(Binding("a", "A"),)), "`bindings` of tin must be a function"),
        (lambda: tin("zomzom", actions="zap"), "`actions` of tin must be a tuple"),
        (lambda: tin("zomzom", on_command=Rusting), "are tuples"),
        (lambda: tin("zomzom", folder="nowhere"), "The folder of tin does not exist"),
        (lambda: Binding("zap", "Zap", "SPACE"), "a tuple in capitals"),
        (lambda: Binding("zap", "Zap", ("z",)), "a tuple in capitals"),
        (lambda: slots_of(type("Bare", (), {})), "Bare cannot be a component"),
        (lambda: slots_of(make_dataclass("Seen", [("ids", set[int])])), "Seen.ids cannot be a set"),
    ],
)
def test_a_newcomer_s_slip_is_named(slip, complaint):
    with pytest.raises((TypeError, ValueError), match=complaint):
        slip()


def test_the_mod_on_its_page_is_the_example():
    example = DOCS.parent / "examples/frost/fivefold_frost/__init__.py"
    assert code_blocks("mods.md", "python")[0] == example.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("level", "prefab"),
    [("zomzom/classic", "player"), ("battle/classic", "robot"), ("siege/first-night", "core")],
)
def test_an_outside_component_is_restored_and_replayed_beside_its_namesake(play, level, prefab):
    tin(level.partition("/")[0])
    written = {"mode": "tin", "extends": level, "prefabs": {prefab: {"tin": 5}}}
    game, twin = play(written, seed=1), play(written, seed=2)
    recorder = Recorder(game)
    game.step(5)
    twin.restore(json.loads(json.dumps(game.snapshot())))
    for each in (game, twin):
        each.step(5)
    assert twin.world.query(Robot, Rust)[0][1] == (Robot(15), Rust(9))
    assert twin.state() == game.state()
    assert verify(recorder.replay()) is None


def test_two_mods_may_use_one_name(play):
    games = []
    for name in ("one", "two"):
        kind = component()(type("Mark", (), {"__annotations__": {name: int}, "__module__": name}))
        register_mode(mode_named("blocks").extended(name=name, components=(kind,)))
        games.append((play({"mode": name}), kind, name))
    for game, kind, name in games:
        marked, twin = game.world.spawn(kind(7)), play({"mode": name})
        twin.restore(game.snapshot())
        assert twin.world.get(marked, kind) == kind(7)


def test_a_released_snapshot_of_an_outside_component_still_opens(play):
    @dataclass
    class Note:
        words: str

    game = play("blocks/classic")
    noted = game.world.spawn(Note("kept"))
    released = json.loads(json.dumps(game.snapshot()).replace("mod:Note", "Note"))
    game.world.despawn(noted)
    game.restore(released)
    assert game.world.get(noted, Note) == Note("kept")


def test_a_snapshot_names_the_component_that_nothing_declares(play):
    game = play("blocks/classic")
    game.world.spawn(Rust())
    snapshot = json.loads(json.dumps(game.snapshot()).replace("Rust", "Gone"))
    with pytest.raises(ValueError, match="nothing declares the component Gone"):
        game.restore(snapshot)


def test_an_extended_mode_leaves_its_base_alone():
    zomzom, mode = mode_named("zomzom"), tin("zomzom", after=Movement)
    assert mode.systems[mode.systems.index(Movement) + 1] is Rusting
    assert Rusting not in zomzom.systems
    assert (mode.bot, mode.view, mode.actions) == (zomzom.bot, zomzom.view, zomzom.actions)
    assert load_level({"mode": "tin"}).prefabs.keys() == load_level({"mode": "zomzom"}).prefabs.keys()
    with pytest.raises(LevelError, match='"tin" is not a component in zomzom levels'):
        load_level({"mode": "zomzom", "prefabs": {"player": {"tin": 1}}})
    with pytest.raises(LevelError, match="A tin level cannot extend"):
        load_level({"mode": "tin", "extends": "blocks/classic"})


def test_the_schema_knows_a_mod_s_components_apart_from_their_namesakes():
    tin("battle")
    accepts = Draft7Validator(json.loads(schema_text())).is_valid
    level = {"mode": "tin", "extends": "battle/classic", "prefabs": {"a": {"tin": 2, "robot": {"damage": 1}}}}
    assert accepts(level)
    assert not accepts(level | {"mode": "battle"})
    assert not accepts(level | {"prefabs": {"a": {"tin": -2}}})


def test_a_plain_esper_processor_runs_in_a_mode():
    class Drifting(esper.Processor):
        def process(self):
            for _, (position, _health) in esper.get_components(Position, Health):
                position.x += 2

    def setup(world, level):
        world.spawn(Position(0, 0), Health(1))

    register_mode(
        Mode(
            name="drift",
            title="Drift",
            blurb="",
            level=Level,
            setup=setup,
            systems=(Drifting,),
            describe=lambda world: {"x": world.single(Position).x},
        )
    )
    with Game(load_level({"mode": "drift"})) as game:
        game.step(3)
        assert game.state()["x"] == 6


def test_the_daily_challenge_changes_only_for_a_mod_that_joins_it():
    released = ["blocks/ultra", "builder/endless-medium", "zomzom/survival", "tiles/endless-medium"]
    released += ["blocks/dig", "siege/endless"]
    tin("zomzom")
    assert daily_levels() == released
    register_mode(mode_named("tin").extended(name="lead", daily={6: "lead/heavy"}))
    assert daily_levels() == [*released, "lead/heavy"]


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"name": "blocks"}, "already a mode named 'blocks'"),
        ({"name": "../up"}, "cannot name a mode"),
        ({"name": "daily"}, "reserved"),
        ({"name": "a", "after": Rusting}, "ZomZom does not run"),
        ({"name": "a", "components": (component(key="health")(type("Hp", (), {})),)}, "the key 'health'"),
    ],
)
def test_a_mode_that_cannot_work_is_refused(changes, complaint):
    before = mode_names()
    with pytest.raises(ValueError, match=complaint):
        register_mode(mode_named("zomzom").extended(**changes))
    assert mode_names() == before
